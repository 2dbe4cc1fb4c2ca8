#include "core/sound/onsets.h"

#include "core/math/statistics.h"

#include <algorithm>

namespace bouncelab {

BandLevel BandLevel::ofRise(double before, double after) {
    const auto decibels = [](double power) { return static_cast<float>(10 * std::log10(power)); };
    return {after > 2 * before ? decibels(after - before) : -HUGE_VALF, decibels(after)};
}

std::span<const Onset> onsetsWithin(std::span<const Onset> onsets, Interval times) {
    const auto first = std::ranges::lower_bound(onsets, times.low, {}, &Onset::time);
    return {first, std::ranges::lower_bound(first, onsets.end(), times.high, {}, &Onset::time)};
}

double mismatch(const Onset& a, const Onset& b, double gain) {
    double squares = 0;
    int count = 0;
    for (std::size_t band = 0; band < soundBands; ++band) {
        const BandLevel one = a.bands[band];
        const BandLevel other = b.bands[band];
        if (one.standsOut() || other.standsOut()) {
            const double apart =
                std::max({one.least + gain - other.most, other.least - gain - one.most, 0.0});
            squares += apart * apart;
            ++count;
        }
    }
    return count > 0 ? squares / count : std::pow(a.loudness + gain - b.loudness, 2);
}

Onsets onsetsIn(std::span<const Point> levels) {
    if (levels.size() < 3) {
        return {};
    }
    std::vector<double> steps;
    std::vector<double> changes;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        steps.push_back(levels[i].x - levels[i - 1].x);
        changes.push_back(std::abs(levels[i].y - levels[i - 1].y));
    }
    const double step = medianValue(steps);
    const double leastRise = std::clamp(2 * medianValue(changes), 1.0, 4.0); // dB
    constexpr double memory = 0.012;                                         // s; longer than a period of hum
    const auto back = static_cast<std::size_t>(std::clamp(std::round(memory / step), 1.0, 100.0));
    const auto power = [&](std::size_t i) {
        return std::pow(10.0, std::clamp(levels[std::min(i, levels.size() - 1)].y, -300.0, 300.0) / 10);
    };
    Onsets found{.start = levels.front().x, .timing = std::max(0.3 * step, 2e-4)};
    for (std::size_t i = back; i < levels.size(); ++i) {
        const double highest = std::ranges::max(levels.subspan(i - back, back), {}, &Point::y).y;
        const double before = std::pow(10.0, std::clamp(highest, -300.0, 300.0) / 10);
        const double added = power(i) - before;
        const double next = std::max(power(i + 1) - before, 0.0);
        if (levels[i].y - highest >= leastRise && added > next / 30) {
            // A sound may fall into two rows. A slow meter adds it to what has not yet died away.
            const auto level = static_cast<float>(10 * std::log10(added + next));
            found.all.push_back({levels[i].x, level, {BandLevel{level - 1, level + 1}}});
            i += back;
        }
    }
    return found;
}

} // namespace bouncelab
