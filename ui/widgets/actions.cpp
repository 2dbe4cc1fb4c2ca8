#include "ui/widgets/actions.h"

#include "ui/widgets/style/theme.h"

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

QString menuText(QString text) {
    return text.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ');
}

} // namespace bouncelab
