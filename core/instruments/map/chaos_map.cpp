#include "core/instruments/map/chaos_map.h"

#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/instruments/common/refusal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab {
namespace {

constexpr std::size_t coarsestStride = 16;
/// A few milliseconds of work, after which a request to stop is seen.
constexpr std::size_t bouncesPerTask = 200'000;
constexpr double noExponent = std::numeric_limits<double>::quiet_NaN();

bool hasMap(const Model& model, const Parameters& parameters) {
    return model.abilities.dropMap(parameters) != nullptr;
}

/// The cells on the grid of this stride that no coarser grid has.
std::vector<std::size_t> newCells(std::size_t side, std::size_t stride) {
    std::vector<std::size_t> cells;
    for (std::size_t row = 0; row < side; row += stride) {
        for (std::size_t column = 0; column < side; column += stride) {
            if (stride == coarsestStride || ((row | column) & stride) != 0) {
                cells.push_back(row * side + column);
            }
        }
    }
    return cells;
}

} // namespace

Point ValueGrid::centreOf(std::size_t cell) const {
    const auto place = [this](std::size_t index, Interval range) {
        return range.low + range.length() * (static_cast<double>(index) + 0.5) / static_cast<double>(side);
    };
    return {place(cell % side, region.x), place(cell / side, region.y)};
}

MapAnalysis::MapAnalysis(const Scenario& scenario)
    : Analysis(mapInstrument(), scenario), map_(model().abilities.dropMap(scenario.parameters)),
      bounces_(settings().count(keys::map::bounces)) {
    if (!map_) {
        refuse(scenario,
               Core::tr(
                   "This scenario has no chaos map, which needs a plane of points for a ball to fall from."),
               hasMap);
    }
    const std::size_t side = settings().count(keys::map::size);
    grid_ = {zoomOf(scenario.view, instrument().name).value_or(map_->bounds()), side,
             std::vector(side * side, noExponent)};
    errors_.resize(side * side);
    computed_.resize(side * side);
    expectWork(side * side);
}

void MapAnalysis::compute(const std::stop_token& stop) {
    const std::size_t batch = std::clamp<std::size_t>(bouncesPerTask / bounces_, 32, 1024);
    for (std::size_t stride = coarsestStride; stride > 0 && !stop.stop_requested(); stride /= 2) {
        const std::vector<std::size_t> cells = newCells(grid_.side, stride);
        inParallel((cells.size() + batch - 1) / batch, [&](std::size_t task) {
            if (const std::size_t first = task * batch; !stop.stop_requested()) {
                computeCells(std::span(cells).subspan(first, std::min(batch, cells.size() - first)), stride);
            }
        });
    }
}

void MapAnalysis::computeCells(std::span<const std::size_t> cells, std::size_t stride) {
    std::vector<Point> drops(cells.size());
    std::vector<Exponent> exponents(cells.size());
    std::ranges::transform(cells, drops.begin(), [this](std::size_t cell) { return grid_.centreOf(cell); });
    map_->exponents(drops, bounces_, exponents);

    const auto guard = lock();
    const std::size_t side = grid_.side;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t width = std::min(stride, side - cells[i] % side);
        const std::size_t height = std::min(stride, side - cells[i] / side);
        for (std::size_t row = 0; row < height; ++row) {
            std::fill_n(&grid_.values[cells[i] + row * side], width,
                        std::isfinite(exponents[i].value) ? exponents[i].value : noExponent);
            std::fill_n(&errors_[cells[i] + row * side], width, exponents[i].error);
        }
        computed_[cells[i]] = true;
    }
    reportWork(cells.size());
}

ValueGrid MapAnalysis::grid() const {
    const auto guard = lock();
    return grid_;
}

ValueGrid MapAnalysis::clearGrid() const {
    const auto guard = lock();
    ValueGrid clear = grid_;
    std::ranges::transform(clear.values, errors_, clear.values.begin(), [](double value, double error) {
        return std::abs(value) <= Exponent::errorsFor95 * error ? 0 : value;
    });
    return clear;
}

MapAnalysis::Tally MapAnalysis::tally() const {
    Tally tally{.range = {noExponent, noExponent}};
    const auto guard = lock();
    for (std::size_t cell = 0; cell < computed_.size(); ++cell) {
        if (const double value = grid_.values[cell]; computed_[cell] && !std::isnan(value)) {
            ++tally.drops;
            tally.chaotic += Exponent{value, errors_[cell]}.isClearlyPositive() ? 1 : 0;
            tally.mean += value;
            tally.range = {tally.range.low < value ? tally.range.low : value,
                           tally.range.high > value ? tally.range.high : value};
        }
    }
    tally.mean = tally.drops > 0 ? tally.mean / tally.drops : noExponent;
    return tally;
}

std::string MapAnalysis::finding() const {
    const Tally found = tally();
    if (found.drops == 0) {
        return progress() < 1 ? "" : Core::tr("No ball can be dropped in this region and stay.");
    }
    return Core::tr(
        "{:.0f} drops: {:.0f} are chaotic, and the others regular or too short to tell in {} bounces.",
        found.drops, found.chaotic, bounces_);
}

Summary MapAnalysis::summary() const {
    const Tally found = tally();
    const auto [x, y] = grid_.region;
    return {{"size", static_cast<double>(grid_.side)},
            {"bounces", static_cast<double>(bounces_)},
            {"region", std::vector{x.low, x.high, y.low, y.high}},
            {"drops", found.drops},
            {"chaotic_drops", found.chaotic},
            {"least", found.range.low},
            {"mean", found.mean},
            {"greatest", found.range.high}};
}

std::vector<std::string> MapAnalysis::columns() const {
    return {"x", "y", "lyapunov", "error"};
}

void MapAnalysis::writeRows(const RowSink& sink) const {
    const auto guard = lock();
    for (std::size_t cell = 0; cell < computed_.size(); ++cell) {
        if (computed_[cell] && !std::isnan(grid_.values[cell])) {
            const Point drop = grid_.centreOf(cell);
            sink({drop.x, drop.y, grid_.values[cell], errors_[cell]});
        }
    }
}

std::optional<Parameters> MapAnalysis::playAt(Point point) const {
    return map_->dropAt(point);
}

} // namespace bouncelab
