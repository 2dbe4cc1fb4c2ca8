#include "core/sound/hearing.h"

#include "core/base/translation.h"
#include "core/sound/echoes.h"

#include <algorithm>
#include <optional>

namespace bouncelab {
namespace {

// Of a chain's evidence, beyond what the best of so many tries has by chance.
constexpr double leastLead = 1;
constexpr double clearLead = 7;

constexpr double shortestFirstFlight = 0.08; // s; a rebound of 8 mm
constexpr double closeLikeness = 0.5;

double firstRestitution(const Chain& chain) {
    return std::min(chain.restitution(std::min<std::size_t>(chain.links.size() - 2, 2)), 1.0);
}

/// For each early flight, the sounds in it that are like the impacts.
double lookalikesPerFlight(const Chain& chain, const Onsets& onsets) {
    const std::size_t early = chain.earlyLinks();
    double count = 0;
    for (std::size_t link = 0; link < early; ++link) {
        const Onset& impact = *chain.links[link].onset;
        for (const Onset& other : onsetsWithin(onsets.all, {impact.time, chain.time(link + 1)}).subspan(1)) {
            count += other.isClear && likeness(impact, other, 1) > closeLikeness ? 1 : 0;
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

/// A dead ball gives few impacts, but each is much softer than the last, as knocks at random are not.
double evidenceOfFading(const Chain& chain) {
    double sum = 0;
    for (std::size_t link = 1; link + 1 < chain.links.size(); ++link) {
        const double due = 20 * std::log10(chain.flight(link) / chain.flight(link - 1));
        const double change = chain.links[link + 1].onset->loudness - chain.links[link].onset->loudness;
        // Normal distributions: 3 dB wide about what is due, against 6 dB wide about no change.
        const double evidence = std::log(2) - std::pow(change - due, 2) / 18 + change * change / 72;
        sum += std::clamp(evidence, -1.0, 1.5) * std::clamp(-due / 3, 0.0, 1.0);
    }
    return sum;
}

/// Nothing unless the chain is a ball's. Otherwise its evidence is less what chance would give.
std::optional<Chain> asDrop(const Chain& found, const Onsets& onsets) {
    Chain chain = tracedBack(found, onsets);
    const std::size_t last = chain.links.size() - 1;
    if (chain.flight(0) < shortestFirstFlight || chain.flight(last - 1) > 0.8 * chain.flight(0) ||
        chain.restitution(last - 1) > 0.99) {
        return std::nullopt;
    }
    double tries = 0;
    for (const Onset& onset : onsets.all) {
        tries += onset.isClear ? likeness(*chain.links[1].onset, onset, 1) : 0;
    }
    const double lookalikes = lookalikesPerFlight(chain, onsets);
    chain.evidence += evidenceOfFading(chain);
    chain.evidence -= std::log(1 + tries) + 10 * lookalikes + 20 * std::clamp(0.5 - fading(chain), 0.0, 0.5);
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
        if (isNew(chain) && ++tries <= mostTries) {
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
    const double ratio = std::pow(e, chain.links[1].bounce - chain.links[0].bounce);
    if (ratio < e || likeness(first, *chain.links[1].onset, ratio) < 0.25) {
        doubts.push_back(
            Core::tr("The sound at {:.3f} s may be no impact; the drop was then lower", first.time));
        return;
    }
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
        const double leeway = std::min((0.05 + 0.4 * (1 - e)) * earlier, 0.5) * flight;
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

HeardImpacts impactsAmong(const Onsets& withEchoes) {
    constexpr std::size_t mostTeachers = 8;
    std::vector<Chain> rough = chainsAmong(withEchoes);
    // The later parts of a chain would take its own gaps for echoes, as they shrink so little.
    std::vector<Chain> teachers;
    for (Chain& chain : rough) {
        if (teachers.size() < mostTeachers && std::ranges::none_of(teachers, [&](const Chain& teacher) {
                return std::ranges::count(teacher.links, chain.links[0].onset, &ChainLink::onset) > 0;
            })) {
            teachers.push_back(std::move(chain));
        }
    }
    const Onsets onsets = withoutEchoes(withEchoes, teachers);
    const std::vector<Chain> drops = dropsAmong(onsets);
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
    HeardImpacts heard = impactsAmong(onsetsIn(sound));
    if (sound.isDamaged) {
        heard.doubts.push_back(Core::tr("The sound is damaged, so impacts may be missing or out of step"));
    }
    return heard;
}

} // namespace bouncelab
