#include "core/run/swings.h"

#include "core/math/plane.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// A coordinate between two samples, against the share of the step.
struct HermiteCubic {
    HermiteCubic(const Sample& from, const Sample& to, std::size_t column, std::size_t rate)
        : start(from.state[column]), linear(from.state[rate] * (to.t - from.t)) {
        const double change = to.state[column] - start;
        const double last = to.state[rate] * (to.t - from.t);
        square = 3 * change - 2 * linear - last;
        cube = linear + last - 2 * change;
    }

    [[nodiscard]] double at(double s) const { return start + s * (linear + s * (square + s * cube)); }
    [[nodiscard]] double slope(double s) const { return linear + s * (2 * square + 3 * s * cube); }

    double start;
    double linear;
    double square = 0;
    double cube = 0;
};

/// The stretch of `count` turns from turn `first`.
Swing swingFrom(std::span<const Turn> turns, std::size_t first, std::size_t count) {
    const auto [lowest, highest] = std::ranges::minmax(turns.subspan(first, count), {}, &Turn::value);
    return {std::abs(turns[first + count].t - turns[first].t), (highest.value - lowest.value) / 2};
}

bool repeatsAfter(std::span<const Turn> turns, std::size_t count) {
    constexpr double agreement = 0.01;
    const std::array cycles{swingFrom(turns, 0, count), swingFrom(turns, count, count),
                            swingFrom(turns, 2 * count, count)};
    bool isAlike = true;
    for (std::size_t i = 0; i < 2 * count; ++i) {
        const double gap = std::abs(turns[i + count].t - turns[i].t);
        if (std::abs(gap - cycles[0].period) >
            agreement * cycles[0].period * 2 / static_cast<double>(count)) {
            return false;
        }
        isAlike =
            isAlike && std::abs(turns[i + count].value - turns[i].value) <= agreement * cycles[0].amplitude;
    }
    // A plain swing may also fade or grow. One that is high and low by turns has twice the period.
    const bool isMonotonic =
        (cycles[0].amplitude - cycles[1].amplitude) * (cycles[1].amplitude - cycles[2].amplitude) > 0;
    return isAlike || (count == 2 && isMonotonic);
}

} // namespace

State stateBetween(const Sample& from, const Sample& to, double t, const ModelInfo& info) {
    const double share = to.t > from.t ? (t - from.t) / (to.t - from.t) : 0;
    State state{};
    for (std::size_t column = 0; column < info.state.size(); ++column) {
        const auto rate = info.rateColumn(column);
        state[column] = rate ? HermiteCubic(from, to, column, *rate).at(share)
                             : std::lerp(from.state[column], to.state[column], share);
    }
    return state;
}

bool isThrown(const Model& model, const Sample& from, const Sample& to) {
    const Point place = model.position(to.state);
    return from.t == to.t && norm(place - model.position(from.state)) > 1e-9 * (1 + norm(place));
}

TurnFinder::TurnFinder(const Model& model, std::size_t column)
    : model_(model), column_(column), rate_(model.info.rateColumn(column).value()) {}

void TurnFinder::add(const Sample& sample) {
    const double rate = sample.state[rate_];
    if (last_ && isThrown(model_, *last_, sample)) {
        turns_.clear();
        direction_ = 0;
    } else if (last_ && rate != 0 && (direction_ == 0 || (rate > 0) != (direction_ > 0))) {
        const HermiteCubic path(*last_, sample, column_, rate_);
        Interval shares{0, last_->state[rate_] == 0 || last_->t == sample.t ? 0.0 : 1.0};
        while (shares.length() > 1e-14) {
            ((path.slope(shares.middle()) > 0) == (rate > 0) ? shares.high : shares.low) = shares.middle();
        }
        turns_.push_back({std::lerp(last_->t, sample.t, shares.low), path.at(shares.low), rate < 0});
    }
    direction_ = rate != 0 ? rate : direction_;
    last_ = sample;
}

std::optional<Swing> firstSwing(std::span<const Turn> turns) {
    constexpr std::size_t mostCrests = 8; // in one period
    if (turns.size() < 3) {
        return std::nullopt;
    }
    Swing swing = swingFrom(turns, 0, 2);
    if (swing.amplitude <= 1e-9 * std::abs(turns.front().value) || swing.period == 0) {
        return std::nullopt; // what is left is rounding error
    }
    for (std::size_t count = 2; count <= 2 * mostCrests && 3 * count < turns.size(); count += 2) {
        // The first turn may only be where the motion starts.
        for (const std::size_t first : {0, 1}) {
            if (first + 3 * count < turns.size() && repeatsAfter(turns.subspan(first), count)) {
                swing = swingFrom(turns, first, count);
                swing.isSteady = true;
                return swing;
            }
        }
    }
    return swing;
}

} // namespace bouncelab
