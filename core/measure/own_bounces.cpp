#include "core/measure/own_bounces.h"

#include "core/math/statistics.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// The weighted line for a given spread, and its χ² for each degree of freedom.
std::pair<UnevenLaw, double> lineWith(double spread, std::span<const OwnBounce> bounces, double reference,
                                      bool sloping) {
    const auto sum = [&](auto term) {
        double total = 0;
        for (const OwnBounce& bounce : bounces) {
            total += term(bounce) / (std::pow(bounce.error.value_or(1), 2) + spread * spread);
        }
        return total;
    };
    const double weight = sum([](const OwnBounce&) { return 1.0; });
    const double speed = sum([](const OwnBounce& b) { return b.speed; }) / weight;
    const double mean = sum([](const OwnBounce& b) { return b.restitution; }) / weight;
    const double leverage =
        sloping ? sum([&](const OwnBounce& b) { return std::pow(b.speed - speed, 2); }) : HUGE_VAL;
    const double slope =
        sum([&](const OwnBounce& b) { return (b.speed - speed) * b.restitution; }) / leverage;
    const double freedom = static_cast<double>(bounces.size()) - (sloping ? 2 : 1);
    const double misfit = sum(
        [&](const OwnBounce& b) { return std::pow(b.restitution - mean - slope * (b.speed - speed), 2); });
    const double widening = studentWidening(freedom);
    return {{{mean + slope * (reference - speed), slope, reference},
             widening * std::sqrt(1 / weight + std::pow(reference - speed, 2) / leverage),
             widening / std::sqrt(leverage),
             spread,
             freedom},
            misfit / freedom};
}

} // namespace

double RestitutionLaw::at(double speed) const {
    double beyond = speed - reference;
    if (bend != 0) {
        const double logRatio = std::log(speed / reference);
        beyond = reference * (bend == 1 ? logRatio : std::expm1((1 - bend) * logRatio) / (1 - bend));
    }
    return std::clamp(restitution + slope * beyond, 0.0, std::max(restitution, 1.0));
}

UnevenLaw lawThrough(std::span<const OwnBounce> bounces, double reference, bool sloping) {
    // The spread is the one that brings χ² down to its degrees of freedom (Paule and Mandel's estimate).
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = (low + high) / 2;
        (lineWith(middle, bounces, reference, sloping).second > 1 ? low : high) = middle;
    }
    return lineWith(high, bounces, reference, sloping).first;
}

} // namespace bouncelab
