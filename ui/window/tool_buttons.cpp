#include "ui/window/tool_buttons.h"

#include <QAction>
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

} // namespace bouncelab
