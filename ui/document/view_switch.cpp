#include "ui/document/view_switch.h"

#include "ui/document/document.h"
#include "ui/widgets/style/phrase.h"

#include <QAction>

namespace bouncelab {

QAction* newViewSwitch(QObject* parent, Document& document, FlagKey flagKey, const char* icon,
                       const QList<QKeySequence>& keys) {
    const ParameterSpec& flag = document.scenario().view.spec(flagKey);
    const std::string& key = flag.key;
    QAction* action =
        newAction(parent, {key.c_str(), translated(flag.label), icon, keys, translated(flag.help)},
                  [&document, &key] { document.setView(key, !document.scenario().view.flag(key)); });
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    const auto mirror = [&document, action, &key] { action->setChecked(document.scenario().view.flag(key)); };
    QObject::connect(&document, &Document::changed, action, mirror);
    mirror();
    return action;
}

} // namespace bouncelab
