#include "ui/window/panel_places.h"

#include "ui/widgets/panel.h"

#include <QLayout>
#include <QMainWindow>
#include <QScreen>
#include <QTabBar>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace bouncelab {
namespace {

using Side = PanelPlace::Side;

/// In the order of the sides.
constexpr std::array areas{Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea, Qt::TopDockWidgetArea,
                           Qt::BottomDockWidgetArea};

/// A place with the panels that it names.
struct Stack {
    Side side;
    QRect pixels;
    QList<Panel*> tabs;
    Panel* front;
};

QList<Panel*> openPanels(const QMainWindow& window) {
    QList<Panel*> panels = Panel::allIn(window);
    panels.removeIf([](const Panel* panel) { return panel->isHidden() || !panel->hasSavedPlace(); });
    return panels;
}

Side sideOf(const QMainWindow& window, Panel* panel) {
    const Qt::DockWidgetArea area = panel->isFloating() ? Qt::NoDockWidgetArea : window.dockWidgetArea(panel);
    return static_cast<Side>(std::ranges::find(areas, area) - areas.begin());
}

std::vector<Stack> stacksIn(const QMainWindow& window) {
    QList<Panel*> lone = openPanels(window);
    std::vector<Stack> stacks;
    // Only the tab bars know the order of their tabs. Each tab holds the address of its dock.
    for (const QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        // Qt hides a bar that it does not need, or else moves it out of the window.
        if (bar->isHidden() || bar->count() < 2 || !bar->geometry().intersects(window.rect())) {
            continue;
        }
        Stack stack{};
        for (int tab = 0; tab < bar->count(); ++tab) {
            const auto panel = std::ranges::find(lone, bar->tabData(tab).value<quintptr>(),
                                                 [](Panel* one) { return reinterpret_cast<quintptr>(one); });
            if (panel != lone.end()) {
                stack.front = tab == bar->currentIndex() ? *panel : stack.front;
                stack.tabs << lone.takeAt(panel - lone.begin());
            }
        }
        if (!stack.tabs.isEmpty()) {
            stack.pixels = bar->geometry() | (stack.front != nullptr ? stack.front->geometry() : QRect());
            stack.front = stack.front != nullptr ? stack.front : stack.tabs.front();
            stack.side = sideOf(window, stack.front);
            stacks.push_back(stack);
        }
    }
    for (Panel* panel : lone) {
        const QPoint origin = panel->isFloating() ? window.geometry().topLeft() : QPoint();
        stacks.push_back({sideOf(window, panel), panel->geometry().translated(-origin), {panel}, panel});
    }
    return stacks;
}

/// Sorts the stacks along `way`, and returns how many lie before the first cut across it that meets none.
std::size_t firstCut(std::span<Stack> stacks, Qt::Orientation way) {
    const auto start = [way](const Stack& one) {
        return way == Qt::Vertical ? one.pixels.y() : one.pixels.x();
    };
    std::ranges::stable_sort(stacks, {}, start);
    QRect before = stacks.front().pixels;
    std::size_t count = 1;
    while (count < stacks.size() &&
           start(stacks[count]) < (way == Qt::Vertical ? before.bottom() : before.right())) {
        before |= stacks[count++].pixels;
    }
    return count;
}

Panel* topLeftOf(std::span<const Stack> stacks) {
    return std::ranges::min_element(stacks, {},
                                    [](const Stack& one) { return one.pixels.x() + one.pixels.y(); })
        ->tabs.front();
}

/// Shares out the room of the top left stack's first panel, which is docked, among all the stacks.
void split(QMainWindow& window, std::span<Stack> stacks) {
    if (stacks.size() < 2) {
        return;
    }
    Panel* const docked = topLeftOf(stacks);
    const Qt::Orientation way =
        firstCut(stacks, Qt::Horizontal) < stacks.size() ? Qt::Horizontal : Qt::Vertical;
    const std::size_t cut = std::min(firstCut(stacks, way), stacks.size() - 1);
    const std::span before = stacks.first(cut);
    const std::span after = stacks.subspan(cut);
    // Places that were typed by hand may overlap, and then the docked panel can be in either part.
    window.splitDockWidget(docked, topLeftOf(topLeftOf(after) == docked ? before : after), way);
    split(window, before);
    split(window, after);
}

void floatAt(const QMainWindow& window, Panel& panel, QRect pixels) {
    const QRect screen = window.screen()->availableVirtualGeometry();
    QRect wanted(window.geometry().topLeft() + pixels.topLeft(), pixels.size().boundedTo(screen.size()));
    if (!screen.contains(wanted)) {
        wanted.moveCenter(window.screen()->availableGeometry().center());
    }
    panel.setFloating(true);
    panel.setGeometry(wanted);
}

void dock(QMainWindow& window, Qt::DockWidgetArea area, std::span<Stack> stacks) {
    window.addDockWidget(area, topLeftOf(stacks));
    split(window, stacks);
    for (const Stack& stack : stacks) {
        stack.tabs.front()->show();
        for (Panel* tab : stack.tabs.mid(1)) {
            window.tabifyDockWidget(stack.tabs.front(), tab);
            tab->show();
        }
    }
}

} // namespace

std::vector<PanelPlace> placesOfPanels(const QMainWindow& window) {
    std::vector<Stack> stacks = stacksIn(window);
    std::ranges::sort(stacks, {},
                      [](auto& one) { return std::tuple(one.side, one.pixels.x(), one.pixels.y()); });
    const auto percent = [](int start, int length, int whole) {
        return Interval{100.0 * start / whole, 100.0 * (start + std::max(length, 1)) / whole};
    };
    std::vector<PanelPlace> places;
    for (const auto& [side, pixels, tabs, front] : stacks) {
        places.push_back({.side = side,
                          .box = {percent(pixels.x(), pixels.width(), window.width()),
                                  percent(pixels.y(), pixels.height(), window.height())},
                          .front = static_cast<std::size_t>(tabs.indexOf(front))});
        std::ranges::transform(tabs, std::back_inserter(places.back().panels), &Panel::savedName);
    }
    return places;
}

void placePanels(QMainWindow& window, const std::vector<PanelPlace>& places) {
    QList<Panel*> unplaced = openPanels(window);
    std::vector<Stack> stacks;
    for (const auto& [side, box, names, front] : places) {
        const QRectF pixels(box.x.low * window.width() / 100, box.y.low * window.height() / 100,
                            box.x.length() * window.width() / 100, box.y.length() * window.height() / 100);
        Stack stack{side, pixels.toRect(), {}, nullptr};
        for (const std::string& name : names) {
            if (const auto panel = std::ranges::find(unplaced, name, &Panel::savedName);
                panel != unplaced.end()) {
                stack.front = stack.tabs.isEmpty() || name == names[front] ? *panel : stack.front;
                stack.tabs << unplaced.takeAt(panel - unplaced.begin());
            }
        }
        if (!stack.tabs.isEmpty()) {
            stacks.push_back(stack);
        }
    }
    if (stacks.empty()) {
        return;
    }
    for (Panel* panel : unplaced) {
        panel->hide();
    }
    std::ranges::stable_sort(stacks, {}, &Stack::side);
    for (const Stack& stack : stacks) {
        for (Panel* panel : stack.tabs) {
            if (stack.side == Side::Floating) {
                floatAt(window, *panel, stack.pixels);
            } else {
                panel->setFloating(false);
                window.removeDockWidget(panel);
            }
        }
    }
    for (std::size_t side = 0; side < areas.size(); ++side) {
        if (const auto here = std::ranges::equal_range(stacks, static_cast<Side>(side), {}, &Stack::side)) {
            dock(window, areas.at(side), {here.begin(), here.end()});
        }
    }

    QList<QDockWidget*> fronts;
    QList<int> widths;
    QList<int> heights;
    window.layout()->activate();
    for (const Stack& stack : stacks) {
        if (stack.side != Side::Floating) {
            stack.front->raise();
            fronts << stack.front;
            widths << std::max(stack.pixels.width(), 1);
            heights << std::max(stack.pixels.height(), 1);
        }
    }
    window.resizeDocks(fronts, widths, Qt::Horizontal);
    window.resizeDocks(fronts, heights, Qt::Vertical);
    for (Panel* panel : unplaced) {
        panel->open();
    }
}

} // namespace bouncelab
