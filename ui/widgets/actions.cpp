#include "ui/widgets/actions.h"

#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QAction>
#include <QActionGroup>
#include <QMenu>
#include <QRegularExpression>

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

QAction* newChoiceMenu(QWidget* parent, const char* name, const QString& title, const QStringList& entries,
                       const std::function<int()>& chosen, const std::function<void(int)>& choose) {
    auto* menu = new QMenu(title, parent);
    menu->menuAction()->setObjectName(QLatin1String(name));
    auto* group = new QActionGroup(menu);
    for (int index = 0; index < entries.size(); ++index) {
        const QByteArray own = name + QByteArray::number(index);
        QAction* entry = newAction(menu, {own.constData(), entries[index]}, [=] { choose(index); });
        entry->setCheckable(true);
        menu->addAction(group->addAction(entry));
    }
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] { group->actions()[chosen()]->setChecked(true); });
    return menu->menuAction();
}

QString menuText(QString text) {
    return text.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ');
}

QString asCommand(Phrase title) {
    static const QRegularExpression initial(QStringLiteral("(?<= )(?!(an?|and|in|of|on|or|the|to) )[a-z]"));
    QString text = translated(title);
    if (const QString english = QString::fromUtf8(title.english()); text == english) {
        for (const QRegularExpressionMatch& match : initial.globalMatch(english)) {
            text.replace(match.capturedStart(), 1, match.captured().toUpper());
        }
    }
    return text;
}

} // namespace bouncelab
