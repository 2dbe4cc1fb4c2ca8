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

QAction* newViewChoice(QWidget* parent, const char* name, Document& document, TextKey key) {
    const ParameterSpec& spec = document.scenario().view.spec(key);
    QStringList entries;
    for (const Choice& choice : spec.choices) {
        entries << translated(choice.label);
    }
    QAction* menu = newChoiceMenu(
        parent, name, translated(spec.label), entries,
        [&document, key] { return document.scenario().view.chosen<int>(key); },
        [&](int index) { document.setView(spec.key, spec.choices[index].key); });
    menu->setToolTip(translated(spec.help));
    return menu;
}

} // namespace bouncelab
