#include "core/systems/trampoline/trampoline_stage.h"

#include "core/engine/solid_stage.h"
#include "core/math/meshes/bezier_patch.h"
#include "core/math/meshes/membrane.h"
#include "core/systems/elastic/elastic_arrows.h"
#include "core/systems/trampoline/trampoline_frame.h"
#include "core/systems/vertical/side_view.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr double halfSide = 1.5;
constexpr double frameWidth = 0.16;
constexpr double frameThickness = 0.1;

/// The right half of the patch's cut through its centre, from the centre outwards.
std::vector<Point> profileOf(const BezierPatch& patch) {
    constexpr int segments = 40;
    std::vector<Point> points;
    for (int i = 0; i <= segments; ++i) {
        const Vector3 point = patch.at(0.5, 0.5 + 0.5 * i / segments).position;
        points.push_back({point.x(), point.y()});
    }
    return points;
}

BezierPatch patchUnder(double height) {
    return BezierPatch::sheet(halfSide, std::min(height, 0.0));
}

Mesh flatSheet() {
    return gridMesh(1, 1, [](int row, int column) {
        return Vertex{{halfSide * (2 * column - 1), 0, halfSide * (2 * row - 1)}, {0, 1, 0}};
    });
}

class TrampolineStage final : public Stage, public SolidStage {
public:
    TrampolineStage(const Parameters& parameters, const Extent& extent)
        : body_(parameters), extent_(extent), radius_(parameters.number(keys::vertical::ballRadius)),
          bezier_(parameters.text(keys::trampoline::surface) == "bezier"),
          // The control net of the patch reaches lower than the sheet.
          ground_(std::min((bezier_ ? 1.8 : 1.1) * extent.heights.low - 0.15, -0.7)),
          membrane_(halfSide, radius_), frame_(trampolineFrame(halfSide, ground_)) {}

    [[nodiscard]] Box bounds() const override {
        const double top = std::max(extent_.heights.high + 2 * radius_, frameThickness);
        const double margin = 0.06 * (top - ground_);
        const double reach = halfSide + frameWidth + 0.3;
        return {{-reach, reach}, {ground_ - margin, top + margin}};
    }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const double height = sample.state[0];
        const Point centre{0, height + radius_};
        Drawing drawing;
        drawGround(drawing, ground_, bounds(), options);
        drawing.emplace_back(level({-halfSide, halfSide}, 0, Ink::Guide));
        if (bezier_ && options.controlNet) {
            drawControlNet(drawing, patchUnder(height));
        }
        drawing.emplace_back(Oval{centre, {radius_, radius_}, Ink::Body});
        drawing.emplace_back(sheet(height));
        drawFrameSide(drawing, -1);
        drawFrameSide(drawing, 1);
        addArrows(drawing, sample, options);
        return drawing;
    }

    [[nodiscard]] const SolidStage* solid() const override { return this; }
    [[nodiscard]] bool hasControlNet() const override { return bezier_; }

    [[nodiscard]] std::vector<Hoop> hull() const override {
        return {{ground_, frame_.reach},
                {frameThickness, frame_.reach},
                {std::max(extent_.heights.high, 0.0) + 2 * radius_, radius_}};
    }

    [[nodiscard]] SolidScene build(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const double height = sample.state[0];
        SolidScene scene{{0, height + radius_, 0}, radius_, frame_.solids};
        const BezierPatch patch = patchUnder(height);
        Mesh fabric = height >= 0 ? flatSheet() : bezier_ ? patch.mesh() : membrane_.mesh(height);
        scene.solids.push_back({std::make_shared<Mesh>(std::move(fabric)), Material::Fabric});
        if (bezier_ && options.controlNet) {
            scene.solids.push_back({std::make_shared<Mesh>(patch.netMesh(0.011)), Material::Guide});
        }
        addArrows(scene.arrows, sample, options);
        return scene;
    }

private:
    void addArrows(Drawing& drawing, const Sample& sample, const StageOptions& options) const {
        if (options.arrows) {
            const double size = bounds().y.length();
            drawArrows(drawing, {0, sample.state[0] + radius_}, radius_ + 0.04 * size,
                       arrowLengths(body_, extent_, sample, 0.3 * size));
        }
    }

    [[nodiscard]] Path sheet(double height) const {
        if (height >= 0) {
            return level({-halfSide, halfSide}, 0, Ink::Elastic);
        }
        const std::vector<Point> right = bezier_ ? profileOf(patchUnder(height)) : membrane_.profile(height);
        Path path{{right.rbegin(), right.rend() - 1}, Ink::Elastic};
        for (Point& point : path.points) {
            point.x = -point.x;
        }
        path.points.insert(path.points.end(), right.begin(), right.end());
        return path;
    }

    static void drawControlNet(Drawing& drawing, const BezierPatch& patch) {
        Path net{.ink = Ink::Guide};
        for (const Vector3& point : patch.control[1]) {
            net.points.push_back({point.x(), point.y()});
        }
        drawing.emplace_back(net);
        for (const Point& point : net.points) {
            drawing.emplace_back(Oval{point, {0.03, 0.03}, Ink::Marker});
        }
    }

    /// The rail in section, on a splayed leg with a foot. `side` is −1 or 1.
    void drawFrameSide(Drawing& drawing, double side) const {
        const double rail = halfSide + frameWidth;
        const double top = frameThickness / 2;
        std::vector<Point> corners{{halfSide, top},
                                   {rail, top},
                                   {rail, -top},
                                   {rail - 0.04, -top},
                                   {rail + 0.08, ground_ + 0.04},
                                   {rail + 0.16, ground_ + 0.04},
                                   {rail + 0.16, ground_},
                                   {rail - 0.08, ground_},
                                   {rail - 0.08, ground_ + 0.04},
                                   {rail, ground_ + 0.04},
                                   {halfSide + 0.04, -top},
                                   {halfSide, -top}};
        for (Point& corner : corners) {
            corner.x *= side;
        }
        drawOutlined(drawing, std::move(corners));
    }

    ElasticBody body_;
    Extent extent_;
    double radius_;
    bool bezier_;
    double ground_;
    Membrane membrane_;
    TrampolineFrame frame_;
};

} // namespace

std::unique_ptr<Stage> trampolineStage(const Parameters& parameters, const Extent& extent) {
    return std::make_unique<TrampolineStage>(parameters, extent);
}

} // namespace bouncelab
