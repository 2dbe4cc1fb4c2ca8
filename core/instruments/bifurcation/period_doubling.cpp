#include "core/instruments/bifurcation/period_doubling.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

/// A doubling that is undone again within this share of the range may be stepped over.
constexpr double longestStride = 1.0 / 200;
constexpr int mostStrides = 1000;
// As shares of the state's scale:
constexpr double isSame = 1e-6;
constexpr double isNear = 0.15;

/// An orbit at one value of the parameter.
struct Spot {
    double value = 0;
    DrivenOrbit orbit;
};

/// One orbit over the values at which it attracts.
using Branch = std::vector<Spot>;

struct Seed {
    Spot spot;
    std::optional<std::size_t> fork; ///< The one that gave rise to it, if that is known.
};

/// Where a branch stops attracting, and how far beyond that a doubled orbit is best looked for.
struct BranchEnd {
    Spot last;
    double error = 0;
    std::vector<double> offsets;
    bool isSmooth = false; ///< Whether a multiplier was seen to pass −1.
};

struct Fork {
    Spot spot;
    double error = 0;
    double direction = 1; ///< In which the period doubles.
    std::size_t before = 0;
    std::optional<std::size_t> after; ///< Like `before`, the index of a branch.
};

class DoublingSearch {
public:
    DoublingSearch(const Scenario& scenario, const Sweep& sweep, const std::stop_token& stop)
        : model_(*scenario.model), parameters_(alone(model_, scenario.parameters)), sweep_(sweep),
          stop_(stop), range_(sweep.span()),
          resolution_(1e-12 * std::max(std::abs(sweep.from), std::abs(sweep.to))) {}

    /// Follows an orbit, and every one that doubles from it or that it has doubled from.
    void explore(const Spot& spot) {
        for (seeds_ = {{spot}}; !seeds_.empty() && !stop_.stop_requested();) {
            const Seed seed = seeds_.back();
            seeds_.pop_back();
            const std::size_t branch = branchThrough(seed);
            if (seed.fork) {
                forks_[*seed.fork].after = branch;
            }
        }
    }

    [[nodiscard]] Doublings listed() const {
        std::vector<PeriodDoubling> doublings;
        for (const Fork& fork : forks_) {
            PeriodDoubling doubling{fork.spot.value, fork.error, fork.spot.orbit.period, pointsIn(fork.spot)};
            const Fork* last = forkBefore(fork);
            if (const Fork* beforeLast = last != nullptr ? forkBefore(*last) : nullptr) {
                doubling.gapRatio =
                    (last->spot.value - beforeLast->spot.value) / (doubling.value - last->spot.value);
            }
            const Fork* first = &fork;
            while (const Fork* earlier = forkBefore(*first)) {
                first = earlier;
            }
            doubling.cascade = static_cast<std::size_t>(first - forks_.data());
            // An orbit's mirror image doubles at the same place.
            if (std::ranges::none_of(doublings, [&](const PeriodDoubling& known) {
                    return known.cyclesBefore == doubling.cyclesBefore &&
                           std::abs(known.value - doubling.value) <= 2 * (known.error + doubling.error);
                })) {
                doublings.push_back(doubling);
            }
        }
        std::ranges::sort(doublings, {}, [&](const PeriodDoubling& each) {
            return std::tuple{forks_[each.cascade].spot.value, each.cascade, each.cyclesBefore};
        });
        return {doublings, wasCutShort_};
    }

private:
    [[nodiscard]] std::optional<DriveMap> mapAt(double value) const {
        if (objection(*sweep_.parameter, value)) {
            return std::nullopt;
        }
        const Parameters parameters = parameters_.with(sweep_.parameter->key, value);
        return model_.check(parameters).empty() && model_.abilities.drivePeriod(parameters) > 0
                   ? std::make_optional<DriveMap>(model_, parameters, stop_)
                   : std::nullopt;
    }

    [[nodiscard]] std::optional<State> carried(const Spot& spot, double value) const {
        const std::string& key = sweep_.parameter->key;
        const auto start = resumedAt(model_, parameters_.with(key, spot.value), spot.orbit.state, key, value);
        return start ? std::optional(model_.start(*start)->sample(0).state) : std::nullopt;
    }

    [[nodiscard]] std::optional<DrivenOrbit> moved(const Spot& spot, double value) const {
        // A few plain periods first: the state jumps where an impact passes the start of the cycle.
        const auto map = mapAt(value);
        const auto start = map ? carried(spot, value) : std::nullopt;
        const auto guess = start ? map->after(*start, 2 * spot.orbit.period) : std::nullopt;
        return guess ? map->orbitNear(*guess, spot.orbit.period) : std::nullopt;
    }

    /// The index of the branch, which is followed to both its ends if it is new.
    std::size_t branchThrough(const Seed& seed) {
        const Spot& spot = seed.spot;
        for (std::size_t index = 0; index < branches_.size(); ++index) {
            if (holds(branches_[index], spot)) {
                return index;
            }
        }
        const std::size_t index = branches_.size();
        branches_.push_back({spot});
        const double birth = seed.fork ? forks_[*seed.fork].spot.value : spot.value;
        const double stride = seed.fork ? std::abs(spot.value - birth) : range_.length() / 1000;
        for (const double direction : {-1.0, 1.0}) {
            if (direction * (birth - spot.value) > 0) {
                branches_[index].push_back({birth, spot.orbit});
            } else if (const auto end = walk(branches_[index], direction, stride)) {
                lookBeyond(*end, direction, index);
            }
        }
        return index;
    }

    [[nodiscard]] bool holds(const Branch& branch, const Spot& spot) const {
        const auto [first, last] = std::ranges::minmax(branch, {}, &Spot::value);
        if (first.orbit.period != spot.orbit.period || spot.value < first.value || spot.value > last.value) {
            return false;
        }
        const Spot nearest =
            std::ranges::min(branch, {}, [&](const Spot& own) { return std::abs(own.value - spot.value); });
        const auto there = moved(nearest, spot.value);
        return there && mapAt(spot.value)->distance(spot.orbit.state, *there) < isSame;
    }

    /// Extends a branch from its first spot. Nothing if it lasts to the end of the range, or cannot double.
    std::optional<BranchEnd> walk(Branch& branch, double direction, double stride) {
        const double edge = direction > 0 ? range_.high : range_.low;
        const double leastStride = std::max(1e-8 * range_.length(), resolution_);
        Spot inside = branch.front();
        double quickening = 2;
        for (int strides = 0; inside.value != edge && !stop_.stop_requested(); ++strides) {
            if (strides == mostStrides) {
                wasCutShort_ = true;
                break;
            }
            stride = std::min(stride, longestStride * range_.length());
            const double value = std::clamp(inside.value + direction * stride, range_.low, range_.high);
            const auto orbit = moved(inside, value);
            if (orbit && orbit->attracts() && orbit->period < inside.orbit.period) {
                seeds_.push_back(
                    {{value, *orbit}}); // it has merged into the orbit from which it once doubled
                branch.push_back({value, inside.orbit});
                break;
            }
            // Multipliers that differ much belong to another orbit, unless the stride is tiny.
            const bool isOwn =
                orbit && orbit->period == inside.orbit.period &&
                (std::abs(orbit->trace - inside.orbit.trace) < 0.7 || stride < 100 * leastStride);
            if (isOwn && orbit->attracts()) {
                branch.push_back(inside = {value, *orbit});
                stride *= std::exchange(quickening, 2);
            } else if (isOwn && orbit->flipMargin < orbit->accuracy && stride >= 100 * leastStride) {
                auto end = flipBetween(inside, {value, *orbit});
                if (end &&
                    (end->last.value - inside.value) * (value - end->last.value) >= -resolution_ * stride) {
                    branch.push_back(end->last);
                    return end;
                }
                stride /= 3;
            } else if (inside.orbit.foldMargin < 0.02) {
                break; // it ends in a jump
            } else if (stride > leastStride) {
                stride /= 3;
                quickening = 1;
            } else {
                // Where a ball just fails to stick, a multiplier jumps, and that too can double an orbit.
                return BranchEnd{inside, stride, {1e-3 * range_.length(), 1e-5 * range_.length()}};
            }
        }
        return std::nullopt;
    }

    /// Where a multiplier passes −1, by the secant method.
    [[nodiscard]] std::optional<BranchEnd> flipBetween(Spot older, Spot newer) const {
        const auto perMarginOf = [](const Spot& a, const Spot& b) {
            return (a.value - b.value) / (a.orbit.flipMargin - b.orbit.flipMargin);
        };
        const double perMargin = std::abs(perMarginOf(older, newer));
        for (int step = 0; step < 12; ++step) {
            const double move = -newer.orbit.flipMargin * perMarginOf(older, newer);
            if (std::abs(newer.orbit.flipMargin) < newer.orbit.accuracy || std::abs(move) < resolution_) {
                // The next doubling comes at a margin of about −0.45. At −0.1 the doubled orbit attracts
                // briskly.
                return BranchEnd{newer,
                                 2 * resolution_ + 4 * perMargin * newer.orbit.accuracy,
                                 {0.1 * perMargin, 0.02 * perMargin},
                                 true};
            }
            const auto orbit = std::isfinite(move) ? moved(newer, newer.value + move) : std::nullopt;
            if (!orbit || orbit->period != newer.orbit.period) {
                break;
            }
            older = std::exchange(newer, {newer.value + move, *orbit});
        }
        return std::nullopt;
    }

    /// Whether a doubled orbit closes in on the single one as it is followed back, and so was not reached by
    /// a jump. Among orbits that stick, neighbours have any period and share their lift-off, so without the
    /// multiplier's word the two halves must be seen to close up.
    [[nodiscard]] bool grewFrom(Spot doubled, const BranchEnd& end) const {
        const double firstSplit = mapAt(doubled.value)->splitOf(doubled.orbit);
        for (int step = 0; step < 4; ++step) {
            const DriveMap map = mapAt(doubled.value).value();
            if (map.distance(end.last.orbit.state, doubled.orbit) < isNear &&
                (end.isSmooth || (step == 3 && map.splitOf(doubled.orbit) < firstSplit / 4))) {
                return true;
            }
            const double value = std::lerp(end.last.value, doubled.value, 0.25);
            const auto orbit = moved(doubled, value);
            if (!orbit || !orbit->attracts() || orbit->period != doubled.orbit.period) {
                break;
            }
            doubled = {value, *orbit};
        }
        return false;
    }

    void lookBeyond(const BranchEnd& end, double direction, std::size_t branch) {
        for (const double offset : end.offsets) {
            const double value = end.last.value + direction * offset;
            const auto map = mapAt(value);
            const auto start = map ? carried(end.last, value) : std::nullopt;
            if (const auto doubled = start ? map->doubledFrom(*start, end.last.orbit.period) : std::nullopt;
                doubled && grewFrom({value, *doubled}, end)) {
                forks_.push_back({end.last, end.error, direction, branch});
                if (doubled->period <= DriveMap::longestPeriod && range_.contains(value)) {
                    seeds_.push_back({{value, *doubled}, forks_.size() - 1});
                }
                return;
            }
        }
    }

    [[nodiscard]] const Fork* forkBefore(const Fork& fork) const {
        const auto found = std::ranges::find_if(forks_, [&](const Fork& other) {
            return other.after == fork.before && other.direction == fork.direction;
        });
        return found == forks_.end() ? nullptr : &*found;
    }

    [[nodiscard]] std::size_t pointsIn(const Spot& spot) const {
        const Parameters there = parameters_.with(sweep_.parameter->key, spot.value);
        const auto start =
            sweep_.channel.isOfSection() ? model_.abilities.resume(there, spot.orbit.state) : std::nullopt;
        if (!start) {
            return spot.orbit.period;
        }
        std::vector<Event> events;
        runTo(*model_.start(*start),
              static_cast<double>(spot.orbit.period) * model_.abilities.drivePeriod(there), &events);
        const auto section = model_.abilities.section(there);
        return std::ranges::count_if(events, [&](const Event& event) { return section->crosses(event); });
    }

    const Model& model_;
    Parameters parameters_;
    const Sweep& sweep_;
    const std::stop_token& stop_;
    Interval range_;
    double resolution_;
    bool wasCutShort_ = false;
    std::vector<Seed> seeds_;
    std::vector<Branch> branches_;
    std::vector<Fork> forks_;
};

} // namespace

Doublings findDoublings(const Scenario& scenario, const Sweep& sweep, std::span<const SweepColumn> columns,
                        const std::stop_token& stop, const std::function<void(double)>& reportShare) {
    std::vector<Spot> spots;
    double work = 0;
    for (const SweepColumn& column : columns) {
        if (column.orbit) {
            spots.push_back({column.value, *column.orbit});
            work += static_cast<double>(column.orbit->period);
        }
    }
    // A cascade is followed most quickly from its start.
    std::ranges::stable_sort(spots, {}, [](const Spot& spot) { return spot.orbit.period; });
    DoublingSearch search(scenario, sweep, stop);
    for (double done = 0; const Spot& spot : spots) {
        reportShare(done / work);
        search.explore(spot);
        done += static_cast<double>(spot.orbit.period);
    }
    return search.listed();
}

} // namespace bouncelab
