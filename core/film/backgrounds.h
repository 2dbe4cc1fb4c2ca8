#pragma once

#include "core/film/camera.h"

#include <deque>

namespace bouncelab::film {

struct SteadyFrame {
    double time = 0;
    CameraState camera;
    Picture picture;
};

/// The scene without what moves through it.
struct Background {
    Picture picture;
    std::vector<std::uint8_t> contrast; ///< Across each pixel. A slight shift changes it by a share of this.
};

/// Holds frames back until the background after them is known too. What differs from both the earlier and the
/// later background moves; a ball that was held, or has come to rest, differs from only one.
class BackgroundWindow {
public:
    using Receiver =
        std::function<void(const SteadyFrame&, const Background& before, const Background& after)>;

    /// `frames` is about how many will come, or 0.
    BackgroundWindow(double frames, Receiver receive);

    void add(double time, const Picture& frame);
    void finish();

private:
    /// A background is the median of this many samples.
    static constexpr std::size_t depth = 7;

    void addBackground();
    /// Gives out the frames from the oldest waiting sample up to the next.
    void release();

    Receiver receive_;
    double spacing_;
    CameraFollower camera_;
    std::deque<std::vector<SteadyFrame>> waiting_; ///< Each run starts with a sample.
    std::vector<Picture> spare_;
    std::deque<Picture> samples_;
    std::deque<Background> backgrounds_;
    std::size_t sampleCount_ = 0;
    std::size_t released_ = 0;        ///< Runs.
    std::size_t firstBackground_ = 0; ///< The number of the first sample in the first of `backgrounds_`.
    std::size_t untilSample_ = 0;
};

} // namespace bouncelab::film
