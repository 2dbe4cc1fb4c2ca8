#pragma once

#include "core/run/frame.h"

#include <map>

namespace bouncelab {

/// Adds up where the bodies have been, from looks at times that depend on the scenario alone. The sum can be
/// brought to any time, earlier ones too, and has the same bits however it got there.
class PresenceRecorder {
public:
    static constexpr std::size_t side = 256;
    static constexpr std::size_t mostKept = 32; ///< Earlier sums; past this, every second one goes.

    /// Looks once in each `step` seconds, and more seldom late in a long run. Without `keepsEarlier`, going
    /// back starts again from t = 0.
    PresenceRecorder(const Box& region, double step, bool keepsEarlier);

    /// When it must next see the bodies, on the way to `t`. The sum is that of `t` once this is later.
    double nextLook(double t);
    /// `bodies` are at the time that nextLook() last gave.
    void look(const Simulation& bodies);

    [[nodiscard]] const Box& region() const { return sum_.cells->region; }
    /// Later looks leave it as it is.
    Presence presence();

private:
    struct Sum {
        std::shared_ptr<Cells> cells;
        std::uint64_t looks = 0;
        double covered = 0; ///< The end of the stretch of time that the last look stands for.
        double lastLook = 0;
    };

    [[nodiscard]] double stretch() const;
    [[nodiscard]] double comingLook() const;
    void keep();

    double step_;
    Sum sum_;
    bool isShared_ = true;       ///< Whether the cells must be copied before they change.
    std::map<double, Sum> kept_; ///< By their last look. The empty sum is always the first.
    std::uint64_t keptEvery_;    ///< In looks; 0 for never.
};

} // namespace bouncelab
