#include "core/run/pace_watch.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

/// The pace is judged in this many equal stretches of the latest three quarters of the time spent.
constexpr std::size_t stretches = 3;
constexpr double watchedShare = 0.75;
constexpr double evenRatio = 1.3;
/// In less time, a costly beginning is too easily taken for the whole.
constexpr double leastSeconds = 3;

} // namespace

void PaceWatch::note(double seconds, double done) {
    // Readings at most half a percent apart are close enough, and stay few however long the job is.
    if (readings_.size() > 1 && seconds < 1.005 * readings_[readings_.size() - 2].seconds) {
        readings_.pop_back();
    }
    readings_.push_back({seconds, done});
    while (readings_.size() > 2 && readings_[1].seconds < (1 - watchedShare) * seconds) {
        readings_.pop_front();
    }
}

std::optional<double> PaceWatch::secondsLeft() const {
    if (readings_.empty() || readings_.back().seconds < leastSeconds) {
        return std::nullopt;
    }
    const auto nearest = [this](double seconds) {
        return *std::ranges::min_element(
            readings_, {}, [seconds](const Reading& one) { return std::abs(one.seconds - seconds); });
    };
    const Reading now = readings_.back();
    std::array<double, stretches> paces{};
    Reading later = now;
    for (std::size_t i = 0; i < stretches; ++i) {
        const Reading earlier =
            nearest(now.seconds * (1 - watchedShare * static_cast<double>(i + 1) / stretches));
        if (!(later.seconds > earlier.seconds && later.done > earlier.done)) {
            return std::nullopt;
        }
        paces.at(i) = (later.done - earlier.done) / (later.seconds - earlier.seconds);
        later = earlier;
    }
    const auto [slowest, fastest] = std::ranges::minmax(paces);
    // What costs little or much in the first hundredth, such as bounces that die away, may soon be over.
    if (fastest > evenRatio * slowest || now.done < 0.01 || now.done >= 1) {
        return std::nullopt;
    }
    return (1 - now.done) * (now.seconds - later.seconds) / (now.done - later.done);
}

} // namespace bouncelab
