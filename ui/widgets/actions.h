#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QObject;
class QWidget;

namespace bouncelab {

class Phrase;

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

/// A title as a menu's command: in Title Case, unless it is translated, since other languages have none.
QString asCommand(Phrase title);

} // namespace bouncelab
