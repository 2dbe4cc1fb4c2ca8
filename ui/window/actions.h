#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QObject;

namespace bouncelab {

class Document;

struct ActionSpec {
    const char* name; ///< The object name.
    QString text;
    const char* icon = nullptr;
    QList<QKeySequence> keys;
    QString help; ///< The tooltip, if the text is not enough.
};

QAction* newAction(QObject* parent, const ActionSpec& spec, std::function<void()> handler);

/// A checkable action that mirrors a flag of the scenario's view, and takes its texts from the flag's
/// declaration.
QAction* newViewSwitch(QObject* parent, Document& document, const std::string& key,
                       const char* icon = nullptr, const QList<QKeySequence>& keys = {});

} // namespace bouncelab
