#include "core/systems/floor/floor_stage.h"

#include "core/engine/force_scale.h"
#include "core/engine/solid_stage.h"
#include "core/systems/vertical/side_view.h"

#include <algorithm>

namespace bouncelab {
namespace {

class FloorStage final : public Stage, public SolidStage {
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
        buildFixtures();
    }

    [[nodiscard]] Box bounds() const override {
        const double reach = std::max(0.3 * size_, 2 * radius_);
        return {{-reach, reach}, {ground_ - 0.06 * size_, top_ + 2 * radius_ + 0.06 * size_}};
    }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        Drawing drawing;
        drawGround(drawing, ground_, bounds(), options);
        if (floor_.table.moves()) {
            drawTable(drawing, floor_.table.height({sample.t}));
        }
        drawing.emplace_back(ball(sample.state[0]));
        addArrows(drawing, sample, options);
        return drawing;
    }

    [[nodiscard]] const SolidStage* solid() const override { return this; }
    [[nodiscard]] bool isOptional() const override { return true; }

    [[nodiscard]] std::vector<Hoop> hull() const override {
        const double reach = staffDistance() + 0.05 * size_;
        return {{ground_, reach}, {top_ + 2 * radius_, reach}};
    }

    [[nodiscard]] SolidScene build(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const Oval body = ball(sample.state[0]);
        SolidScene scene{{0, body.centre.y, 0}, radius_, fixtures_, {}, body.radii.y / radius_};
        if (floor_.table.moves()) {
            const double underside = floor_.table.height({sample.t}) - 0.035 * size_;
            const Mesh piston =
                puckMesh({0, ground_, 0}, tableRadius() / 12, underside + 0.02 * size_ - ground_);
            scene.solids.push_back({std::make_shared<Mesh>(piston), Material::Steel});
            scene.solids.push_back({plate_, Material::Paint, {0, underside, 0}});
        }
        addArrows(scene.arrows, sample, options);
        return scene;
    }

private:
    [[nodiscard]] double tableRadius() const { return 0.8 * bounds().x.high; }
    [[nodiscard]] double staffDistance() const { return 1.3 * bounds().x.high; }

    /// A staff with stripes of a round length, counted from height 0, and the table's base.
    void buildFixtures() {
        const double x = -staffDistance();
        const double top = top_ + 2 * radius_;
        const double girth = 0.007 * size_;
        const double stripe = std::pow(10, std::floor(std::log10(size_ / 3)));
        std::array<Mesh, 2> stripes;
        for (auto i = static_cast<int>(std::floor(ground_ / stripe)); i * stripe < top; ++i) {
            const Polyline piece{{x, std::max(i * stripe, ground_), 0},
                                 {x, std::min((i + 1) * stripe, top - girth), 0}};
            if (piece[1].y() > piece[0].y()) {
                stripes[std::abs(i % 2)].add(tubeMesh(piece, girth, 12));
            }
        }
        stripes[0].add(puckMesh({x, ground_, 0}, 0.045 * size_, 2 * girth));
        stripes[0].add(puckMesh({x, top - 2 * girth, 0}, 1.5 * girth, 2 * girth));
        if (floor_.table.moves()) {
            stripes[0].add(puckMesh({0, ground_, 0}, tableRadius() / 3, 0.05 * size_));
            plate_ = std::make_shared<Mesh>(puckMesh({}, tableRadius(), 0.035 * size_));
        }
        fixtures_ = {{std::make_shared<Mesh>(stripes[0]), Material::Paint},
                     {std::make_shared<Mesh>(stripes[1]), Material::Cord}};
    }

    void addArrows(Drawing& drawing, const Sample& sample, const StageOptions& options) const {
        if (options.arrows) {
            drawArrows(drawing, ball(sample.state[0]).centre, radius_ + 0.04 * size_,
                       arrows(sample.state[1]));
        }
    }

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
        const double half = tableRadius();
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
        const ForceScale scale(gravity, std::max(2 * gravity, drag * fastest * fastest), longest);
        const double force = -drag * velocity * std::abs(velocity);
        return {fastest > 0 ? velocity / fastest * longest : 0, scale.length(force), scale.length(-gravity),
                scale.label("F", force)};
    }

    Floor floor_;
    Extent extent_;
    double radius_;
    double top_;
    double size_ = 0; ///< About the height of the picture.
    double ground_ = 0;
    std::vector<Solid> fixtures_;
    std::shared_ptr<const Mesh> plate_;
};

} // namespace

std::unique_ptr<Stage> floorStage(const Floor& floor, double ballRadius, const Extent& extent) {
    return std::make_unique<FloorStage>(floor, ballRadius, extent);
}

} // namespace bouncelab
