#include "ui/window/projector_mode.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/style/elision.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QEvent>
#include <QLabel>
#include <QMainWindow>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace bouncelab {
namespace {

/// Panels that were opened or closed meanwhile stay so: the scenario has taken note of them.
void restoreLayout(QMainWindow& window, const QByteArray& layout) {
    QList<std::pair<Panel*, bool>> panels;
    for (Panel* panel : Panel::allIn(window)) {
        panels.emplace_back(panel, panel->isHidden());
    }
    window.restoreState(layout);
    for (const auto& [panel, hidden] : panels) {
        if (panel->hasSavedPlace()) {
            panel->setHidden(hidden);
        }
    }
}

} // namespace

ProjectorMode::ProjectorMode(QMainWindow& window, Controls controls, const Document& document,
                             const Player& player)
    : QObject(&window), window_(window), controls_(std::move(controls)), document_(document), player_(player),
      project_(newAction(this, {"projector", tr("Pro&jector Mode"), nullptr, {Qt::Key_F11}},
                         [this] { bar_ ? leave() : enter(); })),
      leave_(newAction(this,
                       {"leaveProjector", tr("Leave"), "close", {Qt::Key_Escape}, tr("Leave projector mode")},
                       [this] { leave(); })) {
    project_->setCheckable(true);
    window.installEventFilter(this);
}

void ProjectorMode::enter() {
    layoutBefore_ = window_.saveState();
    stateBefore_ = window_.windowState() & ~Qt::WindowFullScreen;
    sizeBefore_ = window_.size();
    awaitingSize_ = false;
    for (Panel* panel : Panel::allIn(window_)) {
        if (!panel->hasSavedPlace()) {
            panel->hide();
        }
    }
    controls_.usualBar->hide();
    addProjectorBar();
    theme::setProjecting(true);
    project_->setChecked(true);
    window_.setWindowState(stateBefore_ | Qt::WindowFullScreen);
}

void ProjectorMode::leave() {
    if (!bar_) {
        return;
    }
    window_.removeToolBar(bar_);
    bar_->setObjectName({});
    bar_->setParent(nullptr);
    bar_->deleteLater(); // its own button may have brought us here
    bar_.clear();
    theme::setProjecting(false);
    project_->setChecked(false);
    restoreLayout(window_, layoutBefore_);
    awaitingSize_ = window_.size() != sizeBefore_;
    window_.setWindowState(stateBefore_);
}

void ProjectorMode::addProjectorBar() {
    bar_ = window_.addToolBar(tr("Projector"));
    bar_->setObjectName(QStringLiteral("projectorBar"));
    bar_->setMovable(false);
    bar_->setIconSize({36, 36});
    bar_->addActions(controls_.transport);

    auto* clock = new QLabel;
    clock->setObjectName(QStringLiteral("projectorClock"));
    clock->setAccessibleName(tr("Simulated time"));
    clock->setFont(theme::font(36, true));
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    clock->setFixedSize(clock->fontMetrics().size(0, QStringLiteral("88888.88 s")));
    auto* title = new ElidedLabel;
    title->setFont(theme::font(28));
    title->setAlignment(Qt::AlignCenter);
    const auto follow = [this, clock, title] {
        const double t = player_.time();
        const bool plain = t == 0 || (t >= 0.01 && t < 1e5);
        clock->setText(tr("%1 s").arg(plain ? QString::number(t, 'f', 2) : displayNumber(t, 2)));
        title->setText(QString::fromStdString(document_.scenario().title()).simplified());
    };
    connect(&player_, &Player::updated, clock, follow);
    follow();
    bar_->addWidget(clock);
    addSpeedControl();
    bar_->addWidget(title);
    title->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    title->setMinimumWidth(1); // a long title must not push the last button off the bar
    addLabelled(*bar_, leave_);
    for (QToolButton* button : bar_->findChildren<QToolButton*>()) {
        button->setAccessibleName(button->toolTip());
    }
    bar_->show(); // Esc works only while its button is visible
}

void ProjectorMode::addSpeedControl() {
    auto* speed = new QLabel;
    speed->setObjectName(QStringLiteral("projectorSpeed"));
    speed->setAccessibleName(tr("Speed"));
    speed->setFont(theme::font(24, true));
    speed->setAlignment(Qt::AlignCenter);
    speed->setFixedWidth(speed->fontMetrics().horizontalAdvance(QStringLiteral("0.088×")));
    const auto follow = [this, speed] {
        speed->setText(tr("%1×").arg(displayNumber(document_.scenario().view.number(keys::view::speed), 3)));
    };
    connect(&document_, &Document::changed, speed, follow);
    follow();
    const auto addButton = [this](QAction* action) {
        bar_->addAction(action);
        bar_->widgetForAction(action)->setObjectName(QStringLiteral("speedButton"));
    };
    bar_->addSeparator();
    std::ranges::for_each(controls_.slower, addButton);
    bar_->addWidget(speed);
    std::ranges::for_each(controls_.faster, addButton);
    bar_->addSeparator();
}

bool ProjectorMode::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Close ||
        (event->type() == QEvent::WindowStateChange && !window_.isFullScreen())) {
        leave(); // so that the layout which is remembered is the ordinary one
    } else if (event->type() == QEvent::Resize && awaitingSize_ && window_.size() == sizeBefore_) {
        // The window manager gives the old size back later, and only then do the panels' old sizes fit.
        awaitingSize_ = false;
        restoreLayout(window_, layoutBefore_);
    }
    return false;
}

} // namespace bouncelab
