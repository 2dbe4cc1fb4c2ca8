#include "core/systems/floor/floor_stage.h"

#include "core/systems/elastic/side_view.h"

#include <algorithm>

namespace bouncelab {
namespace {

class FloorStage final : public Stage {
public:
    FloorStage(const Floor& floor, double ballRadius, const Extent& extent)
        : floor_(floor), extent_(extent), radius_(ballRadius),
          top_(std::max(extent.heights.high, floor.table.amplitude)) {
        // A ball far larger than its bounces would hide them.
        if (const double travel = top_ + floor.table.amplitude; travel > 0) {
            radius_ = std::min(radius_, std::max(travel / 2, 1e-6));
        }
        size_ = top_ + floor.table.amplitude + 2 * radius_;
        ground_ = floor.table.moves() ? -floor.table.amplitude - 0.1 * size_ : 0;
    }

    [[nodiscard]] Box bounds() const override {
        const double reach = std::max(0.3 * size_, 2 * radius_);
        return {{-reach, reach}, {ground_ - 0.06 * size_, top_ + 2 * radius_ + 0.06 * size_}};
    }

    [[nodiscard]] Drawing draw(const Sample& sample, const StageOptions& options) const override {
        Drawing drawing;
        drawGround(drawing, ground_, bounds(), options);
        if (floor_.table.moves()) {
            drawTable(drawing, floor_.table.height({sample.t}));
        }
        const Oval body = ball(sample.state[0]);
        drawing.emplace_back(body);
        if (options.arrows) {
            drawArrows(drawing, body.centre, radius_ + 0.04 * size_, arrows(sample.state[1]));
        }
        return drawing;
    }

private:
    /// In contact the centre sinks by the depth, and the ball flattens on the ground and keeps its volume.
    /// Where the deepest contact would flatten it altogether, all depths are scaled down.
    [[nodiscard]] Oval ball(double height) const {
        if (floor_.contactTime == 0 || height >= 0) {
            return {{0, height + radius_}, {radius_, radius_}, Ink::Body};
        }
        const double deepest = std::max(-extent_.heights.low, -height);
        const double share = 1 + height / std::max(radius_, deepest / 0.6);
        return {{0, share * radius_}, {radius_ / std::sqrt(share), share * radius_}, Ink::Body};
    }

    /// A plate on a piston.
    void drawTable(Drawing& drawing, double height) const {
        const double half = 0.8 * bounds().x.high;
        const double underside = height - 0.035 * size_;
        drawing.emplace_back(rectangle({{-half / 12, half / 12}, {ground_, underside}}, Ink::Fixture));
        drawing.emplace_back(
            rectangle({{-half / 3, half / 3}, {ground_, ground_ + 0.05 * size_}}, Ink::Fixture));
        drawing.emplace_back(rectangle({{-half, half}, {underside, height}}, Ink::Fixture));
        drawing.emplace_back(level({-half, half}, height, Ink::Surface));
    }

    /// The force is the air's drag.
    [[nodiscard]] ArrowLengths arrows(double velocity) const {
        const auto [gravity, drag] = floor_.air;
        const double fastest = std::max(extent_.speed, std::abs(velocity));
        const double longest = 0.2 * size_;
        const double perForce = longest / std::max(2 * gravity, drag * fastest * fastest);
        return {fastest > 0 ? velocity / fastest * longest : 0,
                -drag * velocity * std::abs(velocity) * perForce, -gravity * perForce};
    }

    Floor floor_;
    Extent extent_;
    double radius_;
    double top_;
    double size_ = 0; ///< About the height of the picture.
    double ground_ = 0;
};

} // namespace

std::unique_ptr<Stage> floorStage(const Floor& floor, double ballRadius, const Extent& extent) {
    return std::make_unique<FloorStage>(floor, ballRadius, extent);
}

} // namespace bouncelab
