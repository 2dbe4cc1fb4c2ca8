#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QObject;
class QWidget;

namespace bouncelab {

struct ActionSpec {
    const char* name; ///< The object name.
    QString text;
    const char* icon = nullptr;
    QList<QKeySequence> keys;
    QString help; ///< The tooltip, if the text is not enough.
};

QAction* newAction(QObject* parent, const ActionSpec& spec, std::function<void()> handler);

/// A menu of which one entry is ticked. Each is named `name` and its index.
QAction* newChoiceMenu(QWidget* parent, const char* name, const QString& title, const QStringList& entries,
                       const std::function<int()>& chosen, const std::function<void(int)>& choose);

/// A user's words for a menu, in which a lone & would underline the next letter, and a tab would start the
/// shortcut's column.
QString menuText(QString text);

} // namespace bouncelab
