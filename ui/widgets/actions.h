#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QObject;

namespace bouncelab {

struct ActionSpec {
    const char* name; ///< The object name.
    QString text;
    const char* icon = nullptr;
    QList<QKeySequence> keys;
    QString help; ///< The tooltip, if the text is not enough.
};

QAction* newAction(QObject* parent, const ActionSpec& spec, std::function<void()> handler);

/// A user's words for a menu, in which a lone & would underline the next letter, and a tab would start the
/// shortcut's column.
QString menuText(QString text);

} // namespace bouncelab
