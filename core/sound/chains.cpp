#include "core/sound/chains.h"

#include "core/base/task.h"

#include <algorithm>
#include <numbers>
#include <optional>

namespace bouncelab {
namespace {

constexpr Interval flightLengths{0.012, 3}; // s; hops of 0.2 mm to 11 m
constexpr Interval restitutions{0.25, 0.995};
/// The likeness below which even a lone onset is more likely to be something else.
constexpr double poorLikeness = 0.05;

/// Follows impacts forward or backward in time, and learns the restitution and its scatter on the way.
class Follower {
public:
    /// The links are in the order in which they are to be followed.
    Follower(const Onsets& onsets, std::span<const ChainLink> links)
        : onsets_(onsets), way_(links[1].onset->time > links[0].onset->time ? 1 : -1), links_{links[0]} {
        for (const ChainLink& link : links.subspan(1)) {
            take(link);
        }
    }

    /// Goes on while that adds evidence, and returns how much. `credit` is given for each impact.
    double follow(double credit) {
        constexpr double hopeless = 4;
        double sum = 0;
        double best = 0;
        std::size_t kept = links_.size();
        while (sum > best - hopeless && way_ * logRatio_ < std::log(restitutions.high)) {
            const auto [link, evidence] = bestStep();
            if (link.onset == nullptr) {
                break;
            }
            take(link);
            sum += evidence + credit;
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
    struct Forecast {
        double gap = 0;   ///< To the impact.
        double error = 0; ///< The scale of its distribution.
        double share = 0; ///< The part of error² that comes from uneven bounces.
    };

    [[nodiscard]] Forecast forecast(int flights) const {
        Forecast next;
        for (int flight = 1; flight <= flights; ++flight) {
            next.gap += flight_ * std::exp(flight * logRatio_);
        }
        const double uneven = squares_ / freedom_ * (1 + 1 / weight_) * flights * next.gap * next.gap;
        const double variance = uneven + 6 * flights * std::pow(onsets_.timing, 2);
        return {next.gap, std::sqrt(variance), uneven / variance};
    }

    void take(const ChainLink& link) {
        const int flights = std::abs(link.bounce - links_.back().bounce);
        const double gap = std::abs(link.onset->time - links_.back().onset->time);
        if (links_.size() == 2) {
            logRatio_ = 2 * std::log(gap / flights / flight_) / (flights + lastFlights_);
            weight_ = 1;
            flight_ *= std::exp(logRatio_ * (lastFlights_ - 1) / 2);
        } else if (links_.size() > 2) {
            // Both estimates forget, since a ball bounces differently as it slows down.
            const Forecast next = forecast(flights);
            const double miss = std::min(std::pow((gap - next.gap) / next.error, 2), 9.0);
            squares_ = 0.9 * squares_ + squares_ / freedom_ * std::lerp(1.0, miss, next.share);
            freedom_ = 0.9 * freedom_ + 1;
            squares_ = std::clamp(squares_, freedom_ * 0.003 * 0.003, freedom_ * 0.04 * 0.04);
            weight_ = (1 - 0.25 * next.share) * weight_ + 1;
            logRatio_ += 2 * std::log(gap / next.gap) / (flights + 1) / weight_;
        }
        // The flight that ends here. Where the timing is coarse, the forecast knows it better.
        const double heard = gap / flights * std::exp(logRatio_ * (flights - 1) / 2);
        const double trust = links_.size() > 2 ? std::max(forecast(1).share, 0.5) : 1;
        flight_ = std::lerp(flight_ * std::exp(logRatio_ * flights), heard, trust);
        lastFlights_ = flights;
        links_.push_back(link);
    }

    /// Of the last two impacts, since one of them may have been spoilt by another sound.
    [[nodiscard]] double likenessOf(const Onset& onset, int bounce) const {
        double best = 0;
        for (const ChainLink& link : std::span(links_).last(2)) {
            const double ratio = std::exp(logRatio_ * std::abs(bounce - link.bounce));
            best = std::max(best, likeness(*link.onset, onset, ratio));
        }
        return best;
    }

    [[nodiscard]] std::pair<ChainLink, double> bestStep() const {
        constexpr int mostFlights = 4;
        constexpr double missCost = 2;
        const double now = links_.back().onset->time;
        const auto between = [&](double near, double far) {
            const auto [low, high] = std::minmax({now + way_ * near, now + way_ * far});
            return onsetsWithin(onsets_.all, {low, high});
        };
        std::pair<ChainLink, double> best{{}, -HUGE_VAL};
        for (int flights = 1; flights <= mostFlights && best.second < 1; ++flights) {
            const Forecast next = forecast(flights);
            const double flight = flight_ * std::exp(flights * logRatio_);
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
                const double evidence = std::log(density * flight * likenessOf(onset, bounce) / rivals) -
                                        missCost * (flights - 1);
                if (evidence > best.second) {
                    best = {{&onset, bounce}, evidence};
                }
            }
        }
        return best;
    }

    const Onsets& onsets_;
    int way_;
    std::vector<ChainLink> links_;
    double flight_ = 0;
    int lastFlights_ = 1;
    double logRatio_ = 0; ///< Of the next flight to the last.
    double weight_ = 0;   ///< The number of bounces on which that rests.
    // The restitution scatters by 1.5% until the impacts tell better.
    double freedom_ = 2;
    double squares_ = freedom_ * 0.015 * 0.015;
};

/// The few onsets that could best be the impact after `onset`: alike, and with little else between.
std::vector<const Onset*> successorsOf(const Onset& onset, const Onsets& onsets) {
    constexpr std::size_t most = 5;
    std::vector<std::pair<double, const Onset*>> ranked;
    double rivals = poorLikeness;
    for (const Onset& later :
         onsetsWithin(onsets.all, {onset.time + flightLengths.low, onset.time + flightLengths.high})) {
        const double alike = likeness(onset, later, 0.75);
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
        rivals += likeness(onset, other, ratio);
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
        successors.push_back(successorsOf(onset, onsets));
    }
    const auto after = [&](const Onset* onset) -> const auto& {
        return successors[static_cast<std::size_t>(onset - onsets.all.data())];
    };
    std::vector<Chain> chains;
    for (const Onset& first : onsets.all) {
        checkpoint();
        Chain best;
        for (const Onset* second : after(&first)) {
            for (const Onset* third : after(second)) {
                const double ratio = (third->time - second->time) / (second->time - first.time);
                if (!restitutions.contains(ratio)) {
                    continue;
                }
                Follower follower(onsets, std::array<ChainLink, 3>{{{&first, 0}, {second, 1}, {third, 2}}});
                double evidence = follower.follow(0);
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
    const std::ptrdiff_t from = std::clamp<std::ptrdiff_t>(count - 5, 0, 2);
    const std::ptrdiff_t to = std::min(from + std::max<std::ptrdiff_t>(count / 3, 4), count);
    std::vector<ChainLink> links(chain.links.begin() + from, chain.links.begin() + to);
    std::ranges::reverse(links);
    Follower follower(onsets, links);
    follower.follow(1);
    links.assign(follower.links().rbegin(), follower.links().rend());
    links.insert(links.end(), chain.links.begin() + to, chain.links.end());
    return {links, chain.evidence};
}

} // namespace bouncelab
