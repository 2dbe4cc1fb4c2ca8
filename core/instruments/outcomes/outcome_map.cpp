#include "core/instruments/outcomes/outcome_map.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/instruments/common/growth.h"
#include "core/instruments/common/response.h"
#include "core/scenario/view_keys.h"

#include <fmt/format.h>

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

/// To the digit that tells places in a scene of this size apart.
std::string placeText(double metres, double size) {
    const double grain = std::pow(10.0, std::floor(std::log10(size)) - 2);
    std::string text = roundedText(std::round(metres / grain) * grain + 0.0, 6);
    return text.starts_with('-') ? "−" + text.substr(1) : text;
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
    constexpr std::size_t batch = 16;
    grid_.sharpen(
        batch, stop,
        [&](std::span<const std::size_t> cells, std::size_t stride) { computeCells(cells, stride, stop); },
        [&](std::size_t stride) { addUnknownAttractors(stride, stop); });
}

OutcomeMap::Cell OutcomeMap::cellAt(std::size_t index, const std::stop_token& stop) const {
    if (const std::span<const double> known = adopted(index); known.size() == 3) {
        return {known[0] != 0, known[1], known[2]};
    }
    const std::optional<Parameters> start = startAt(grid_.centreOf(index));
    return start ? run(*start, stop) : Cell();
}

void OutcomeMap::computeCells(std::span<const std::size_t> cells, std::size_t stride,
                              const std::stop_token& stop) {
    for (const std::size_t index : cells) {
        // Every part makes the survey for itself. Only the whole can number attractors that it missed.
        const bool isCommon = attractors_ && stride >= surveyStride(grid_.side);
        Cell cell = isOwn(index) || isCommon ? cellAt(index, stop) : Cell();
        if (stop.stop_requested()) {
            return;
        }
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

OutcomeMap::Cell OutcomeMap::run(const Parameters& start, const std::stop_token& stop) const {
    if (outcome_ == Outcome::Exit || outcome_ == Outcome::EscapeTime) {
        return left(start, stop);
    }
    if (outcome_ == Outcome::Exponent) {
        const Growth growth = growthFrom(model(), start, cycles_, 64, stop);
        const Exponent& exponent = growth.isChaoticInFlightOnly() ? growth.inFlight : growth.overall;
        return growth.flights.hasLeft ? Cell{true} : Cell{true, exponent.value, exponent.error};
    }
    if (outcome_ == Outcome::Period && !isDriven_) {
        const Measured swing =
            measureResponse(model(), start, Response::Period, model().info.heightColumn, cycles_, stop);
        return {true, swing.isSteady ? swing.value : NAN};
    }
    return settled(start, stop);
}

OutcomeMap::Cell OutcomeMap::settled(const Parameters& start, const std::stop_token& stop) const {
    const auto body = model().start(start);
    std::optional<std::size_t> near;
    Settling result =
        settle(*body, model(), start, cycles_, Attractors::tolerance, stop, [&](const State& state) {
            near = attractors_ ? attractors_->near(state) : std::nullopt;
            return near.has_value();
        });
    const std::optional<Census> census = body->census();
    if (result.ending == Ending::Stopped || (census && census->inside == 0)) {
        return {true, hasKinds() ? escaped : NAN};
    }
    if (near) {
        return {true, static_cast<double>(*near + 1)};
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
    Attractor reached = attractorReached(*body, model(), start, std::move(result.orbit), stop);
    return attractors_ ? Cell{.unknown = std::move(reached)} : Cell{true, reached.centre.y};
}

OutcomeMap::Cell OutcomeMap::left(const Parameters& start, const std::stop_token& stop) const {
    const auto body = model().start(start);
    const auto length = static_cast<double>(cycles_);
    std::optional<Event> exit;
    const Ending ending =
        Effort(stop, length).advance(*body, length * cycleOf(model(), start), [&](const Event& event) {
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

std::vector<OutcomeMap::Kind> OutcomeMap::possibleKinds() const {
    std::vector<Kind> all;
    const auto add = [&](double value, std::string name) {
        all.push_back({{value, value}, std::move(name)});
    };
    const double size = stage_->bounds().y.length();
    for (const Attractor& attractor : shown_) {
        const std::string height = placeText(attractor.centre.y, size);
        const std::string place = model().info.sidewaysColumn
                                      ? fmt::format("({}; {})", placeText(attractor.centre.x, size), height)
                                      : height;
        add(static_cast<double>(all.size() + 1),
            attractor.isRest ? Core::tr("Rest at {} m", place)
                             : Core::tr("{}-cycle at {} m", attractor.orbit.size(), place));
    }
    if (outcome_ == Outcome::Period) {
        for (const int period : {1, 2, 3, 4}) {
            add(period, Core::tr("Period {}", period));
        }
        all.push_back({{5, 8}, Core::tr("5 to 8")});
        all.push_back({{9, Settling::longestPeriod}, Core::tr("9 to {}", Settling::longestPeriod)});
    }
    for (const ExitPlace& exit : outcome_ == Outcome::Exit ? stage_->exits() : std::span<const ExitPlace>()) {
        add(static_cast<double>(exit.piece), exit.name.empty() ? Core::tr("Exit {}", exit.piece) : exit.name);
    }
    add(escaped, Core::tr("Escaped"));
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index].colour = index;
    }
    add(another, Core::tr("Another attractor"));
    add(undecided, outcome_ == Outcome::Exit ? Core::tr("Still inside") : Core::tr("Does not repeat"));
    return all;
}

std::vector<OutcomeMap::Kind> OutcomeMap::kinds() const {
    if (!hasKinds()) {
        return {};
    }
    const auto guard = lock();
    std::vector<Kind> all = possibleKinds();
    double runs = 0;
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        if (hasRun_[cell]) {
            ++runs;
            for (Kind& kind : all) {
                kind.share += kind.values.contains(grid_.values[cell]) ? 1 : 0;
            }
        }
    }
    std::erase_if(all, [](const Kind& kind) { return kind.share == 0; });
    for (Kind& kind : all) {
        kind.share /= runs;
    }
    return all;
}

OutcomeMap::Tally OutcomeMap::tally() const {
    Tally tally;
    const auto guard = lock();
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        tally.runs += hasRun_[cell] ? 1 : 0;
        if (const double value = grid_.values[cell]; hasRun_[cell] && std::isfinite(value)) {
            ++tally.valued;
            tally.chaotic += Exponent{value, errors_.values[cell]}.isClearlyPositive() ? 1 : 0;
            tally.range = {std::fmin(tally.range.low, value), std::fmax(tally.range.high, value)};
        }
    }
    return tally;
}

std::string OutcomeMap::finding() const {
    const Tally found = tally();
    if (found.runs == 0) {
        return progress() < 1 ? "" : Core::tr("No value in this region fits the other parameters.");
    }
    if (hasKinds()) {
        std::vector<std::string> shares;
        for (const Kind& kind : kinds()) {
            shares.push_back(fmt::format("{}: {}%", kind.name, roundedText(100 * kind.share, 3)));
        }
        return Core::tr("{:.0f} runs of up to {} cycles. {}.", found.runs, cycles_, fmt::join(shares, "; "));
    }
    if (outcome_ == Outcome::Exponent) {
        return Core::tr("{:.0f} runs: {:.0f} are chaotic, and the others regular or too short to tell in {} "
                        "cycles.",
                        found.runs, found.chaotic, cycles_) +
               (found.valued < found.runs ? Core::tr(" {:.0f} are blank, since the ball sticks or leaves.",
                                                     found.runs - found.valued)
                                          : "");
    }
    return found.valued == found.runs
               ? Core::tr("{:.0f} runs.", found.runs)
               : Core::tr("{:.0f} runs: {:.0f} are blank, since they give no such value within {} cycles.",
                          found.runs, found.runs - found.valued, cycles_);
}

Summary OutcomeMap::summary() const {
    const Tally found = tally();
    const auto [x, y] = grid_.region;
    Summary summary{{"x", axes_[0].key()},
                    {"y", axes_[1].key()},
                    {"region", std::vector{x.low, x.high, y.low, y.high}},
                    {"colour", quantityOf(outcome_).key},
                    {"size", static_cast<double>(grid_.side)},
                    {"runs", found.runs}};
    if (!hasKinds()) {
        summary.insert(summary.end(), {{"least", found.range.low}, {"greatest", found.range.high}});
        if (outcome_ == Outcome::Exponent) {
            summary.emplace_back("chaotic_runs", found.chaotic);
        }
        return summary;
    }
    std::vector<double> values;
    std::vector<double> shares;
    for (const Kind& kind : kinds()) {
        values.push_back(kind.values.low);
        shares.push_back(kind.share);
    }
    summary.insert(summary.end(), {{"kinds", values}, {"shares", shares}});
    if (attractors_) {
        std::vector<double> periods;
        std::vector<double> heights;
        const auto guard = lock();
        for (const Attractor& attractor : shown_) {
            periods.push_back(attractor.isRest ? 0 : static_cast<double>(attractor.orbit.size()));
            heights.push_back(attractor.centre.y);
        }
        summary.insert(summary.end(), {{"attractor_cycles", periods}, {"attractor_heights", heights}});
    }
    return summary;
}

std::vector<std::string> OutcomeMap::columns() const {
    const std::string key = quantity().key;
    std::vector<std::string> all{axes_[0].key(), axes_[1].key()};
    all.push_back(std::ranges::count(all, key) > 0 ? "measured_" + key : key);
    if (outcome_ == Outcome::Exponent) {
        all.emplace_back("error");
    }
    return all;
}

void OutcomeMap::writeRows(const RowSink& sink) const {
    const auto guard = lock();
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        const auto [x, y] = grid_.centreOf(cell);
        if (hasRun_[cell] && outcome_ == Outcome::Exponent) {
            sink({x, y, grid_.values[cell], errors_.values[cell]});
        } else if (hasRun_[cell]) {
            sink({x, y, grid_.values[cell]});
        }
    }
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
