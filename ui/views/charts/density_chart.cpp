#include "ui/views/charts/density_chart.h"

#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bouncelab {
namespace {

struct DensityChart {
    Q_DECLARE_TR_FUNCTIONS(DensityChart)
};

/// For each cell, its share of all the time spent, over its area. Empty if no time was spent.
std::vector<double> densitiesOf(const Cells& cells) {
    const double area =
        cells.region.x.length() * cells.region.y.length() / static_cast<double>(cells.values.size());
    const double whole = area * std::reduce(cells.values.begin(), cells.values.end());
    std::vector<double> densities(whole > 0 ? cells.values.size() : 0);
    for (std::size_t cell = 0; cell < densities.size(); ++cell) {
        densities[cell] = cells.values[cell] / whole;
    }
    return densities;
}

DataTable densityTable(const Cells& cells) {
    DataTable table{{"x", "y", "seconds", "density"}, {{}, {}, cells.values, densitiesOf(cells)}};
    const auto middle = [&](Interval range, std::size_t index) {
        return std::lerp(range.low, range.high,
                         (static_cast<double>(index) + 0.5) / static_cast<double>(cells.side));
    };
    for (std::size_t cell = 0; cell < cells.values.size(); ++cell) {
        table.columns[0].push_back(middle(cells.region.x, cell % cells.side));
        table.columns[1].push_back(middle(cells.region.y, cell / cells.side));
    }
    return table;
}

/// Enough that the polygon strays from the oval by a 4000th of the scene.
std::size_t cornersOf(const Oval& oval, const Box& scene) {
    const double share = std::max(oval.radii.x, oval.radii.y) / std::max(scene.x.length(), scene.y.length());
    return static_cast<std::size_t>(std::clamp(std::numbers::pi * std::sqrt(2000 * share), 4.0, 256.0));
}

/// All the lines that are drawn in one of `inks`, with gaps between them.
ChartSeries outlinesOf(const Drawing& drawing, const Box& scene, std::initializer_list<Ink> inks,
                       QColor colour) {
    std::vector<Point> points;
    for (const auto& shape : drawing) {
        const auto* path = std::get_if<Path>(&shape);
        const auto* oval = std::get_if<Oval>(&shape);
        if (path != nullptr && std::ranges::count(inks, path->ink) > 0 && !path->points.empty()) {
            points.insert(points.end(), path->points.begin(), path->points.end());
            points.push_back(path->ink == Ink::Fixture ? path->points.front() : path->points.back());
        } else if (oval != nullptr && std::ranges::count(inks, oval->ink) > 0) {
            const std::size_t corners = cornersOf(*oval, scene);
            for (std::size_t corner = 0; corner <= corners; ++corner) {
                const double angle =
                    2 * std::numbers::pi * static_cast<double>(corner) / static_cast<double>(corners);
                points.push_back({oval->centre.x + oval->radii.x * std::cos(angle),
                                  oval->centre.y + oval->radii.y * std::sin(angle)});
            }
        } else {
            continue;
        }
        points.push_back({qQNaN(), qQNaN()});
    }
    ChartSeries series{.colour = colour, .inOrderOfX = false, .isData = false};
    series.own(std::move(points));
    return series;
}

} // namespace

ChartSpec densityChart(const Frame* frame) {
    ChartSpec spec{.x = {.label = DensityChart::tr("Sideways position"), .unit = DensityChart::tr("m")},
                   .y = {.label = DensityChart::tr("Height"), .unit = DensityChart::tr("m")},
                   .isToScale = true};
    if (frame == nullptr) {
        return spec;
    }
    const Box bounds = frame->stage->bounds();
    spec.x.range = bounds.x;
    spec.y.range = bounds.y;
    const Drawing drawing = frame->stage->draw(*frame, {bounds});
    // Hundreds of strong outlines would hide the picture, in which pegs show as holes anyway.
    constexpr std::ptrdiff_t manyPegs = 200;
    const auto pegs =
        std::ranges::count_if(drawing, [](const auto& shape) { return std::holds_alternative<Oval>(shape); });
    QColor wall = theme::vermilion;
    wall.setAlpha(pegs > manyPegs ? 80 : 255);
    spec.series = {outlinesOf(drawing, bounds, {Ink::Surface, Ink::Fixture}, wall),
                   outlinesOf(drawing, bounds, {Ink::Exit}, theme::green)};
    if (!frame->presence) {
        return spec;
    }
    spec.table = [cells = frame->presence] { return densityTable(*cells); };
    // Where no ball has been, the paper shows.
    std::vector<double> shown = densitiesOf(*frame->presence);
    if (shown.empty()) {
        spec.note = DensityChart::tr("No ball has been here yet");
        shown.resize(frame->presence->values.size());
    } else {
        spec.series.push_back({.name = DensityChart::tr("From 0 to %1 s").arg(displayNumber(frame->time())),
                               .isData = false,
                               .isCaption = true});
    }
    std::ranges::replace(shown, 0.0, qQNaN());
    spec.raster =
        std::make_shared<HeatRaster>(frame->presence->region, frame->presence->side, std::move(shown),
                                     DensityChart::tr("Share of time"), DensityChart::tr("1/m²"));
    return spec;
}

} // namespace bouncelab
