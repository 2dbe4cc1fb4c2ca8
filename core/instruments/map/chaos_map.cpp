#include "core/instruments/map/chaos_map.h"

#include "core/base/translation.h"
#include "core/instruments/common/refusal.h"
#include "core/instruments/common/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab {
namespace {

/// A few milliseconds of work, after which a request to stop is seen.
constexpr std::size_t bouncesPerTask = 200'000;
constexpr double noExponent = std::numeric_limits<double>::quiet_NaN();

bool hasMap(const Model& model, const Parameters& parameters) {
    return model.abilities.dropMap(parameters) != nullptr;
}

} // namespace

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
    errors_ = grid_ = {zoomOf(scenario.view, instrument().name).value_or(map_->bounds()), side};
    computed_.resize(side * side);
    expectWork(side * side);
}

void MapAnalysis::compute(const std::stop_token& stop) {
    const std::size_t batch = std::clamp<std::size_t>(bouncesPerTask / bounces_, 32, 1024);
    grid_.sharpen(itemsFor(batch), stop, std::bind_front(&MapAnalysis::computeCells, this));
}

void MapAnalysis::computeCells(std::span<const std::size_t> cells, std::size_t stride) {
    std::vector<Point> drops;
    for (const std::size_t cell : cells) {
        if (isOwn(cell) && adopted(cell).size() != 2) {
            drops.push_back(grid_.centreOf(cell));
        }
    }
    std::vector<Exponent> exponents(drops.size());
    map_->exponents(drops, bounces_, exponents);

    const auto guard = lock();
    for (auto next = exponents.begin(); const std::size_t cell : cells) {
        if (!isOwn(cell)) {
            continue;
        }
        const std::span<const double> known = adopted(cell);
        const auto [value, error] = known.size() == 2 ? Exponent{known[0], known[1]} : *next++;
        keep(cell, std::array{value, error});
        grid_.fill(cell, stride, std::isfinite(value) ? value : noExponent);
        errors_.fill(cell, stride, error);
        computed_[cell] = true;
    }
    reportWork(cells.size());
}

ValueGrid MapAnalysis::grid() const {
    const auto guard = lock();
    return grid_;
}

ValueGrid MapAnalysis::clearGrid() const {
    const auto guard = lock();
    return grid_.clearOf(errors_);
}

MapAnalysis::Tally MapAnalysis::tally() const {
    Tally tally{.range = {noExponent, noExponent}};
    const auto guard = lock();
    for (std::size_t cell = 0; cell < computed_.size(); ++cell) {
        if (const double value = grid_.values[cell]; computed_[cell] && !std::isnan(value)) {
            ++tally.drops;
            tally.chaotic += Exponent{value, errors_.values[cell]}.isClearlyPositive() ? 1 : 0;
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
    return Core::tr("{} drops: {} are chaotic, and the others regular or too short to tell in {} bounces.",
                    countText(static_cast<std::uint64_t>(found.drops)),
                    countText(static_cast<std::uint64_t>(found.chaotic)), countText(bounces_));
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
            sink({drop.x, drop.y, grid_.values[cell], errors_.values[cell]});
        }
    }
}

std::optional<Parameters> MapAnalysis::playAt(Point point) const {
    return map_->dropAt(point);
}

} // namespace bouncelab
