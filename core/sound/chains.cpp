#include "core/sound/chains.h"

#include "core/base/task.h"
#include "core/sound/flight_forecaster.h"

#include <algorithm>
#include <numbers>

namespace bouncelab {
namespace {

constexpr Interval flightLengths{0.008, 3}; // s; hops of 0.1 mm to 11 m
constexpr Interval restitutions{0.25, 0.995};
/// The likeness below which even a lone onset is more likely to be something else.
constexpr double poorLikeness = 0.05;
/// Among many echoes even a ball has little evidence, but its chain serves to find them.
constexpr double leastEvidence = -3;

/// Follows impacts forward or backward in time.
class Follower {
public:
    /// The links are in the order in which they are to be followed.
    Follower(const Onsets& onsets, std::span<const ChainLink> links)
        : onsets_(onsets), way_(links[1].onset->time > links[0].onset->time ? 1 : -1), links_{links[0]},
          flights_(onsets.timing) {
        for (const ChainLink& link : links.subspan(1)) {
            take(link);
        }
    }

    /// Goes on while that adds evidence, and returns how much.
    double follow() {
        constexpr double hopeless = 4;
        double sum = 0;
        double best = 0;
        std::size_t kept = links_.size();
        while (sum > best - hopeless && way_ * flights_.logRatio() < std::log(restitutions.high)) {
            const auto [link, evidence] = bestStep();
            if (link.onset == nullptr) {
                break;
            }
            take(link);
            sum += evidence;
            if (sum > best) {
                best = sum;
                kept = links_.size();
            }
        }
        links_.resize(kept);
        return best;
    }

    [[nodiscard]] const std::vector<ChainLink>& links() const { return links_; }

private:
    void take(const ChainLink& link) {
        flights_.learn(std::abs(link.onset->time - links_.back().onset->time),
                       std::abs(link.bounce - links_.back().bounce));
        links_.push_back(link);
    }

    /// Of the last two impacts, since one of them may have been spoilt by another sound.
    [[nodiscard]] double likenessOf(const Onset& onset, int bounce) const {
        double best = 0;
        for (const ChainLink& link : std::span(links_).last(2)) {
            const double ratio = std::exp(flights_.logRatio() * std::abs(bounce - link.bounce));
            best = std::max(best, likeness(*link.onset, onset, ratio));
        }
        return best;
    }

    /// Whether it closely follows a louder onset that is as much like an impact.
    [[nodiscard]] bool mayBeEcho(const Onset& onset, double flight, int bounce) const {
        return std::ranges::any_of(
            onsetsWithin(onsets_.all, {onset.time - flight / 8, onset.time}), [&](const Onset& earlier) {
                return earlier.loudness > onset.loudness + 2 && likenessOf(earlier, bounce) > 0.4;
            });
    }

    [[nodiscard]] std::pair<ChainLink, double> bestStep() const {
        constexpr int mostFlights = 4;
        // Earlier impacts are louder and so seldom missed, and a false first one would spoil the drop height.
        const double missCost = way_ > 0 ? 2 : 3;
        const double leastLikeness = way_ > 0 ? 0.02 : 0.1;
        const double now = links_.back().onset->time;
        const auto between = [&](double near, double far) {
            const auto [low, high] = std::minmax({now + way_ * near, now + way_ * far});
            return onsetsWithin(onsets_.all, {low, high});
        };
        std::pair<ChainLink, double> best{{}, -HUGE_VAL};
        for (int flights = 1; flights <= mostFlights && best.second < 1; ++flights) {
            const FlightForecaster::Forecast next = flights_.forecast(flights);
            const double flight = next.flight;
            if (!flightLengths.contains(flight) || next.error > flight / 3) {
                break;
            }
            const int bounce = links_.back().bounce + way_ * flights;
            const double reach = std::min(8 * next.error, 0.45 * flight);
            const auto near = between(next.gap - reach, next.gap + reach);
            if (near.empty()) {
                continue;
            }
            // By chance, any onset of this flight could have stood there instead.
            double rivals = poorLikeness;
            for (const Onset& onset : between(next.gap - 0.9 * flight, next.gap + reach)) {
                rivals += likenessOf(onset, bounce);
            }
            for (const Onset& onset : near) {
                const double miss = (std::abs(onset.time - now) - next.gap) / next.error;
                const double density = 0.375 * std::pow(1 + miss * miss / 4, -2.5) / next.error; // Student's
                const double alike = likenessOf(onset, bounce);
                const double evidence = std::log(density * flight * alike / rivals) -
                                        missCost * (flights - 1) + (way_ > 0 ? 0 : 2 * alike) -
                                        (mayBeEcho(onset, flight, bounce) ? 3 : 0);
                if (evidence > best.second && alike > leastLikeness) {
                    best = {{&onset, bounce}, evidence};
                }
            }
        }
        return best;
    }

    const Onsets& onsets_;
    int way_;
    std::vector<ChainLink> links_;
    FlightForecaster flights_;
};

/// The few onsets that could best be the impact after `onset`: alike, and with little else between.
std::vector<const Onset*> successorsOf(const Onset& onset, const Onsets& onsets) {
    constexpr std::size_t most = 5;
    std::vector<std::pair<double, const Onset*>> ranked;
    double rivals = poorLikeness;
    for (const Onset& later :
         onsetsWithin(onsets.all, {onset.time + flightLengths.low, onset.time + flightLengths.high})) {
        const double alike = later.isClear ? likeness(onset, later, 0.75) : 0;
        rivals += alike;
        if (alike > 0.05 * rivals) {
            ranked.emplace_back(-alike / rivals, &later);
        }
    }
    std::ranges::sort(ranked);
    std::vector<const Onset*> best(std::min(ranked.size(), most));
    std::ranges::transform(std::span(ranked).first(best.size()), best.begin(),
                           [](const auto& entry) { return entry.second; });
    return best;
}

/// Any three onsets fit some ball, so they give no evidence. This is the cost of having picked `next`.
double costOfPicking(const Onset& onset, const Onset& next, double ratio, const Onsets& onsets) {
    double rivals = poorLikeness + likeness(onset, next, ratio);
    for (const Onset& other : onsetsWithin(onsets.all, {std::lerp(onset.time, next.time, 0.1), next.time})) {
        rivals += other.isClear ? likeness(onset, other, ratio) : 0;
    }
    return std::log(rivals / likeness(onset, next, ratio));
}

} // namespace

double Chain::flight(std::size_t link) const {
    return (time(link + 1) - time(link)) / (links[link + 1].bounce - links[link].bounce);
}

double Chain::restitution(std::size_t link) const {
    const int twice = links[link].bounce + links[link + 1].bounce - links[0].bounce - links[1].bounce;
    return std::pow(flight(link) / flight(0), 2.0 / twice);
}

std::size_t Chain::earlyLinks() const {
    std::size_t count = std::min<std::size_t>(3, links.size() - 1);
    while (count + 1 < links.size() && flight(count) > std::max(flight(0) / 4, 0.04)) {
        ++count;
    }
    return count;
}

double likeness(const Onset& impact, const Onset& other, double ratio) {
    // A sound's amplitude goes with the speed, though a recorder may even it out. 6 dB off is a third as
    // good.
    const double gain = 20 / std::numbers::ln10 * std::log(ratio);
    const double spread = 1 + mismatch(impact, other, gain) / (80 + gain * gain);
    return 1 / (spread * spread * spread);
}

std::vector<Chain> chainsAmong(const Onsets& onsets) {
    std::vector<std::vector<const Onset*>> successors;
    for (const Onset& onset : onsets.all) {
        checkpoint();
        successors.push_back(onset.isClear ? successorsOf(onset, onsets) : std::vector<const Onset*>());
    }
    const auto after = [&](const Onset* onset) -> const auto& {
        return successors[static_cast<std::size_t>(onset - onsets.all.data())];
    };
    std::vector<Chain> chains;
    for (const Onset& first : onsets.all) {
        checkpoint();
        Chain best{.evidence = leastEvidence};
        for (const Onset* second : after(&first)) {
            for (const Onset* third : after(second)) {
                const double ratio = (third->time - second->time) / (second->time - first.time);
                if (!restitutions.contains(ratio)) {
                    continue;
                }
                Follower follower(onsets, std::array<ChainLink, 3>{{{&first, 0}, {second, 1}, {third, 2}}});
                double evidence = follower.follow();
                if (follower.links().size() < 4) {
                    continue;
                }
                if (evidence > best.evidence) {
                    evidence -= costOfPicking(first, *second, ratio, onsets) +
                                costOfPicking(*second, *third, ratio, onsets);
                }
                if (evidence > best.evidence) {
                    best = {follower.links(), evidence};
                }
            }
        }
        if (!best.links.empty()) {
            chains.push_back(std::move(best));
        }
    }
    std::ranges::stable_sort(chains, std::greater(), &Chain::evidence);
    return chains;
}

Chain tracedBack(const Chain& chain, const Onsets& onsets) {
    // The first two were picked freely. Far later ones tell little of the first bounces.
    const std::ptrdiff_t count = std::ssize(chain.links);
    const std::ptrdiff_t from = std::clamp<std::ptrdiff_t>(count - 4, 0, 2);
    const std::ptrdiff_t to = std::min(from + std::max<std::ptrdiff_t>(count / 3, 4), count);
    std::vector<ChainLink> links(chain.links.begin() + from, chain.links.begin() + to);
    std::ranges::reverse(links);
    Follower follower(onsets, links);
    follower.follow();
    links.assign(follower.links().rbegin(), follower.links().rend());
    links.insert(links.end(), chain.links.begin() + to, chain.links.end());
    return {links, chain.evidence};
}

} // namespace bouncelab
