#include "ui/window/panel_memory.h"

#include "core/analysis/settings.h"
#include "ui/document/document.h"
#include "ui/window/chart_panel.h"
#include "ui/window/panel_places.h"

#include <QMainWindow>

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

void restore(QMainWindow& window, const Parameters& view) {
    placePanels(window, parsePlaces(view.text("panels")));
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
