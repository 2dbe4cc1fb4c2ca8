#include "core/film/motion.h"

#include <Eigen/Cholesky>

#include <numbers>

namespace bouncelab::film {
namespace {

/// When the trail passes its middle on the way down.
std::vector<double> passagesOf(const Trail& trail) {
    std::vector<double> heights;
    for (const Blob& blob : trail) {
        heights.push_back(blob.place.y);
    }
    const Interval range{quantileOf(heights, 0.15), quantileOf(heights, 0.85)};
    const double middle = range.middle();
    const double clear = std::max(range.length() / 8, 1.0);
    std::vector<double> passages;
    bool wasAbove = false;
    double passage = 0;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        wasAbove = wasAbove || heights[i - 1] < middle - clear;
        if (heights[i - 1] < middle && heights[i] >= middle) {
            passage = std::lerp(trail[i - 1].time, trail[i].time,
                                (middle - heights[i - 1]) / (heights[i] - heights[i - 1]));
        }
        if (wasAbove && heights[i] > middle + clear) {
            passages.push_back(passage);
            wasAbove = false;
        }
    }
    return passages;
}

struct SineFit {
    Trail trail; ///< The blobs that lie on it.
    double amplitude = 0;
    double miss = 0;
    double drift = 0; ///< By what share its frequency is higher than the one given.
};

/// Of a sine whose amplitude and phase change steadily, over a few periods.
SineFit sineThrough(std::span<const Blob> blobs, double period) {
    using Terms = Eigen::Matrix<double, 5, 1>;
    const double middle = (blobs.front().time + blobs.back().time) / 2;
    const auto termsAt = [&](double time) {
        const double angle = 2 * std::numbers::pi * (time - middle) / period;
        const Point wave = heading(angle);
        return Terms(1, wave.x, wave.y, angle * wave.x, angle * wave.y);
    };
    SineFit fit{{blobs.begin(), blobs.end()}};
    for (int round = 0; round < 4; ++round) {
        Eigen::Matrix<double, 5, 5> normal = Eigen::Matrix<double, 5, 5>::Zero();
        Terms sums = Terms::Zero();
        for (const Blob& blob : fit.trail) {
            const Terms terms = termsAt(blob.time);
            normal += terms * terms.transpose();
            sums += terms * blob.place.y;
        }
        const Terms sizes = normal.ldlt().solve(sums);
        const auto missOf = [&](const Blob& blob) {
            return std::abs(blob.place.y - sizes.dot(termsAt(blob.time)));
        };
        fit.amplitude = std::hypot(sizes[1], sizes[2]);
        fit.drift = (sizes[2] * sizes[3] - sizes[1] * sizes[4]) / (fit.amplitude * fit.amplitude + 1e-9);
        fit.miss = medianOf(blobs, missOf);
        fit.trail.clear();
        std::ranges::copy_if(blobs, std::back_inserter(fit.trail),
                             [&](const Blob& blob) { return missOf(blob) < 0.3 + 4 * fit.miss; });
    }
    return fit;
}

std::optional<Motion> swingOf(Trail trail) {
    const double width = medianOf(trail, &Blob::width);
    const double length = medianOf(trail, &Blob::length);
    std::erase_if(trail, [&](const Blob& blob) { return std::abs(blob.length - length) > 1 + 0.3 * length; });
    const std::vector<double> passages = passagesOf(trail);
    if (passages.size() < 3) {
        return std::nullopt;
    }
    std::vector<double> periods;
    for (std::size_t i = 1; i < passages.size(); ++i) {
        periods.push_back(passages[i] - passages[i - 1]);
    }
    const double period = quantileOf(periods, 0.4);

    // The longest run of stretches that each follow the sine. Before it, a hand may pull the mass down.
    Motion best{.swings = true, .period = period, .width = width};
    Motion run = best;
    const auto timeAt = [&](double time) { return std::ranges::lower_bound(trail, time, {}, &Blob::time); };
    for (auto from = trail.begin(); from != trail.end();) {
        const auto to =
            trail.back().time - from->time < 3 * period ? trail.end() : timeAt(from->time + 2 * period);
        const SineFit fit = to - from >= 12 ? sineThrough({from, to}, period) : SineFit{};
        if (fit.amplitude < std::max(2.0, width / 4) || fit.miss > 0.05 * fit.amplitude ||
            std::abs(fit.drift) > 0.04) {
            run.trail.clear();
            run.merit = 0;
            from = std::max(from + 1, timeAt(from->time + period / 4));
            continue;
        }
        run.trail.insert(run.trail.end(), fit.trail.begin(), fit.trail.end());
        run.merit += static_cast<double>(fit.trail.size()) * std::sqrt(2 * fit.amplitude) / (0.5 + fit.miss);
        if (run.merit > best.merit) {
            best = run;
        }
        from = to;
    }
    if (best.trail.empty() || best.times().length() < 2.5 * period) {
        return std::nullopt;
    }
    const Box box = boxAround(best.trail);
    best.merit *= medianOf(best.trail, &Blob::fill) * std::sqrt(width / length) *
                  (1 - 0.6 * medianOf(best.trail, &Blob::shade));
    return box.x.length() < 0.7 * box.y.length() ? std::optional(std::move(best)) : std::nullopt;
}

} // namespace

std::vector<Motion> swingsIn(const Sightings& sightings, FrameSize size) {
    std::vector<Motion> swings;
    for (Trail& trail : trailsIn(sightings, TrailShape::Smooth, size)) {
        if (std::optional<Motion> swing = trail.size() >= 20 ? swingOf(std::move(trail)) : std::nullopt) {
            swings.push_back(std::move(*swing));
        }
    }
    return swings;
}

} // namespace bouncelab::film
