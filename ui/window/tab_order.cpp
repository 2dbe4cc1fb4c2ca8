#include "ui/window/tab_order.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTabBar>

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

namespace bouncelab {
namespace {

/// Qt moves a tab bar that its docks do not need out of the window, where Tab would still stop at it.
void skipIdleTabBars(const QMainWindow& window) {
    for (QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        bar->setFocusPolicy(bar->count() > 1 ? Qt::TabFocus : Qt::NoFocus);
    }
}

/// A panel that lies behind another is also moved out, to the left. It counts as being where that one is.
QRect apparentGeometry(QWidget& widget, const QMainWindow& window) {
    QRect box = widget.geometry();
    if (auto* dock = qobject_cast<QDockWidget*>(&widget)) {
        for (const QDockWidget* other : window.tabifiedDockWidgets(dock)) {
            if (other->isVisible() && other->x() > box.x()) {
                box = other->geometry();
            }
        }
    }
    return box;
}

/// Children whose heights overlap make a row, which is read from the left, and each column of it downwards.
QList<QWidget*> tabStopsIn(QWidget& parent, const QMainWindow& window) {
    struct Child {
        QRect box;
        QString name; ///< Orders the panels that lie behind each other, whichever is in front.
        QList<QWidget*> stops;
        int row = 0;
    };
    std::vector<Child> children;
    for (QWidget* widget : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (widget->isVisible() && widget->isEnabled() && !widget->isWindow()) {
            if (const QList<QWidget*> within = tabStopsIn(*widget, window); !within.isEmpty()) {
                children.push_back({apparentGeometry(*widget, window), widget->objectName(), within});
            }
        }
    }
    std::ranges::sort(children, {}, [](const Child& child) { return child.box.top(); });
    int row = 0;
    int bottom = std::numeric_limits<int>::min();
    for (Child& child : children) {
        row += child.box.top() > bottom ? 1 : 0;
        child.row = row;
        bottom = std::max(bottom, child.box.bottom());
    }
    std::ranges::sort(children, [](const Child& a, const Child& b) {
        return std::tuple(a.row, a.box.left(), a.box.top(), a.name.toStdString()) <
               std::tuple(b.row, b.box.left(), b.box.top(), b.name.toStdString());
    });

    QList<QWidget*> stops;
    if (&parent == window.focusWidget() ||
        ((parent.focusPolicy() & Qt::TabFocus) != 0 && parent.focusProxy() == nullptr)) {
        stops << &parent;
    }
    for (const Child& child : children) {
        stops << child.stops;
    }
    return stops;
}

} // namespace

bool tabInReadingOrder(QMainWindow& window, bool forwards) {
    skipIdleTabBars(window);
    QWidget* focused = window.focusWidget();
    if (focused == nullptr || !focused->isVisible() || !focused->isEnabled()) {
        return false;
    }
    const QList<QWidget*> stops = tabStopsIn(window, window);
    const qsizetype index = stops.indexOf(focused);
    if (index < 0) {
        return false;
    }
    stops[(index + (forwards ? 1 : stops.size() - 1)) % stops.size()]->setFocus(
        forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace bouncelab
