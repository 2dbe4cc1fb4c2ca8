#include "ui/widgets/panel.h"

#include "ui/widgets/style/elision.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>

#include <algorithm>
#include <numeric>

namespace bouncelab {
namespace {

constexpr int iconPixels = 16;

} // namespace

Panel::Panel(const QString& name, const QString& title, QWidget* parent)
    : QDockWidget(title, parent), titleRow_(new QHBoxLayout), heading_(new ElidedLabel(title)) {
    setObjectName(name);
    auto* bar = new QFrame;
    bar->setObjectName(QStringLiteral("panelTitle"));
    bar->setLayout(titleRow_);
    titleRow_->setContentsMargins(8, 1, 2, 1);
    titleRow_->setSpacing(0);

    heading_->setProperty("role", "heading");
    connect(this, &QWidget::windowTitleChanged, heading_, &QLabel::setText);
    titleRow_->addWidget(heading_, 1);

    auto* closing = new QAction(theme::icon(QStringLiteral("close")), tr("Close"), this);
    connect(closing, &QAction::triggered, this, &QWidget::close);
    closing->setShortcut(Qt::CTRL | Qt::Key_W);
    closing->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(closing);
    titleRow_->addWidget(newToolButton(closing, iconPixels));
    setTitleBarWidget(bar);

    // The focus also changes while it is being destroyed, when it is only a widget.
    QWidget* panel = this;
    connect(qApp, &QApplication::focusChanged, this, [panel](QWidget* /*old*/, QWidget* now) {
        // Tab also stops in a panel that lies behind another.
        if (panel->isAncestorOf(now) && panel->visibleRegion().isEmpty() &&
            panel->window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            panel->raise();
        }
    });
}

void Panel::setHeading(const QString& text) {
    heading_->setText(text);
}

std::string Panel::savedName() const {
    return objectName().remove(QStringLiteral("Panel")).toStdString();
}

QList<Panel*> Panel::allIn(const QMainWindow& window) {
    return window.findChildren<Panel*>(Qt::FindDirectChildrenOnly);
}

void Panel::addTitleButton(QAction* action) {
    titleRow_->insertWidget(titleRow_->count() - 1, newToolButton(action, iconPixels));
}

void Panel::open() {
    if (!isHidden()) {
        return;
    }
    auto& window = *static_cast<QMainWindow*>(parentWidget());
    const Qt::DockWidgetArea area = isFloating() ? Qt::NoDockWidgetArea : window.dockWidgetArea(this);
    // One panel for each row on this side; the others of a row are tabs behind it.
    QList<QDockWidget*> rows;
    QList<int> heights;
    for (Panel* other : allIn(window)) {
        const QList<QDockWidget*> tabs = window.tabifiedDockWidgets(other);
        if (other->isHidden() || other->isFloating() || window.dockWidgetArea(other) != area) {
            continue;
        }
        const auto row = std::ranges::find_if(rows, [&](QDockWidget* first) { return tabs.contains(first); });
        if (row == rows.end()) {
            rows << other;
            heights << other->usefulHeight_;
        } else {
            heights[row - rows.begin()] = std::max(heights[row - rows.begin()], other->usefulHeight_);
        }
    }
    constexpr int barsHeight = 90;
    const int wanted = std::accumulate(heights.begin(), heights.end(), usefulHeight_);
    const bool inColumn = area == Qt::RightDockWidgetArea;
    const bool ownRow = inColumn && wanted <= window.height() - barsHeight;
    if (!rows.isEmpty() && ownRow) {
        window.addDockWidget(area, this);
    } else if (!rows.isEmpty() && (inColumn || area == Qt::BottomDockWidgetArea)) {
        window.tabifyDockWidget(rows.back(), this);
    }
    show();
    raise();
    if (inColumn && rows.isEmpty()) {
        window.resizeDocks({this}, {std::max(widget()->sizeHint().width(), window.width() * 28 / 100)},
                           Qt::Horizontal);
    } else if (ownRow) {
        heights << usefulHeight_;
        for (int& height : heights) {
            height = height * window.height() / wanted;
        }
        window.resizeDocks(rows << this, heights, Qt::Vertical);
    }
}

void Panel::closeEvent(QCloseEvent* event) {
    QDockWidget::closeEvent(event);
    emit closedByUser();
}

} // namespace bouncelab
