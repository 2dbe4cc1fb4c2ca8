#include "core/instruments/outcomes/outcome_map.h"

#include "core/base/errors.h"
#include "core/instruments/common/growth.h"
#include "core/instruments/common/response.h"
#include "core/instruments/common/sharing.h"
#include "core/scenario/view_keys.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace bouncelab {
namespace {

Outcome chosenOutcome(const Scenario& scenario) {
    const std::vector<Outcome> offered = outcomesOf(scenario);
    std::vector<Quantity> quantities;
    std::ranges::transform(offered, std::back_inserter(quantities),
                           [](Outcome one) { return quantityOf(one); });
    return offered[chosenQuantity(scenario.analysis, keys::outcomes::colour, quantities)];
}

/// Of the coarsest grid with enough cells to find the attractors, even where few runs have time to settle.
std::size_t surveyStride(std::size_t side) {
    constexpr std::size_t fewestAcross = 32;
    return std::clamp<std::size_t>(std::bit_floor(side / fewestAcross), 1, ValueGrid::coarsestStride);
}

} // namespace

OutcomeMap::OutcomeMap(const Scenario& scenario)
    : Analysis(outcomesInstrument(), scenario),
      axes_{outcomeAxes()[0].of(scenario), outcomeAxes()[1].of(scenario)}, outcome_(chosenOutcome(scenario)),
      cycles_(settings().count(keys::outcomes::cycles)),
      stage_(model().stage(scenario.parameters, scenario.duration())),
      grid_(zoomOf(scenario.view, instrument().name).value_or(Box{axes_[0].span(), axes_[1].span()}),
            settings().count(keys::outcomes::size)),
      errors_(grid_), hasRun_(grid_.values.size()) {
    if (scenario.parameters.ownerOf(axes_[0].key()) == scenario.parameters.ownerOf(axes_[1].key())) {
        throw InputError(
            Core::tr("Both axes of the map set \"{}\". Choose another parameter for one of them.",
                     scenario.parameters.ownerOf(axes_[0].key())));
    }
    std::vector<State> starts{model().start(alone(model(), scenario.parameters))->sample(0).state};
    isDriven_ = model().abilities.drivePeriod(scenario.parameters) > 0;
    for (const double x : {axes_[0].from, axes_[0].to}) {
        for (const double y : {axes_[1].from, axes_[1].to}) {
            if (const std::optional<Parameters> corner = startAt({x, y})) {
                starts.push_back(model().start(*corner)->sample(0).state);
                isDriven_ = isDriven_ || model().abilities.drivePeriod(*corner) > 0;
            }
        }
    }
    const auto isStart = [&](const Varied& axis) {
        for (std::size_t column = 0; column < model().info.state.size(); ++column) {
            if (startKeyOf(scenario, column) == axis.key()) {
                return true;
            }
        }
        return false;
    };
    if (outcome_ == Outcome::Attractor && std::ranges::all_of(axes_, isStart)) {
        attractors_.emplace(model(), alone(model(), scenario.parameters), starts);
    }
    expectWork(grid_.values.size());
}

std::optional<Parameters> OutcomeMap::startAt(Point point) const {
    return aloneAt(scenario(), {{&axes_.front(), point.x}, {&axes_.back(), point.y}});
}

void OutcomeMap::compute(const std::stop_token& stop) {
    const std::size_t together = batchSizeFor(scenario(), axes_, grid_.values.size());
    grid_.sharpen(
        together > 1 ? itemsFor(together) : 1, stop,
        [&](std::span<const std::size_t> cells, std::size_t stride) { computeCells(cells, stride, stop); },
        [&](std::size_t stride) { addUnknownAttractors(stride, stop); });
}

std::vector<OutcomeMap::Cell> OutcomeMap::cellsAt(std::span<const std::size_t> indices, bool isCommon,
                                                  const std::stop_token& stop) const {
    std::vector<Cell> cells(indices.size());
    std::vector<Cell*> waiting;
    std::vector<Parameters> starts;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (const std::span<const double> known = adopted(indices[i]); known.size() == 3) {
            cells[i] = {known[0] != 0, known[1], known[2]};
        } else if (std::optional<Parameters> start =
                       isOwn(indices[i]) || isCommon ? startAt(grid_.centreOf(indices[i])) : std::nullopt) {
            waiting.push_back(&cells[i]);
            starts.push_back(std::move(*start));
        }
    }
    for (std::size_t i = 0; Cell & cell : run(starts, stop)) {
        *waiting[i++] = std::move(cell);
    }
    return cells;
}

void OutcomeMap::computeCells(std::span<const std::size_t> indices, std::size_t stride,
                              const std::stop_token& stop) {
    // Every part makes the survey for itself. Only the whole can number attractors that it missed.
    const bool isCommon = attractors_ && stride >= surveyStride(grid_.side);
    std::vector<Cell> cells = cellsAt(indices, isCommon, stop);
    for (std::size_t i = 0; i < indices.size() && !stop.stop_requested(); ++i) {
        const std::size_t index = indices[i];
        Cell& cell = cells[i];
        if (isOwn(index) && !isCommon && !cell.unknown) {
            keep(index, std::array{cell.hasRun ? 1.0 : 0.0, cell.value, cell.error});
        }
        const auto guard = lock();
        if (cell.unknown && (isCommon || !isPart())) {
            unknown_.emplace(index, std::move(*cell.unknown));
            continue;
        }
        grid_.fill(index, stride, cell.value);
        errors_.fill(index, stride, cell.error);
        hasRun_[index] = cell.hasRun;
        reportWork(1);
    }
}

void OutcomeMap::addUnknownAttractors(std::size_t stride, const std::stop_token& stop) {
    for (auto& [index, attractor] : std::exchange(unknown_, {})) {
        // A run may end early only near an attractor that every part knows.
        const std::optional<std::size_t> number =
            attractors_->add(std::move(attractor), stride >= surveyStride(grid_.side) ? cycles_ : 0, stop);
        if (stop.stop_requested()) {
            return;
        }
        const auto guard = lock();
        if (shown_.size() < attractors_->all().size()) {
            shown_ = attractors_->all();
        }
        grid_.fill(index, stride, number ? static_cast<double>(*number + 1) : another);
        hasRun_[index] = true;
        reportWork(1);
    }
}

std::vector<OutcomeMap::Cell> OutcomeMap::run(std::span<const Parameters> starts,
                                              const std::stop_token& stop) const {
    std::vector<Cell> cells;
    cells.reserve(starts.size());
    if (outcome_ == Outcome::Exponent) {
        for (const Growth& growth : growthsFrom(model(), starts, cycles_, 64, stop)) {
            const Exponent& exponent = growth.isChaoticInFlightOnly() ? growth.inFlight : growth.overall;
            cells.push_back(growth.flights.hasLeft ? Cell{true} : Cell{true, exponent.value, exponent.error});
        }
        return cells;
    }
    if (outcome_ == Outcome::Period && !isDriven_) {
        for (const Measured& swing :
             measureResponses(model(), starts, Response::Period, model().info.heightColumn, cycles_, stop)) {
            cells.push_back({true, swing.isSteady ? swing.value : NAN});
        }
        return cells;
    }
    std::vector<std::unique_ptr<Simulation>> bodies(starts.size());
    std::ranges::transform(starts, bodies.begin(), model().start);
    if (outcome_ == Outcome::Exit || outcome_ == Outcome::EscapeTime) {
        const auto length = static_cast<double>(cycles_);
        std::vector<Goal> goals(starts.size());
        std::ranges::transform(bodies, starts, goals.begin(), [&](const auto& body, const Parameters& start) {
            return Goal{body.get(), length * cycleOf(model(), start)};
        });
        headFor(model(), goals, length, stop);
        std::ranges::transform(goals, std::back_inserter(cells), [&](Goal goal) { return left(goal, stop); });
        return cells;
    }
    std::vector<Unsettled> runs(starts.size());
    std::ranges::transform(bodies, starts, runs.begin(), [](const auto& body, const Parameters& start) {
        return Unsettled{body.get(), &start};
    });
    const auto nearOne = [this](const State& state) {
        return attractors_ ? attractors_->near(state) : std::nullopt;
    };
    for (Settling& result : settle(model(), runs, cycles_, Attractors::tolerance, stop, nearOne)) {
        cells.push_back(settled(runs[cells.size()], std::move(result), stop));
    }
    return cells;
}

OutcomeMap::Cell OutcomeMap::settled(Unsettled start, Settling result, const std::stop_token& stop) const {
    Simulation* body = start.run;
    const std::optional<Census> census = body->census();
    if (result.ending == Ending::Stopped || (census && census->inside == 0)) {
        return {true, hasKinds() ? escaped : NAN};
    }
    if (result.foreseen) {
        return {true, static_cast<double>(*result.foreseen + 1)};
    }
    if (result.orbit.empty()) {
        return {true, hasKinds() ? undecided : NAN};
    }
    if (outcome_ == Outcome::Period) {
        return {true, static_cast<double>(result.orbit.size())};
    }
    if (const auto known = attractors_ ? attractors_->find(result.orbit) : std::nullopt) {
        return {true, static_cast<double>(*known + 1)};
    }
    if (attractors_ && attractors_->all().size() == Attractors::most) {
        return {true, another};
    }
    Attractor reached = attractorReached(*body, model(), *start.parameters, std::move(result.orbit), stop);
    return attractors_ ? Cell{.unknown = std::move(reached)} : Cell{true, reached.centre.y};
}

OutcomeMap::Cell OutcomeMap::left(Goal goal, const std::stop_token& stop) const {
    Simulation* body = goal.run;
    std::optional<Event> exit;
    const Ending ending =
        Effort(stop, static_cast<double>(cycles_)).advance(*body, goal.t, [&](const Event& event) {
            exit = model().info.eventKinds[event.kind] == "exit" ? std::optional(event) : std::nullopt;
            return !exit;
        });
    const std::optional<Census> census = body->census();
    if (outcome_ == Outcome::EscapeTime) { // a softening spring stops the run when it has lost the ball
        return {true, exit ? exit->after.t : ending == Ending::Stopped && !census ? body->time() : NAN};
    }
    if (exit && exit->piece) {
        return {true, static_cast<double>(*exit->piece)};
    }
    return {true, !hasKinds() ? NAN : census && census->escaped > 0 ? escaped : undecided};
}

bool OutcomeMap::hasKinds() const {
    return attractors_ || (outcome_ == Outcome::Period && isDriven_) ||
           (outcome_ == Outcome::Exit && stage_->exits().size() <= Attractors::most);
}

Quantity OutcomeMap::quantity() const {
    if (outcome_ == Outcome::Attractor && !attractors_) {
        return {"mean_height", Core::phrase("Mean height of the attractor"), "m"};
    }
    if (outcome_ == Outcome::Period && isDriven_) {
        return {"cycles", Core::phrase("Period in cycles"), ""};
    }
    return quantityOf(outcome_);
}

ValueGrid OutcomeMap::grid() const {
    const auto guard = lock();
    ValueGrid shown = grid_.clearOf(errors_);
    std::ranges::replace(shown.values, -HUGE_VAL, NAN); // lasting contact leaves no exponent to draw
    return shown;
}

std::optional<Parameters> OutcomeMap::playAt(Point point) const {
    // The run that gave the colour, since at a fractal border its neighbour may end otherwise.
    const auto side = static_cast<double>(grid_.side);
    const double column = std::floor((point.x - grid_.region.x.low) / grid_.region.x.length() * side);
    const double row = std::floor((point.y - grid_.region.y.low) / grid_.region.y.length() * side);
    if (std::min(column, row) < 0 || std::max(column, row) >= side) {
        return std::nullopt;
    }
    return startAt(grid_.centreOf(static_cast<std::size_t>(row * side + column)));
}

} // namespace bouncelab
