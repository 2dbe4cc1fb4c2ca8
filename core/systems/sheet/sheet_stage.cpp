#include "core/systems/sheet/sheet_stage.h"

#include "core/systems/sheet/sheet_run.h"
#include "core/systems/sheet/stand.h"
#include "core/systems/sheet/surface.h"
#include "core/systems/spatial/spatial_marks.h"
#include "core/systems/spatial/spatial_state.h"
#include "core/systems/vertical/side_view.h"

#include <numbers>

namespace bouncelab::sheet {
namespace {

/// About how far from the axis a thrown ball ends, so that it stays in the picture when it bounces off.
double furthestOf(const Setup& setup, const Vector3& landing) {
    const auto fromAxis = [](const Vector3& place) { return std::hypot(place.x(), place.z()); };
    const double rise =
        setup.position.y() - setup.radius + std::pow(setup.velocity.y(), 2) / (2 * setup.gravity);
    const auto timeToFall = [&](double height) { return std::sqrt(2 * height / setup.gravity); };
    if (setup.insideBy(landing.x(), landing.z()) <= 0) {
        return fromAxis(landing + (timeToFall(rise + setup.radius) - timeToFall(rise)) * setup.velocity);
    }
    const Vector3 hop = 2.4 * timeToFall(rise) * setup.velocity; // up and down, and the time on the sheet
    const Vector3 next = landing + hop;
    return setup.insideBy(next.x(), next.z()) <= 0 ? fromAxis(next)
                                                   : setup.size / 2 + fromAxis(hop) - setup.radius;
}

class SheetStage final : public Stage, public SolidStage {
public:
    explicit SheetStage(const Setup& setup)
        : setup_(setup), dip_(deepestDip(setup)),
          stand_(setup, -std::max({1.25 * dip_.depth + setup.size / 25, setup.size / 5, 1.1 * setup.radius})),
          top_(setup.highest() + setup.radius), extent_(std::max(setup.size, top_ - stand_.ground)),
          landing_(setup.position + setup.landingTime() * setup.velocity),
          arrows_(setup.mass * setup.gravity, dip_.force, setup.fastest(),
                  1.2 * setup.radius + 0.25 * extent_) {}

    [[nodiscard]] Box bounds() const override {
        const double margin = 0.05 * extent_;
        const double reach =
            std::max({setup_.size / 2 + margin, std::abs(setup_.position.x()) + setup_.radius,
                      furthestOf(setup_, landing_) + setup_.radius}) +
            margin;
        return {{-reach, reach}, {stand_.ground - margin, top_ + margin}};
    }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const std::vector<Point> cut = Surface(setup_, world).cut();
        Drawing drawing;
        drawGround(drawing, stand_.ground, bounds(), options);
        if (!cut.empty()) {
            drawing.emplace_back(level({cut.front().x, cut.back().x}, 0, Ink::Guide));
        }
        drawing.emplace_back(Oval{world.followedPosition(), {setup_.radius, setup_.radius}, Ink::Body});
        if (!cut.empty()) {
            drawing.emplace_back(Path{cut, Ink::Elastic});
            drawRail(drawing, cut.front().x, -1);
            drawRail(drawing, cut.back().x, 1);
        }
        spatial::drawFromSide(drawing, arrowsOf(world, options));
        return drawing;
    }

    [[nodiscard]] Profile profile(const Snapshot& world) const override {
        Profile profile{
            .sheet = Surface(setup_, world).cut(),
            .range = {{-setup_.size / 2, setup_.size / 2}, {-1.05 * dip_.depth, 0.5 * dip_.depth}}};
        constexpr int pieces = 120;
        const Point centre = world.followedPosition();
        for (int i = 0; i <= pieces; ++i) {
            const double angle = 2 * std::numbers::pi * i / pieces;
            profile.body.push_back(
                {centre.x + setup_.radius * std::sin(angle), centre.y + setup_.radius * std::cos(angle)});
        }
        return profile;
    }

    [[nodiscard]] std::string remark(const Snapshot& world) const override {
        if (world.readings.at(IsOff) == 0) {
            return {};
        }
        const Vector3 centre = spatial::centreOf(world.followed.state);
        return setup_.insideBy(centre.x(), centre.z()) < -setup_.radius
                   ? Core::tr("The motion has ended: the ball has missed the sheet")
                   : Core::tr("The motion has ended: the ball has hit the frame");
    }

    [[nodiscard]] const SolidStage* solid() const override { return this; }
    [[nodiscard]] bool hasColouring() const override { return true; }

    [[nodiscard]] double trailTime() const override {
        // A ball that stays in its dip goes round the middle once in this time, and a bouncing one about as
        // slowly.
        const double orbit = std::numbers::pi * setup_.size / setup_.gravity *
                             std::sqrt(2 * std::numbers::pi * setup_.tension / setup_.mass);
        return std::min(orbit, 40 * setup_.bounceTime() * dip_.depth / setup_.greatestFall() +
                                   2 * setup_.bounceTime());
    }

    [[nodiscard]] std::vector<Hoop> hull() const override {
        const auto across = [&](const Vector3& place) {
            return std::hypot(place.x(), place.z()) + setup_.radius;
        };
        return {{stand_.ground, stand_.reach},
                {stand_.railRadius, std::max(stand_.reach, furthestOf(setup_, landing_) + setup_.radius)},
                {top_, std::max(across(setup_.position), across(landing_))}};
    }

    [[nodiscard]] SolidScene build(const Snapshot& world, const StageOptions& options) const override {
        const Surface surface(setup_, world);
        const Vector3 centre = spatial::centreOf(world.followed.state);
        SolidScene scene{.ballCentre = centre,
                         .ballRadius = setup_.radius,
                         .solids = stand_.solids,
                         .spatialArrows = arrowsOf(world, options),
                         .relief = surface.relief(options.colouring)};
        scene.solids.push_back({std::make_shared<Mesh>(surface.mesh()), Material::Fabric});
        const bool isOver = setup_.insideBy(centre.x(), centre.z()) > 0;
        spatial::addDropLine(scene, isOver ? surface.heightAt(centre.x(), centre.z()) : stand_.ground,
                             extent_);
        return scene;
    }

private:
    [[nodiscard]] std::vector<SpatialArrow> arrowsOf(const Snapshot& world,
                                                     const StageOptions& options) const {
        const std::vector<double>& read = world.readings;
        return options.arrows
                   ? arrows_.of(world.followed.state, {read.at(PushX), read.at(PushY), read.at(PushZ)})
                   : std::vector<SpatialArrow>();
    }

    /// The rail in section at the rim `x`, on a leg. `side` is −1 or 1.
    void drawRail(Drawing& drawing, double x, double side) const {
        const double unit = stand_.railRadius;
        const double ground = stand_.ground;
        std::vector<Point> corners{{0, 0},
                                   {2 * unit, 0},
                                   {2 * unit, -1.5 * unit},
                                   {1.5 * unit, -1.5 * unit},
                                   {2.5 * unit, ground},
                                   {1.5 * unit, ground},
                                   {0.5 * unit, -1.5 * unit},
                                   {0, -1.5 * unit}};
        for (Point& corner : corners) {
            corner.x = x + side * corner.x;
        }
        drawOutlined(drawing, std::move(corners));
    }

    Setup setup_;
    Dip dip_;
    Stand stand_;
    double top_;
    double extent_;   ///< About the size of the picture.
    Vector3 landing_; ///< Its x and z are where the ball first comes down.
    spatial::BallArrows arrows_;
};

} // namespace

std::unique_ptr<Stage> makeStage(const Setup& setup) {
    return std::make_unique<SheetStage>(setup);
}

} // namespace bouncelab::sheet
