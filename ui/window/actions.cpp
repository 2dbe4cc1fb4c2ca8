#include "ui/window/actions.h"

#include "ui/document/document.h"
#include "ui/style/theme.h"

#include <QAction>

namespace bouncelab {

QAction* newAction(QObject* parent, const ActionSpec& spec, std::function<void()> handler) {
    auto* action = new QAction(spec.text, parent);
    action->setObjectName(QString::fromLatin1(spec.name));
    if (spec.icon != nullptr) {
        action->setIcon(theme::icon(QString::fromLatin1(spec.icon)));
    }
    action->setShortcuts(spec.keys);
    const QString tip = spec.help.isEmpty() ? action->toolTip() : spec.help;
    action->setToolTip(spec.keys.isEmpty() ? tip
                                           : QStringLiteral("%1 (%2)").arg(
                                                 tip, spec.keys.front().toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, parent, std::move(handler));
    return action;
}

QAction* newViewSwitch(QObject* parent, Document& document, const std::string& key, const char* icon,
                       const QList<QKeySequence>& keys) {
    const ParameterSpec& flag = document.scenario().view.spec(key);
    QAction* action = newAction(
        parent,
        {key.c_str(), QString::fromStdString(flag.label), icon, keys, QString::fromStdString(flag.help)},
        [&document, key] { document.setView(key, !document.scenario().view.flag(key)); });
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    const auto mirror = [&document, action, key] { action->setChecked(document.scenario().view.flag(key)); };
    QObject::connect(&document, &Document::changed, action, mirror);
    mirror();
    return action;
}

} // namespace bouncelab
