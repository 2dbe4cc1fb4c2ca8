#include "core/instruments/bifurcation/drive_map.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr int mostIterations = 12;
// As shares of the state's scale:
constexpr double converged = 1e-9;
constexpr double repeats = 1e-7;
constexpr double nearlyRepeats = 0.02;
constexpr double longestStep = 0.3;
/// Down to this flip margin a motion leaves an orbit slowly, and for the doubled one.
constexpr double lingering = -0.3;

constexpr double never = std::numeric_limits<double>::infinity();

// With a greatest size, Eigen leaves out its kernels for large matrices, which take long to compile.
constexpr int mostColumns = std::tuple_size_v<State>;
using StateMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, mostColumns, mostColumns>;
using StateVector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, mostColumns, 1>;

void readMultipliers(const StateMatrix& jacobian, DrivenOrbit& orbit) {
    orbit.trace = jacobian.trace();
    const Eigen::EigenSolver<StateMatrix> solver(jacobian, false);
    for (const std::complex<double> multiplier : solver.eigenvalues()) {
        orbit.largest = std::max(orbit.largest, std::abs(multiplier));
        if (multiplier.imag() == 0) {
            orbit.flipMargin = std::min(orbit.flipMargin, 1 + multiplier.real());
            orbit.foldMargin = std::min(orbit.foldMargin, 1 - multiplier.real());
        }
    }
}

} // namespace

DriveMap::DriveMap(const Model& model, Parameters parameters, std::stop_token stop)
    : model_(model), parameters_(std::move(parameters)), stop_(std::move(stop)),
      cycle_(model.abilities.drivePeriod(parameters_)),
      hasTangents_(model.abilities.tangentFlow(parameters_, 0, {1}) != nullptr) {}

std::vector<State> DriveMap::strobes(const State& state, std::size_t cycles) const {
    const auto start = model_.abilities.resume(parameters_, state);
    std::vector<State> states{state};
    const auto keep = [&](const Sample& sample) { states.push_back(sample.state); };
    return start && followPeriods(*model_.start(*start), cycle_, cycles, stop_, keep) == Ending::Complete
               ? states
               : std::vector<State>();
}

std::optional<State> DriveMap::after(const State& state, std::size_t cycles) const {
    const std::vector<State> states = strobes(state, cycles);
    return states.empty() ? std::nullopt : std::optional(states.back());
}

std::optional<State> DriveMap::derivative(const State& state, std::size_t cycles, std::size_t column,
                                          const StateScale& scale) const {
    State change{};
    if (!hasTangents_) {
        const double step = 1e-6 * scale.ofColumn(column);
        State above = state;
        State below = state;
        above[column] += step;
        below[column] -= step;
        const auto high = after(above, cycles);
        const auto low = after(below, cycles);
        if (!high || !low) {
            return std::nullopt;
        }
        std::ranges::transform(*high, *low, change.begin(),
                               [&](double a, double b) { return (a - b) / (2 * step); });
        return change;
    }
    const auto start = model_.abilities.resume(parameters_, state);
    const auto length = static_cast<double>(cycles);
    change[column] = 1;
    const auto flow = start ? model_.abilities.tangentFlow(*start, 0, change) : nullptr;
    if (!flow || Effort(stop_, length).advance(*flow, length * cycle_) != Ending::Complete) {
        return std::nullopt;
    }
    const Deviation deviation = flow->deviation();
    std::ranges::transform(deviation.direction, change.begin(),
                           [&](double part) { return part * std::exp(deviation.logScale); });
    return change;
}

std::optional<DrivenOrbit> DriveMap::orbitNear(State guess, std::size_t period) const {
    const StateScale scale = scaleOf(guess);
    double lastStep = never;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const std::vector<State> states = strobes(guess, period);
        if (states.empty()) {
            return std::nullopt;
        }
        // A column that symmetry holds at 0 stays so, however unstable that is.
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < guess.size(); ++column) {
            if (guess[column] != 0 || states.back()[column] != 0) {
                columns.push_back(column);
            }
        }
        const auto size = std::ssize(columns);
        const State miss = scale.difference(states.back(), guess);
        StateMatrix jacobian(size, size);
        StateVector residual(size);
        for (Eigen::Index j = 0; j < size; ++j) {
            const auto change = derivative(guess, period, columns[j], scale);
            if (!change) {
                return std::nullopt;
            }
            residual[j] = miss[columns[j]];
            for (Eigen::Index i = 0; i < size; ++i) {
                jacobian(i, j) =
                    (*change)[columns[i]] * scale.ofColumn(columns[j]) / scale.ofColumn(columns[i]);
            }
        }
        if (size == 0 || !jacobian.allFinite()) {
            return std::nullopt;
        }
        if (lastStep < converged) {
            for (std::size_t part = 1; part < period; ++part) {
                if (period % part == 0 && scale.distance(states[part], guess) < repeats) {
                    return orbitNear(guess, part);
                }
            }
            DrivenOrbit orbit{.state = guess,
                              .period = period,
                              .accuracy = hasTangents_ ? 1e-9 : 1e-6,
                              .isWhole = hasTangents_ && columns.size() == model_.info.state.size()};
            readMultipliers(jacobian, orbit);
            return orbit;
        }
        const StateVector step =
            (StateMatrix::Identity(size, size) - jacobian).partialPivLu().solve(residual);
        lastStep = step.lpNorm<Eigen::Infinity>();
        if (!step.allFinite() || lastStep > longestStep) {
            return std::nullopt;
        }
        for (Eigen::Index i = 0; i < size; ++i) {
            guess[columns[i]] += step[i] * scale.ofColumn(columns[i]);
        }
    }
    return std::nullopt;
}

std::optional<DrivenOrbit> DriveMap::attractorOf(const State& state) const {
    constexpr std::size_t compared = 4;
    const std::vector<State> states = strobes(state, longestPeriod + compared);
    const StateScale scale(model_.info, states, cycle_);
    double best = 2 * nearlyRepeats;
    for (std::size_t period = 1, tried = 0; period <= longestPeriod && !states.empty(); ++period) {
        double mismatch = 0;
        for (std::size_t i = states.size() - compared; i < states.size(); ++i) {
            mismatch = std::max(mismatch, scale.distance(states[i], states[i - period]));
        }
        if (!(mismatch < best / 2)) {
            continue;
        }
        // Just short of a doubling, a motion alternates for a long time before it settles.
        for (const std::size_t candidate : {period % 2 == 0 ? period / 2 : 0, period}) {
            const auto orbit = candidate > tried ? orbitNear(states.back(), candidate) : std::nullopt;
            if (orbit && orbit->attracts()) {
                return orbit;
            }
            if (orbit && orbit->flipMargin < 0 && orbit->flipMargin > lingering) {
                const auto doubled = doubledFrom(states.back(), orbit->period);
                return doubled || orbit->flipMargin < lingering / 10 ? doubled : orbit;
            }
        }
        best = mismatch;
        tried = period;
    }
    return std::nullopt;
}

double DriveMap::distance(const State& state, const DrivenOrbit& orbit) const {
    const StateScale scale = scaleOf(orbit.state);
    double least = never;
    for (const State& own : strobes(orbit.state, orbit.period - 1)) {
        least = std::min(least, scale.distance(own, state));
    }
    return least;
}

std::optional<DrivenOrbit> DriveMap::doubledFrom(State state, std::size_t period) const {
    // More than rounding, with the same symmetry.
    const std::size_t column = model_.info.velocityColumn;
    state[column] += 1e-6 * scaleOf(state).ofColumn(column);
    std::optional<State> later = state;
    for (int round = 0; round < 5 && later; ++round) {
        later = after(*later, 60 * period);
        if (const auto orbit = later ? orbitNear(*later, 2 * period) : std::nullopt;
            orbit && orbit->attracts()) {
            return orbit->period == 2 * period ? orbit : std::nullopt;
        }
    }
    return std::nullopt;
}

double DriveMap::splitOf(const DrivenOrbit& doubled) const {
    const std::vector<State> states = strobes(doubled.state, doubled.period - 1);
    const StateScale scale(model_.info, states, cycle_);
    double split = states.empty() ? never : 0;
    for (std::size_t i = 0; i < states.size() / 2; ++i) {
        split = std::max(split, scale.distance(states[i], states[i + states.size() / 2]));
    }
    return split;
}

} // namespace bouncelab
