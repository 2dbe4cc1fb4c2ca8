#pragma once

#include "core/engine/stage.h"
#include "core/systems/bowl/setup.h"

namespace bouncelab::bowl {

/// The bowl, its walls and its ceiling. The view adds the balls.
class BowlStage final : public Stage {
public:
    explicit BowlStage(const Setup& setup) : setup_(setup) {}

    [[nodiscard]] Box bounds() const override;
    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override;

private:
    /// From the lowest point to the rim on the side `side` (±1), smooth within `visible`.
    [[nodiscard]] std::vector<Point> halfCurve(double side, const Box& visible) const;

    Setup setup_;
};

} // namespace bouncelab::bowl
