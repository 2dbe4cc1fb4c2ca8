#include "ui/window/panel_memory.h"

#include "core/analysis/settings.h"
#include "ui/document/document.h"
#include "ui/window/chart_panel.h"
#include "ui/window/panel_places.h"

#include <QAction>
#include <QMainWindow>

#include <algorithm>
#include <map>

namespace bouncelab {
namespace {

/// By their keys in `view`. The instruments share one chart, and keep their zooms themselves.
std::map<std::string, ChartView*> zoomableCharts(const QMainWindow& window, const Parameters& view) {
    std::map<std::string, ChartView*> charts;
    for (const ChartPanel* panel : window.findChildren<ChartPanel*>()) {
        if (const std::string key = savedName(panel) + "_zoom"; view.find(key) != nullptr) {
            charts[key] = &panel->view();
        }
    }
    return charts;
}

void describe(const QMainWindow& window, Parameters& view) {
    view.set("panels", placesText(placesOfPanels(window)));
    for (const auto& [key, chart] : zoomableCharts(window, view)) {
        const std::optional<Box>& zoom = chart->zoom();
        view.set(key, zoom ? std::vector{zoom->x.low, zoom->x.high, zoom->y.low, zoom->y.high}
                           : std::vector<double>());
    }
}

/// Most panels have a flag in the view. Those of a fit have only their own switch in a menu.
void switchPanels(const QMainWindow& window, const std::vector<PanelPlace>& places) {
    for (Panel* panel : window.findChildren<Panel*>()) {
        const QAction* toggle = panel->toggleViewAction();
        if (hasSavedPlace(panel) && toggle->isEnabled() && !toggle->associatedObjects().isEmpty()) {
            panel->setVisible(std::ranges::any_of(places, [name = savedName(panel)](const PanelPlace& place) {
                return std::ranges::find(place.panels, name) != place.panels.end();
            }));
        }
    }
}

void restore(QMainWindow& window, const Parameters& view) {
    if (const std::vector<PanelPlace> places = parsePlaces(view.text("panels")); !places.empty()) {
        switchPanels(window, places);
        placePanels(window, places);
    }
    for (const auto& [key, chart] : zoomableCharts(window, view)) {
        const std::optional<Box> zoom = zoomOf(view, key);
        zoom ? chart->zoomTo(*zoom) : chart->resetZoom();
    }
}

} // namespace

void rememberPanels(QMainWindow& window, const Document& document) {
    QObject::connect(&document, &Document::stateWanted, &window,
                     [&window](Parameters& view) { describe(window, view); });
    // Queued, so that the scenario's panels have opened.
    QObject::connect(
        &document, &Document::replaced, &window,
        [&window, &document] { restore(window, document.scenario().view); }, Qt::QueuedConnection);
}

} // namespace bouncelab
