#include "ui/window/panel.h"

#include "ui/style/theme.h"

#include <QAction>
#include <QApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace bouncelab {

Panel::Panel(const QString& name, const QString& title, QWidget* parent)
    : QDockWidget(title, parent), titleRow_(new QHBoxLayout) {
    setObjectName(name);
    auto* bar = new QFrame;
    bar->setObjectName(QStringLiteral("panelTitle"));
    bar->setLayout(titleRow_);
    titleRow_->setContentsMargins(8, 1, 2, 1);
    titleRow_->setSpacing(0);

    auto* label = new QLabel(title);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", "heading");
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(this, &QWidget::windowTitleChanged, label, &QLabel::setText);
    titleRow_->addWidget(label, 1);

    auto* closing = new QAction(theme::icon(QStringLiteral("close")), tr("Close"), this);
    connect(closing, &QAction::triggered, this, &QWidget::close);
    closing->setShortcut(Qt::CTRL | Qt::Key_W);
    closing->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(closing);
    titleRow_->addWidget(newButton(closing));
    setTitleBarWidget(bar);

    // Tab also stops in a panel that lies behind another.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        if (isAncestorOf(now) && visibleRegion().isEmpty() &&
            window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            raise();
        }
    });
}

void Panel::addTitleButton(QAction* action) {
    titleRow_->insertWidget(titleRow_->count() - 1, newButton(action));
}

QToolButton* Panel::newButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({16, 16});
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void Panel::closeEvent(QCloseEvent* event) {
    QDockWidget::closeEvent(event);
    emit closedByUser();
}

} // namespace bouncelab
