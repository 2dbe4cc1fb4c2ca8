#include "core/sound/echoes.h"

#include <algorithm>

namespace bouncelab {
namespace {

struct Echo {
    double delay = 0;
    double gain = 0; ///< In dB.
};

double leewayOf(const Onsets& onsets) {
    return 3.5 * onsets.timing;
}

std::span<const Onset> onsetsAround(double time, const Onsets& onsets) {
    return onsetsWithin(onsets.all, {time - leewayOf(onsets), time + leewayOf(onsets)});
}

/// The sounds that go with most of `impacts`, each at one delay and one gain. A delay may be negative.
std::vector<Echo> companionsOf(std::span<const ChainLink> impacts, double reach, const Onsets& onsets) {
    std::vector<Echo> found;
    for (const ChainLink& sample : impacts.first(3)) {
        const Onset& impact = *sample.onset;
        for (const Onset& other : onsetsWithin(onsets.all, {impact.time - reach, impact.time + latestEcho})) {
            const Echo trial{other.time - impact.time, other.loudness - impact.loudness};
            Echo sum;
            double count = 0;
            for (const ChainLink& link : impacts) {
                for (const Onset& again : onsetsAround(link.onset->time + trial.delay, onsets)) {
                    if (const double gain = again.loudness - link.onset->loudness;
                        std::abs(gain - trial.gain) < 5) {
                        sum = {sum.delay + again.time - link.onset->time, sum.gain + gain};
                        ++count;
                        break;
                    }
                }
            }
            if (count >= std::max(0.55 * static_cast<double>(impacts.size()), 3.0)) {
                found.push_back({sum.delay / count, sum.gain / count});
            }
        }
    }
    return found;
}

/// With their delays and gains counted from the direct sound.
std::vector<Echo> echoesOf(const Chain& chain, const Onsets& onsets) {
    // Only while the flights differ by much can a fixed delay be told from the next impact.
    const std::size_t count = std::min(chain.earlyLinks() + 1, chain.links.size());
    const double shrinking = chain.flight(0) - chain.flight(count - 2);
    if (shrinking < 8 * leewayOf(onsets)) {
        return {};
    }
    const std::vector<Echo> companions = companionsOf(std::span(chain.links).first(count),
                                                      std::min(latestEcho, 0.8 * chain.flight(0)), onsets);
    // The direct sound is the first, though a reflection may be louder. What is far softer is a codec's
    // doing.
    Echo direct;
    for (const Echo& companion : companions) {
        if (companion.delay < direct.delay - leewayOf(onsets) && companion.gain > -10) {
            direct = companion;
        }
    }
    std::vector<Echo> echoes;
    for (const Echo& companion : companions) {
        if (companion.delay > direct.delay + 2 * leewayOf(onsets)) {
            echoes.push_back({companion.delay - direct.delay, companion.gain - direct.gain});
        }
    }
    return echoes;
}

} // namespace

Onsets withoutEchoes(const Onsets& onsets, std::span<const Chain> chains) {
    std::vector<Echo> echoes;
    for (const Chain& chain : chains) {
        for (const Echo& echo : echoesOf(chain, onsets)) {
            // What repeats no softer is mostly a buzz or a voice, so only the best chain is trusted with
            // that.
            if ((echo.gain < -2.5 || &chain == chains.data()) &&
                std::ranges::none_of(echoes, [&](const Echo& known) {
                    return std::abs(known.delay - echo.delay) < leewayOf(onsets);
                })) {
                echoes.push_back(echo);
            }
        }
    }
    Onsets clean = onsets;
    std::erase_if(clean.all, [&](const Onset& onset) {
        return std::ranges::any_of(echoes, [&](const Echo& echo) {
            return std::ranges::any_of(
                onsetsAround(onset.time - echo.delay, onsets), [&](const Onset& source) {
                    const double surplus = onset.loudness - source.loudness - echo.gain;
                    return surplus > -8 && surplus < 3;
                });
        });
    });
    return clean;
}

} // namespace bouncelab
