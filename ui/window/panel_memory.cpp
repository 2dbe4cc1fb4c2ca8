#include "ui/window/panel_memory.h"

#include "ui/document/document.h"
#include "ui/window/panel_places.h"
#include "ui/workbench/chart_panel.h"
#include "ui/workbench/publisher.h"

#include <QAction>
#include <QMainWindow>

#include <algorithm>
#include <map>

namespace bouncelab {
namespace {

/// By their names in `view`. The instruments share one chart, and keep their zooms themselves.
std::map<std::string, ChartView*> zoomableCharts(const Publisher& publisher, const Parameters& view) {
    std::map<std::string, ChartView*> charts;
    for (const ChartPanel* panel : publisher.charts()) {
        if (const std::string name = panel->savedName(); view.find(zoomKey(name)) != nullptr) {
            charts[name] = &panel->view();
        }
    }
    return charts;
}

void describe(const QMainWindow& window, const Publisher& publisher, Parameters& view) {
    view.set(keys::view::panels, placesText(placesOfPanels(window)));
    for (const auto& [name, chart] : zoomableCharts(publisher, view)) {
        view.set(zoomKey(name), zoomValue(chart->zoom()));
    }
}

/// Most panels have a flag in the view. Those of a fit have only their own switch in a menu.
void switchPanels(const QMainWindow& window, const std::vector<PanelPlace>& places) {
    for (Panel* panel : Panel::allIn(window)) {
        const QAction* toggle = panel->toggleViewAction();
        if (panel->hasSavedPlace() && toggle->isEnabled() && !toggle->associatedObjects().isEmpty()) {
            panel->setVisible(
                std::ranges::any_of(places, [name = panel->savedName()](const PanelPlace& place) {
                    return std::ranges::find(place.panels, name) != place.panels.end();
                }));
        }
    }
}

void restore(QMainWindow& window, const Publisher& publisher, const Parameters& view) {
    if (const std::vector<PanelPlace> places = parsePlaces(view.text(keys::view::panels)); !places.empty()) {
        switchPanels(window, places);
        placePanels(window, places);
    }
    for (const auto& [name, chart] : zoomableCharts(publisher, view)) {
        const std::optional<Box> zoom = zoomOf(view, name);
        zoom ? chart->zoomTo(*zoom) : chart->resetZoom();
    }
}

} // namespace

void rememberPanels(QMainWindow& window, const Document& document, const Publisher& publisher) {
    QObject::connect(&document, &Document::stateWanted, &window,
                     [&](Parameters& view) { describe(window, publisher, view); });
    // Queued, so that the scenario's panels have opened.
    QObject::connect(
        &document, &Document::replaced, &window,
        [&] { restore(window, publisher, document.scenario().view); }, Qt::QueuedConnection);
}

} // namespace bouncelab
