// Onsets in a sound. It is split into bands, since hum and voices each leave some of them free.

#include "core/base/task.h"
#include "core/sound/onsets.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace bouncelab {
namespace {

using BandPowers = std::array<float, soundBands>;

constexpr std::array<double, soundBands + 1> bandEdges{100, 500, 1200, 2400, 4500, 8000, 14000}; // Hz
// Times are counted in ticks of about a quarter of a millisecond, and looked through in strides of ticks.
constexpr double tickLength = 0.25e-3;
constexpr std::ptrdiff_t stride = 4;
/// Over which a band's power is taken, in ticks. A narrow band needs longer.
constexpr std::array<std::ptrdiff_t, soundBands> bandWindows{24, 20, 16, 12, 12, 12};
/// A clear onset outdoes all of this many ticks before it, which the pulses of even a deep voice do not.
constexpr std::ptrdiff_t lookBack = 52;
constexpr std::ptrdiff_t lookAhead = 48;

/// Two equal resonators in a row.
class BandFilter {
public:
    BandFilter() = default;
    BandFilter(Interval band, double rate) {
        const double low = std::tan(std::numbers::pi * band.low / rate);
        const double high = std::tan(std::numbers::pi * band.high / rate);
        const double norm = 1 + (high - low) + low * high;
        gain_ = (high - low) / norm;
        first_ = 2 * (low * high - 1) / norm;
        second_ = (1 - (high - low) + low * high) / norm;
    }

    double pass(double value) {
        for (auto& [one, two] : states_) {
            const double in = gain_ * value;
            value = in + one;
            one = two - first_ * value;
            two = -in - second_ * value;
        }
        return value;
    }

private:
    double gain_ = 0;
    double first_ = 0;
    double second_ = 0;
    std::array<std::array<double, 2>, 2> states_{};
};

class OnsetFinder {
public:
    explicit OnsetFinder(const Sound& sound)
        : sound_(sound), tick_(static_cast<std::size_t>(std::max(std::round(sound.rate * tickLength), 1.0))),
          powers_(sound.samples.size() / tick_) {
        filter();
    }

    [[nodiscard]] std::vector<Onset> find() const {
        constexpr double leastClarity = 3;
        constexpr std::size_t neighbours = 3;
        const auto [lasting, sudden] = clarities();
        std::vector<float> clarity(lasting.size());
        std::ranges::transform(lasting, sudden, clarity.begin(),
                               [](float a, float b) { return std::max(a, b / 1.6F); });
        std::vector<Onset> found;
        for (std::size_t i = neighbours; i + neighbours < clarity.size(); ++i) {
            const auto around = std::span(clarity).subspan(i - neighbours, 2 * neighbours + 1);
            if (clarity[i] > leastClarity && &*std::ranges::max_element(around) == &clarity[i]) {
                const bool isClear = std::max({lasting[i - 1], lasting[i], lasting[i + 1]}) > leastClarity;
                const Onset onset =
                    onsetAt(startNear(static_cast<std::ptrdiff_t>(i) * stride, isClear), isClear);
                if (found.empty() || onset.time > found.back().time + 0.002) {
                    found.push_back(onset);
                }
            }
        }
        return found;
    }

private:
    void filter() {
        std::array<BandFilter, soundBands> filters;
        std::array<std::size_t, soundBands> delays{};
        for (std::size_t band = 0; band < soundBands; ++band) {
            const Interval range{bandEdges[band], std::min(bandEdges[band + 1], 0.47 * sound_.rate)};
            if (range.high > 1.2 * range.low) {
                filters[band] = BandFilter(range, sound_.rate);
                delays[band] =
                    static_cast<std::size_t>(0.5 / (std::numbers::pi * range.length()) / tickLength);
                // The logarithm of the power of noise scatters by 1/√(bandwidth × time).
                const double samples = range.length() * static_cast<double>(bandWindows[band]) * tickLength;
                steadiness_[band] = static_cast<float>(std::min(samples, 8.0));
            }
        }
        float loudest = 0;
        double dither = 1e-12; // keeps silence from decaying into denormal numbers, which are slow
        for (std::size_t tick = 0; tick < powers_.size(); ++tick) {
            std::array<double, soundBands> sums{};
            dither = -dither;
            for (const float sample : std::span(sound_.samples).subspan(tick * tick_, tick_)) {
                for (std::size_t band = 0; band < soundBands; ++band) {
                    const double value = filters[band].pass(std::clamp(sample, -1e9F, 1e9F) + dither);
                    sums[band] += value * value;
                }
            }
            for (std::size_t band = 0; band < soundBands; ++band) {
                const auto power = static_cast<float>(sums[band] / static_cast<double>(tick_));
                powers_[tick - std::min(delays[band], tick)][band] = power;
                loudest = std::max(loudest, power);
            }
            if (tick % 4096 == 0) {
                checkpoint();
            }
        }
        silence_ = std::max(loudest * 1e-9F, 1e-18F);
    }

    [[nodiscard]] float mean(std::size_t band, std::ptrdiff_t from, std::ptrdiff_t count) const {
        float sum = 0;
        for (std::ptrdiff_t tick = from; tick < from + count; ++tick) {
            sum += powers_[tick][band];
        }
        return sum / static_cast<float>(count) + silence_;
    }

    /// For each stride, by how many standard deviations of noise the power then outdoes the highest before
    /// it, and the one just before it.
    [[nodiscard]] std::array<std::vector<float>, 2> clarities() const {
        const std::ptrdiff_t count = std::max<std::ptrdiff_t>(std::ssize(powers_) - lookAhead, 0) / stride;
        std::array squares{std::vector<float>(count), std::vector<float>(count)};
        std::vector<float> means(count);
        for (std::size_t band = 0; band < soundBands; ++band) {
            checkpoint();
            for (std::ptrdiff_t i = 0; i < count; ++i) {
                means[i] = mean(band, i * stride, bandWindows[band]);
            }
            for (std::ptrdiff_t i = (lookBack + lookAhead) / stride; i < count; ++i) {
                const auto past =
                    std::span(means).subspan(i - lookBack / stride, (lookBack - bandWindows[band]) / stride);
                const std::array before{std::ranges::max(past), past.back()};
                for (std::size_t kind = 0; kind < 2; ++kind) {
                    if (means[i] > before[kind]) {
                        const float rise = std::log(means[i] / before[kind]);
                        squares[kind][i] += steadiness_[band] * rise * rise;
                    }
                }
            }
        }
        for (std::vector<float>& sums : squares) {
            std::ranges::transform(sums, sums.begin(), [](float square) { return std::sqrt(square); });
        }
        return squares;
    }

    [[nodiscard]] float powerBefore(std::size_t band, std::ptrdiff_t tick, bool isClear) const {
        const std::ptrdiff_t count = isClear ? 32 : 12;
        return mean(band, tick - 2 - count, count);
    }

    /// The likeliest tick for a step in power, with each band counting by how far it rises.
    [[nodiscard]] std::ptrdiff_t startNear(std::ptrdiff_t rough, bool isClear) const {
        BandPowers after{};
        for (std::size_t band = 0; band < soundBands; ++band) {
            after[band] = mean(band, rough, bandWindows[band]);
        }
        // A codec smears a little of each click ahead of it, so what is faint must not count.
        const float faint = std::ranges::max(after) / 300;
        BandPowers weights{};
        float low = 0;
        float high = 0;
        for (std::size_t band = 0; band < soundBands; ++band) {
            const float before = powerBefore(band, rough, isClear) + faint;
            weights[band] = steadiness_[band] * std::max(1 / before - 1 / after[band], 0.0F);
            low += weights[band] * before;
            high += weights[band] * after[band];
        }
        if (!(high > 1.01F * low)) {
            return rough;
        }
        const float bar = std::max(std::log(high / low) * low * high / (high - low), high / 5);
        std::ptrdiff_t best = rough - (isClear ? 12 : 4);
        float excess = 0;
        float least = 0;
        for (std::ptrdiff_t tick = best; tick < rough + 20; ++tick) {
            const float power =
                std::inner_product(weights.begin(), weights.end(), powers_[tick].begin(), 0.0F);
            excess += std::min(power, 6 * bar) - bar;
            if (excess < least) {
                least = excess;
                best = tick + 1;
            } else if (excess > least + 10 * bar) {
                break;
            }
        }
        return best;
    }

    [[nodiscard]] Onset onsetAt(std::ptrdiff_t tick, bool isClear) const {
        Onset onset{.time = sound_.timeOf(static_cast<double>(tick) * static_cast<double>(tick_)),
                    .isClear = isClear};
        double added = silence_;
        for (std::size_t band = 0; band < soundBands; ++band) {
            const float before = powerBefore(band, tick, isClear);
            const float after = mean(band, tick, bandWindows[band] + stride);
            onset.bands[band] = BandLevel::ofRise(before, after);
            added += after > 2 * before ? after - before : std::max(after - before, 0.0F) / 10;
        }
        onset.loudness = 10 * std::log10(added);
        return onset;
    }

    const Sound& sound_;
    std::size_t tick_; ///< In samples.
    std::vector<BandPowers> powers_;
    BandPowers steadiness_{}; ///< 0 for a band above what the sound holds.
    float silence_ = 0;
};

} // namespace

Onsets onsetsIn(const Sound& sound) {
    return {OnsetFinder(sound).find(), sound.start, 2e-4};
}

} // namespace bouncelab
