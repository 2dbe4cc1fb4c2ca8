#include "core/systems/spring/spring_stage.h"

#include "core/engine/solid_stage.h"
#include "core/math/meshes/helix.h"
#include "core/systems/elastic/elastic_arrows.h"
#include "core/systems/spring/spring_parameters.h"
#include "core/systems/vertical/side_view.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

class SpringStage final : public Stage, public SolidStage {
public:
    SpringStage(const Parameters& parameters, const Extent& extent)
        : body_(parameters), extent_(extent), radius_(parameters.number(keys::vertical::ballRadius)),
          coilRadius_(parameters.number(keys::spring::coilRadius)),
          windings_(static_cast<int>(parameters.count(keys::spring::windings))),
          // The length is only a look, so it grows where the ball would otherwise pass through the support.
          length_(std::max(parameters.number(keys::spring::length),
                           (extent.heights.high + body_.support.amplitude) / 0.8)),
          size_(length_ + 2 * radius_ - std::min(extent.heights.low, 0.0)),
          helix_(windings_, length_, coilRadius_),
          // Thin enough for the turns to stay apart when the spring is shortest.
          wireRadius_(std::min(0.1 * coilRadius_, 0.42 * helix_.pitch(length_ - body_.support.amplitude -
                                                                      std::max(extent.heights.high, 0.0)))) {
        buildStand();
        buildHanger();
    }

    [[nodiscard]] Box bounds() const override {
        const double reach = std::max(2.5 * std::max(radius_, coilRadius_), 0.3 * size_);
        return {{-reach, reach}, {ground(), ceiling() + 0.04 * size_}};
    }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const Point centre{0, sample.state[0]};
        const double support = supportHeight(sample);
        const Box box = bounds();
        Drawing drawing;
        drawing.emplace_back(level(box.x, 0, Ink::Guide));
        drawSupport(drawing, support, box, options);
        drawing.emplace_back(wireFromSide(support, centre.y + radius_));
        drawing.emplace_back(Oval{centre, {radius_, radius_}, Ink::Body});
        addArrows(drawing, sample, options);
        return drawing;
    }

    [[nodiscard]] const SolidStage* solid() const override { return this; }

    [[nodiscard]] std::vector<Hoop> hull() const override {
        return {{ground(), postDistance() + footRadius()},
                {beam() + 2 * postRadius(), postDistance() + postRadius()},
                {radius_ + length_ + body_.support.amplitude + rodLength(), postRadius()}};
    }

    [[nodiscard]] SolidScene build(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const double support = supportHeight(sample);
        const double ballTop = sample.state[0] + radius_;
        SolidScene scene{{0, sample.state[0], 0}, radius_, stand_};
        const Mesh wire = tubeMesh(helix_.path(support, ballTop), wireRadius_, windings_ <= 20 ? 10 : 6);
        scene.solids.push_back({std::make_shared<Mesh>(wire), Material::Wire});
        scene.solids.push_back({hanger_, Material::Steel, {0, support, 0}});
        scene.solids.push_back({collar_, Material::Steel, {0, ballTop, 0}});
        addArrows(scene.arrows, sample, options);
        return scene;
    }

private:
    [[nodiscard]] double supportHeight(const Sample& sample) const {
        return radius_ + length_ + body_.support.height({sample.t});
    }

    void addArrows(Drawing& drawing, const Sample& sample, const StageOptions& options) const {
        if (options.arrows) {
            drawArrows(drawing, {0, sample.state[0]}, std::max(radius_, coilRadius_) + 0.04 * size_,
                       arrowLengths(body_, extent_, sample, 0.22 * size_));
        }
    }

    [[nodiscard]] double ground() const {
        return std::min(extent_.heights.low, 0.0) - radius_ - 0.06 * size_;
    }
    [[nodiscard]] double postDistance() const {
        return std::max(2.2 * std::max(radius_, coilRadius_), 0.36 * size_);
    }
    [[nodiscard]] double postRadius() const { return 0.013 * size_; }
    [[nodiscard]] double footRadius() const { return 0.085 * size_; }
    [[nodiscard]] double beam() const { return ceiling() + 2 * postRadius(); }
    /// Long enough to stay in its sleeve when the support is lowest.
    [[nodiscard]] double rodLength() const {
        return beam() + 3 * postRadius() - (radius_ + length_ - body_.support.amplitude);
    }

    /// An arch on two feet, with a sleeve for the support's rod and a dashed line at the relaxed level.
    void buildStand() {
        const double x = postDistance();
        const double post = postRadius();
        const Polyline arch{{-x, ground(), 0}, {-x, beam(), 0}, {x, beam(), 0}, {x, ground(), 0}};
        Mesh painted = puckMesh({0, ceiling(), 0}, 2.2 * post, 4 * post);
        for (const double side : {-x, x}) {
            painted.add(puckMesh({side, ground(), 0}, footRadius(), 1.6 * post));
            painted.add(puckMesh({side, ground() + post, 0}, 1.8 * post, 4 * post));
            painted.add(puckMesh({side, -0.7 * post, 0}, 1.45 * post, 1.4 * post));
        }
        constexpr int dashes = 21;
        Mesh line;
        for (int dash = 0; dash < dashes; ++dash) {
            const double middle = x * (2 * dash + 1 - dashes) / dashes;
            const double half = 0.5 * x / dashes;
            line.add(tubeMesh({{middle - half, 0, 0}, {middle + half, 0, 0}}, 0.07 * post, 4));
        }
        stand_ = {
            {std::make_shared<Mesh>(tubeMesh(withBends(arch, 0.12 * size_), post, 16)), Material::Steel},
            {std::make_shared<Mesh>(std::move(painted)), Material::Paint},
            {std::make_shared<Mesh>(std::move(line)), Material::Guide}};
    }

    /// What holds the wire: a plate on a rod above, and a collar on the ball.
    void buildHanger() {
        Mesh hanger = puckMesh({}, std::max(1.15 * coilRadius_, 1.5 * postRadius()), 0.5 * plateThickness());
        hanger.add(puckMesh({0, 0.1 * plateThickness(), 0}, 0.7 * postRadius(),
                            rodLength() - 0.1 * plateThickness()));
        hanger_ = std::make_shared<Mesh>(std::move(hanger));
        const double collar = std::min(2.4 * wireRadius_, 0.4 * radius_);
        collar_ = std::make_shared<Mesh>(puckMesh({0, -0.4 * collar, 0}, collar, 0.9 * collar));
    }

    [[nodiscard]] double plateThickness() const { return 0.025 * size_; }

    [[nodiscard]] double ceiling() const {
        return radius_ + length_ + body_.support.amplitude +
               (body_.support.moves() ? 2 : 1) * plateThickness();
    }

    /// A plate on a rod that slides in and out of the ceiling.
    void drawSupport(Drawing& drawing, double support, const Box& box, const StageOptions& options) const {
        const Interval across = fullWidth(box, options);
        const double plateTop = support + plateThickness();
        const Interval plate{-1.6 * coilRadius_, 1.6 * coilRadius_};
        drawing.emplace_back(
            rectangle({across, {ceiling(), std::max(box.y.high, options.visible.y.high)}}, Ink::Fixture));
        drawing.emplace_back(level(across, ceiling(), Ink::Surface));
        if (body_.support.moves()) {
            drawing.emplace_back(
                rectangle({{-coilRadius_ / 4, coilRadius_ / 4}, {plateTop, ceiling()}}, Ink::Fixture));
        }
        drawOutlined(drawing, rectangle({plate, {support, plateTop}}, Ink::Fixture).points);
    }

    /// Seen from a little above, so that the turns show as loops.
    [[nodiscard]] Path wireFromSide(double top, double bottom) const {
        const double tilt = std::min(0.3, std::abs(top - bottom) / (12 * coilRadius_));
        Path path{.ink = Ink::Elastic};
        for (const Vector3& point : helix_.path(top, bottom)) {
            path.points.push_back({point.x(), point.y() - tilt * point.z()});
        }
        return path;
    }

    ElasticBody body_;
    Extent extent_;
    double radius_;
    double coilRadius_;
    int windings_;
    double length_;
    double size_; ///< About the height of the picture.
    Helix helix_;
    double wireRadius_;
    std::vector<Solid> stand_;
    std::shared_ptr<const Mesh> hanger_;
    std::shared_ptr<const Mesh> collar_;
};

} // namespace

std::unique_ptr<Stage> springStage(const Parameters& parameters, const Extent& extent) {
    return std::make_unique<SpringStage>(parameters, extent);
}

} // namespace bouncelab
