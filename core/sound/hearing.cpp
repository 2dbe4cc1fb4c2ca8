#include "core/sound/hearing.h"

#include "core/base/translation.h"
#include "core/sound/chains.h"

#include <algorithm>
#include <optional>

namespace bouncelab {
namespace {

// Of a chain's evidence, beyond what the best of so many tries has by chance.
constexpr double leastLead = 1;
constexpr double clearLead = 7;

constexpr double closeLikeness = 0.5;
constexpr double latestEcho = 0.25; // s

/// The links whose flights are long enough to tell echoes and other sounds from impacts.
std::size_t earlyLinks(const Chain& chain) {
    std::size_t count = 3;
    while (count + 1 < chain.links.size() && chain.flight(count) > std::max(chain.flight(0) / 4, 0.04)) {
        ++count;
    }
    return count;
}

double firstRestitution(const Chain& chain) {
    return std::min(chain.restitution(std::min<std::size_t>(chain.links.size() - 2, 3)), 1.0);
}

/// The loudest onset that comes `delay` after `onset`, if there is one.
const Onset* companion(const Onset& onset, double delay, const Onsets& onsets) {
    const double leeway = 0.0005 + 4 * onsets.timing;
    const auto near = onsetsWithin(onsets.all, {onset.time + delay - leeway, onset.time + delay + leeway});
    const auto loudest = std::ranges::max_element(near, {}, &Onset::loudness);
    return loudest == near.end() || &*loudest == &onset ? nullptr : &*loudest;
}

/// The share of the early links that have a companion after `delay` which is at most 12 dB softer.
double shareWithCompanion(const Chain& chain, double delay, const Onsets& onsets) {
    const auto early = std::span(chain.links).first(earlyLinks(chain));
    const auto count = std::ranges::count_if(early, [&](const ChainLink& link) {
        const Onset* other = companion(*link.onset, delay, onsets);
        return other != nullptr && other->loudness > link.onset->loudness - 12;
    });
    return static_cast<double>(count) / static_cast<double>(early.size());
}

/// Echoes make a chain too. If its links each follow another sound by one delay, those are the impacts.
Chain withoutDelay(const Chain& chain, const Onsets& onsets) {
    const double reach = std::min(latestEcho, chain.flight(2) / 2);
    for (const ChainLink& sample : std::span(chain.links).first(3)) {
        const double time = sample.onset->time;
        for (const Onset& earlier : onsetsWithin(onsets.all, {time - reach, time})) {
            if (shareWithCompanion(chain, earlier.time - time, onsets) < 0.7) {
                continue;
            }
            Chain direct{.evidence = chain.evidence};
            for (const ChainLink& link : chain.links) {
                if (const Onset* onset = companion(*link.onset, earlier.time - time, onsets);
                    onset != nullptr && (direct.links.empty() || onset > direct.links.back().onset)) {
                    direct.links.push_back({onset, link.bounce});
                }
            }
            return direct.links.size() >= 4 ? direct : chain;
        }
    }
    return chain;
}

/// For each early flight, the sounds in it that are like the impacts, and neither these nor their echoes.
double lookalikesPerFlight(const Chain& chain, const Onsets& onsets) {
    const std::size_t early = earlyLinks(chain);
    double count = 0;
    for (std::size_t link = 0; link < early; ++link) {
        const Onset& impact = *chain.links[link].onset;
        for (const Onset& other : onsetsWithin(onsets.all, {impact.time, chain.time(link + 1)}).subspan(1)) {
            const double delay = other.time - impact.time;
            const bool isEcho = delay < latestEcho && other.loudness < impact.loudness - 1 &&
                                shareWithCompanion(chain, delay, onsets) > 0.6;
            count += likeness(impact, other, 1) > closeLikeness && !isEcho ? 1 : 0;
        }
    }
    return count / static_cast<double>(early);
}

/// How much softer the impacts get, as a share of what their loss of speed would give.
double fading(const Chain& chain) {
    const std::size_t last = chain.links.size() - 1;
    const std::size_t third = (last + 2) / 3;
    double softer = 0;
    double slower = 0;
    for (std::size_t i = 0; i < third; ++i) {
        softer += chain.links[i + 1].onset->loudness - chain.links[last - i].onset->loudness;
        slower += 20 * std::log10(chain.flight(i) / chain.flight(last - i - 1));
    }
    return softer / slower;
}

/// Nothing unless the chain is a ball's. Otherwise its evidence is less what chance would give.
std::optional<Chain> asDrop(const Chain& found, const Onsets& onsets) {
    Chain chain = tracedBack(withoutDelay(found, onsets), onsets);
    const std::size_t last = chain.links.size() - 1;
    if (chain.flight(last - 1) > 0.8 * chain.flight(0) || chain.restitution(last - 1) > 0.99) {
        return std::nullopt;
    }
    double tries = 0;
    for (const Onset& onset : onsets.all) {
        tries += likeness(*chain.links[1].onset, onset, 1);
    }
    const double lookalikes = lookalikesPerFlight(chain, onsets);
    chain.evidence -= std::log(tries) + 10 * lookalikes + 20 * std::clamp(0.5 - fading(chain), 0.0, 0.5);
    return chain.evidence > leastLead && lookalikes < 1.5 ? std::optional(chain) : std::nullopt;
}

/// Up to where the ball would come to rest.
Interval lifeOf(const Chain& chain) {
    const std::size_t link = chain.links.size() - 2;
    const double e = chain.restitution(link);
    return {chain.time(0), chain.times().high + chain.flight(link) * e / (1 - e)};
}

/// With the most evidence first.
std::vector<Chain> dropsAmong(const Onsets& onsets) {
    constexpr int mostTries = 200;
    std::vector<Chain> drops;
    int tries = 0;
    for (const Chain& chain : chainsAmong(onsets)) {
        const auto isNew = [&](const Chain& other) {
            return std::ranges::none_of(drops, [&](const Chain& drop) {
                return other.time(0) < drop.times().high + latestEcho && other.times().high >= drop.time(0);
            });
        };
        if (chain.evidence > leastLead && isNew(chain) && ++tries <= mostTries) {
            if (const auto drop = asDrop(chain, onsets); drop && isNew(*drop)) {
                drops.push_back(*drop);
            }
        }
    }
    // Where a noise cuts a drop in two, only the first part tells the height.
    std::ranges::sort(drops, {}, [](const Chain& drop) { return drop.time(0); });
    std::vector<Chain> whole;
    for (const Chain& drop : drops) {
        if (!whole.empty() && lifeOf(whole.back()).contains(drop.time(0)) &&
            drop.flight(0) < whole.back().flight(whole.back().links.size() - 2)) {
            whole.back().evidence += drop.evidence;
        } else {
            whole.push_back(drop);
        }
    }
    std::ranges::stable_sort(whole, std::greater(), &Chain::evidence);
    return whole;
}

/// The drop height rests on the first impact.
void doubtTheStart(const Chain& chain, const Onsets& onsets, std::vector<std::string>& doubts) {
    const Onset& first = *chain.links.front().onset;
    const double e = firstRestitution(chain);
    double flight = chain.flight(0);
    double time = first.time;
    for (int earlier = 1; earlier <= 4; ++earlier) {
        flight /= e;
        time -= flight;
        if (earlier == 1 && time < onsets.start) {
            doubts.push_back(Core::tr("The recording starts too late to show that the impact at {:.3f} s is "
                                      "the first; if it is not, the drop was higher",
                                      first.time));
            return;
        }
        const double leeway = std::min(0.1 * earlier, 0.5) * flight;
        for (const Onset& other : onsetsWithin(onsets.all, {time - leeway, time + leeway})) {
            if (likeness(first, other, std::pow(e, -earlier)) > (earlier == 1 ? 0.2 : closeLikeness) ||
                (earlier == 1 && other.loudness > first.loudness)) {
                doubts.push_back(Core::tr("The sound at {:.3f} s may be an earlier impact, or hide one; the "
                                          "drop was then higher",
                                          other.time));
                return;
            }
        }
    }
}

} // namespace

HeardImpacts impactsAmong(const Onsets& onsets) {
    std::vector<Chain> drops = dropsAmong(onsets);
    if (drops.empty()) {
        return {};
    }
    const Chain& best = drops.front();
    HeardImpacts heard;
    for (const ChainLink& link : best.links) {
        heard.times.push_back(link.onset->time);
    }
    if (const auto clear = std::ranges::count_if(drops, [](auto& drop) { return drop.evidence > clearLead; });
        clear > 1) {
        heard.doubts.push_back(Core::tr("{} drops were heard, and the clearest was taken, from {:.2f} s to "
                                        "{:.2f} s. For another, choose its stretch of time",
                                        clear, best.times().low, best.times().high));
    }
    if (best.evidence < clearLead) {
        heard.doubts.push_back(
            Core::tr("Only {} sounds come ever faster, and they may do so by chance", best.links.size()));
    }
    if (lookalikesPerFlight(best, onsets) > 0.5) {
        heard.doubts.push_back(
            Core::tr("Many sounds between the impacts are just like them, as from a second "
                     "ball; check that the right ones were taken"));
    }
    if (fading(best) < 0.1) {
        heard.doubts.push_back(Core::tr("The sounds do not get softer, as those of a bouncing ball do"));
    }
    doubtTheStart(best, onsets, heard.doubts);
    return heard;
}

HeardImpacts impactsIn(const Sound& sound) {
    return impactsAmong(onsetsIn(sound));
}

} // namespace bouncelab
