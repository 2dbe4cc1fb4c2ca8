#include "ui/widgets/tool_buttons.h"

#include "ui/widgets/style/theme.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace bouncelab {

QToolButton* newToolButton(QAction* action, int iconPixels) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({iconPixels, iconPixels});
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QToolButton* addLabelled(QToolBar& bar, QAction* action) {
    bar.addAction(action);
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(action));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void addMenuButton(QToolBar& bar, QMenu& menu, const QString& icon, const QString& text) {
    auto* action = new QAction(theme::icon(icon), text, &bar);
    QAction* title = menu.menuAction(); // which setMenu() replaces
    QObject::connect(title, &QAction::visibleChanged, action,
                     [=] { action->setVisible(title->isVisible()); });
    action->setMenu(&menu);
    addLabelled(bar, action);
}

} // namespace bouncelab
