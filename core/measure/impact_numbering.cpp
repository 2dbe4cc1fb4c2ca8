#include "core/measure/impact_numbering.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t missedChoices = 4; // from none to three bounces missed in a row
constexpr std::size_t strayChoices = 5;  // likewise for stray sounds between two impacts
constexpr std::size_t allChoices = missedChoices * strayChoices;
constexpr double missCost = 0.015; // a missed bounce must explain more than a flight that is 12% off
constexpr double strayCost = 0.06;

/// One way to reach a listed time from an earlier one.
struct Step {
    std::size_t from = 0;
    double flights = 0; ///< 0 if there is no such step.
    double logGap = 0;
    double toll = 0; ///< For what it takes as missed or stray.

    // For the restitution on trial.
    double cost = HUGE_VAL;       ///< Of the best chain that ends with this step.
    double logNext = 0;           ///< Of the flight that should follow.
    const Step* before = nullptr; ///< In that chain.
};

using Steps = std::vector<std::array<Step, allChoices>>;

Steps stepsBetween(Points listed) {
    Steps steps(listed.size());
    for (std::size_t to = 1; to < listed.size(); ++to) {
        // Among fewer than five times, any one could be called stray.
        for (std::size_t strays = 0; strays < std::min(to, listed.size() < 5 ? 1 : strayChoices); ++strays) {
            const std::size_t from = to - 1 - strays;
            const double marked = std::max(listed[to].y - listed[from].y - static_cast<double>(strays), 1.0);
            for (std::size_t missed = 0; missed < missedChoices; ++missed) {
                steps[to][strays * missedChoices + missed] = {
                    from, marked + static_cast<double>(missed), std::log(listed[to].x - listed[from].x),
                    missCost * static_cast<double>(missed) + strayCost * static_cast<double>(strays)};
            }
        }
    }
    return steps;
}

/// The chain in which each flight best continues the one before, by dynamic programming.
std::pair<double, Numbering> cheapestChain(Points listed, Steps& steps, double e, double tolerance) {
    const double endCost = listed.size() < 5 ? 1e6 : strayCost;
    const double logE = std::log(e);
    std::array<double, 8> logSums{};
    for (std::size_t count = 1; count < logSums.size(); ++count) {
        logSums[count] = std::log(geometricSum(e, static_cast<double>(count)));
    }
    double least = HUGE_VAL;
    const Step* last = nullptr;
    std::size_t end = 0;
    for (std::size_t to = 1; to < listed.size(); ++to) {
        for (Step& step : steps[to]) {
            if (step.flights == 0) {
                continue;
            }
            const auto count = static_cast<std::size_t>(step.flights);
            const double logFirst =
                step.logGap -
                (count < logSums.size() ? logSums[count] : std::log(geometricSum(e, step.flights)));
            step.logNext = logFirst + step.flights * logE;
            step.cost = endCost * static_cast<double>(step.from);
            step.before = nullptr;
            for (const Step& before : steps[step.from]) {
                const double miss = logFirst - before.logNext;
                if (const double cost = before.cost + miss * miss / tolerance; cost < step.cost) {
                    step.cost = cost;
                    step.before = &before;
                }
            }
            step.cost += step.toll;
            const double whole = step.cost + endCost * static_cast<double>(listed.size() - 1 - to);
            if (step.before != nullptr && whole < least) {
                least = whole;
                last = &step;
                end = to;
            }
        }
    }
    Numbering chain{e, {{0, listed[end].x}}};
    for (; last != nullptr; last = last->before) {
        chain.impacts.push_back({chain.impacts.back().x - last->flights, listed[last->from].x});
    }
    std::ranges::reverse(chain.impacts);
    chain.impacts = shifted(chain.impacts, chain.impacts.front().x - listed.front().y);
    return {least, std::move(chain)};
}

} // namespace

double geometricSum(double e, double count) {
    return std::abs(e - 1) < 1e-9 ? count : (1 - std::pow(e, count)) / (1 - e);
}

Tally::Tally(Points listed, Points impacts)
    : used(static_cast<double>(impacts.size())), strays(static_cast<double>(listed.size()) - used),
      missed(impacts.back().x + 1 - used),
      inferred(std::max(missed - (listed.back().y + 1 - static_cast<double>(listed.size())), 0.0)) {}

Numbering numberImpacts(Points listed, double tolerance) {
    Steps steps = stepsBetween(listed);
    auto best = cheapestChain(listed, steps, 1, tolerance);
    for (int percent = 99; percent >= 5; --percent) {
        if (auto other = cheapestChain(listed, steps, percent / 100.0, tolerance); other.first < best.first) {
            best = std::move(other);
        }
    }
    return best.second;
}

} // namespace bouncelab
