#include "core/instruments/outcomes/attractors.h"

#include "core/math/plane.h"

#include <algorithm>

namespace bouncelab {
namespace {

// As shares of the size of the motions.
constexpr double sameOrbitWithin = 1e-4;
constexpr double nearWithin = 0.01;

} // namespace

Attractor attractorReached(Simulation& simulation, const Model& model, const Parameters& parameters,
                           std::vector<State> orbit, const std::stop_token& stop) {
    constexpr std::size_t each = 64;
    Attractor attractor{.orbit = std::move(orbit), .isRest = model.abilities.drivePeriod(parameters) == 0};
    const std::size_t count = each * attractor.orbit.size();
    followPeriods(simulation, lookingTime(model, parameters) / each, count, stop, [&](const Sample& sample) {
        attractor.centre = attractor.centre + model.position(sample.state) / static_cast<double>(count);
    });
    return attractor;
}

Attractors::Attractors(const Model& model, Parameters parameters, std::span<const State> starts)
    : model_(model), parameters_(std::move(parameters)),
      scale_(model.info, starts, cycleOf(model, parameters_)) {}

bool Attractors::passes(const Attractor& attractor, const State& state, double within) const {
    return std::ranges::any_of(attractor.orbit,
                               [&](const State& own) { return scale_.distance(own, state) < within; });
}

std::optional<std::size_t> Attractors::find(const std::vector<State>& orbit) const {
    const auto found = std::ranges::find_if(known_, [&](const Attractor& attractor) {
        return attractor.orbit.size() == orbit.size() && passes(attractor, orbit.front(), sameOrbitWithin);
    });
    return found == known_.end() ? std::nullopt
                                 : std::optional(static_cast<std::size_t>(found - known_.begin()));
}

std::optional<std::size_t> Attractors::near(const State& state) const {
    const auto found = std::ranges::find_if(known_, [&](const Attractor& attractor) {
        return attractor.hasNeighbourhood && passes(attractor, state, nearWithin);
    });
    return found == known_.end() ? std::nullopt
                                 : std::optional(static_cast<std::size_t>(found - known_.begin()));
}

std::optional<std::size_t> Attractors::add(Attractor attractor, std::size_t looks,
                                           const std::stop_token& stop) {
    if (const auto index = find(attractor.orbit); index || known_.size() == most) {
        return index;
    }
    known_.push_back(std::move(attractor));
    // The corners of a box of twice the size that counts as near, around each of its states.
    const std::size_t columns = model_.info.state.size();
    bool attracts = true;
    for (const State& centre : known_.back().orbit) {
        for (std::size_t corner = 0; attracts && corner < std::size_t{1} << columns; ++corner) {
            State state = centre;
            for (std::size_t column = 0; column < columns; ++column) {
                state[column] +=
                    ((corner >> column) % 2 == 0 ? -2 : 2) * nearWithin * scale_.ofColumn(column);
            }
            const std::optional<Parameters> start = model_.abilities.resume(parameters_, state);
            const std::vector<State> orbit =
                start ? settle(model_, std::array{Unsettled{model_.start(*start).get(), &*start}}, looks,
                               tolerance, stop)
                            .front()
                            .orbit
                      : std::vector<State>();
            attracts = !orbit.empty() && find(orbit) == known_.size() - 1;
        }
    }
    known_.back().hasNeighbourhood = attracts;
    return known_.size() - 1;
}

} // namespace bouncelab
