#include "core/systems/swing/swing_stage.h"

#include "core/math/meshes/helix.h"
#include "core/systems/spatial/spatial_marks.h"
#include "core/systems/vertical/side_view.h"

namespace bouncelab::swing {
namespace {

/// The distances from the upright axis, and the heights, that the ball's centre and the pivot can have.
Box rangeOf(const Pendulum& pendulum, const State& start) {
    constexpr int directions = 720;
    const double energy = pendulum.energyOf(start).total();
    Box range{{0, std::hypot(start[spatial::X], start[spatial::Z])},
              {std::min(start[spatial::Y], 0.0), std::max(start[spatial::Y], 0.0)}};
    for (int i = 0; i <= directions; ++i) {
        const double angle = std::numbers::pi * i / directions;
        if (const auto reach = pendulum.reach(energy, -std::cos(angle))) {
            const double height = -reach->high * std::cos(angle);
            range = {{0, std::max(range.x.high, reach->high * std::sin(angle))},
                     {std::min(range.y.low, height), std::max(range.y.high, height)}};
        }
    }
    return range;
}

class SwingStage final : public Stage, public SolidStage {
public:
    SwingStage(const Pendulum& pendulum, const State& start, double timeScale)
        : pendulum_(pendulum), timeScale_(timeScale), range_(rangeOf(pendulum, start)),
          size_(std::max(range_.y.length(), range_.x.high)), radius_(0.05 * size_), post_(0.011 * size_),
          ground_(range_.y.low - radius_ - 0.12 * size_),
          beam_(range_.y.high > 0 ? range_.y.high + radius_ + 3 * post_ : 5 * post_),
          postDistance_(std::max(range_.x.high + radius_ + 0.1 * size_, 0.42 * size_)),
          helix_(windings, std::max(pendulum.length - radius_, 0.3 * size_), 0.55 * radius_),
          arrows_(arrowsFor(pendulum.energyOf(start).total())) {
        buildStand();
    }

    [[nodiscard]] Box bounds() const override {
        return {{-postDistance_, postDistance_}, {range_.y.low - 2 * radius_, beam_ + 0.04 * size_}};
    }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Box box = bounds();
        const Interval across = fullWidth(box, options);
        Drawing drawing{
            rectangle({across, {beam_, std::max(box.y.high, options.visible.y.high)}}, Ink::Fixture),
            level(across, beam_, Ink::Surface), Path{{{0, beam_}, {0, 0}}, Ink::Surface}};
        Path wire{.ink = Ink::Elastic};
        for (const Vector3& point : wireTo(spatial::centreOf(world.followed.state))) {
            wire.points.push_back({point.x(), point.y()});
        }
        drawing.emplace_back(std::move(wire));
        drawing.emplace_back(Oval{{0, 0}, {post_, post_}, Ink::Marker});
        drawing.emplace_back(Oval{world.followedPosition(), {radius_, radius_}, Ink::Body});
        spatial::drawFromSide(drawing, arrowsOf(world.followed.state, options));
        return drawing;
    }

    [[nodiscard]] const SolidStage* solid() const override { return this; }
    /// Long enough to hold three trades between bouncing and swinging.
    [[nodiscard]] double trailTime() const override { return 48 * timeScale_; }

    [[nodiscard]] std::vector<Hoop> hull() const override {
        return {{ground_, postDistance_ + footRadius()}, {beam_ + 2 * post_, postDistance_ + post_}};
    }

    [[nodiscard]] SolidScene build(const Snapshot& world, const StageOptions& options) const override {
        const State& state = world.followed.state;
        SolidScene scene{.ballCentre = spatial::centreOf(state),
                         .ballRadius = radius_,
                         .solids = stand_,
                         .spatialArrows = arrowsOf(state, options)};
        scene.solids.push_back(
            {std::make_shared<Mesh>(tubeMesh(wireTo(scene.ballCentre), 0.065 * radius_, 6)), Material::Wire});
        spatial::addDropLine(scene, ground_, size_);
        return scene;
    }

private:
    static constexpr int windings = 18;

    [[nodiscard]] double footRadius() const { return 0.1 * size_; }

    /// From the pivot to the surface of the ball.
    [[nodiscard]] Polyline wireTo(const Vector3& centre) const {
        // A half turn about the bisector carries straight down to the ball's direction.
        const Vector3 sum = directionOf(centre) - Vector3::UnitY();
        const Vector3 bisector = sum.norm() > 1e-9 ? sum.normalized() : Vector3::UnitX();
        Polyline wire = helix_.path(0, -std::max(centre.norm() - radius_, 0.01 * radius_));
        for (Vector3& point : wire) {
            point = 2 * point.dot(bisector) * bisector - point;
        }
        return wire;
    }

    [[nodiscard]] spatial::BallArrows arrowsFor(double energy) const {
        const double stretch = std::abs(-range_.y.low - pendulum_.length);
        return {pendulum_.mass * pendulum_.gravity, pendulum_.stiffness * stretch, pendulum_.fastest(energy),
                0.28 * size_};
    }

    [[nodiscard]] std::vector<SpatialArrow> arrowsOf(const State& state, const StageOptions& options) const {
        const Vector3 centre = spatial::centreOf(state);
        const Vector3 pull = pendulum_.stiffness * (pendulum_.length - centre.norm()) * directionOf(centre);
        return options.arrows ? arrows_.of(state, pull) : std::vector<SpatialArrow>();
    }

    /// One post and an arm, which hide little of the view from above.
    void buildStand() {
        const Vector3 foot(-postDistance_, ground_, 0);
        Mesh steel =
            tubeMesh(withBends({foot, {foot.x(), beam_, 0}, {0, beam_, 0}}, 0.12 * size_), post_, 14);
        steel.add(tubeMesh({{0, beam_, 0}, {0, 0, 0}}, 0.35 * post_, 8));
        steel.add(sphereMesh({}, 1.1 * post_, 16));
        Mesh painted = puckMesh(foot, footRadius(), 1.8 * post_);
        painted.add(puckMesh(foot + Vector3(0, post_, 0), 1.9 * post_, 5 * post_));
        painted.add(puckMesh({0, beam_ - 1.8 * post_, 0}, 1.9 * post_, 3.6 * post_));
        stand_ = {{std::make_shared<Mesh>(std::move(steel)), Material::Steel},
                  {std::make_shared<Mesh>(std::move(painted)), Material::Paint}};
    }

    Pendulum pendulum_;
    double timeScale_;
    Box range_;
    double size_;   ///< About the height of the picture.
    double radius_; ///< Of the ball, which is only a look.
    double post_;   ///< Its radius.
    double ground_;
    double beam_;
    double postDistance_;
    Helix helix_;
    spatial::BallArrows arrows_;
    std::vector<Solid> stand_;
};

} // namespace

std::unique_ptr<Stage> makeStage(const Pendulum& pendulum, const State& start, double timeScale) {
    return std::make_unique<SwingStage>(pendulum, start, timeScale);
}

} // namespace bouncelab::swing
