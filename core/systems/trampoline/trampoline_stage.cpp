#include "core/systems/trampoline/trampoline_stage.h"

#include "core/systems/elastic/side_view.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr double halfSide = 1.5;
constexpr double frameWidth = 0.16;
constexpr double frameThickness = 0.1;
constexpr int profileSegments = 40;

/// The angle from the ball's lowest point at which a round membrane leaves it. The free part is
/// b·ln(r/halfSide), which is harmonic, and it meets the ball at a tangent.
double wrapAngle(double height, double radius) {
    Interval angles{0, std::numbers::pi / 2};
    for (int halving = 0; halving < 60; ++halving) {
        const double angle = angles.middle();
        const double r = radius * std::sin(angle);
        const bool belowFreePart =
            height + radius * (1 - std::cos(angle)) < r * std::tan(angle) * std::log(r / halfSide);
        (belowFreePart ? angles.low : angles.high) = angle;
    }
    return angles.middle();
}

/// The right half of the sheet's cut through the centre, from the centre outwards.
std::vector<Point> membraneProfile(double height, double radius) {
    const double wrap = wrapAngle(height, radius);
    std::vector<Point> points;
    for (int i = 0; i <= profileSegments; ++i) {
        const double angle = wrap * i / profileSegments;
        points.push_back({radius * std::sin(angle), height + radius * (1 - std::cos(angle))});
    }
    const Point leaving = points.back();
    for (int i = profileSegments - 1; i >= 0; --i) {
        const double part = static_cast<double>(i) / profileSegments;
        points.push_back({halfSide * std::pow(leaving.x / halfSide, part), leaving.y * part});
    }
    return points;
}

/// The patch's cut through its centre is a parabola.
std::vector<Point> bezierProfile(double height) {
    std::vector<Point> points;
    for (int i = 0; i <= profileSegments; ++i) {
        const double part = static_cast<double>(i) / profileSegments;
        points.push_back({halfSide * part, height * (1 - part * part)});
    }
    return points;
}

class TrampolineStage final : public Stage {
public:
    TrampolineStage(const Parameters& parameters, const Extent& extent)
        : body_(parameters), extent_(extent), radius_(parameters.number("ball_radius")),
          bezier_(parameters.text("surface") == "bezier"),
          // The control net of the patch reaches lower than the sheet.
          ground_(std::min((bezier_ ? 1.8 : 1.1) * extent.heights.low - 0.15, -0.7)) {}

    [[nodiscard]] Box bounds() const override {
        const double top = std::max(extent_.heights.high + 2 * radius_, frameThickness);
        const double margin = 0.06 * (top - ground_);
        const double reach = halfSide + frameWidth + 0.3;
        return {{-reach, reach}, {ground_ - margin, top + margin}};
    }

    [[nodiscard]] Drawing draw(const Sample& sample, const StageOptions& options) const override {
        const double height = sample.state[0];
        const Point centre{0, height + radius_};
        Drawing drawing;
        drawGround(drawing, ground_, bounds(), options);
        drawing.emplace_back(level({-halfSide, halfSide}, 0, Ink::Guide));
        if (bezier_ && options.controlNet) {
            drawControlNet(drawing, 16.0 / 9 * std::min(height, 0.0));
        }
        drawing.emplace_back(Oval{centre, {radius_, radius_}, Ink::Body});
        drawing.emplace_back(sheet(height));
        drawFrameSide(drawing, -1);
        drawFrameSide(drawing, 1);
        if (options.arrows) {
            const double size = bounds().y.length();
            drawArrows(drawing, centre, radius_ + 0.04 * size,
                       arrowLengths(body_, extent_, sample, 0.3 * size));
        }
        return drawing;
    }

private:
    [[nodiscard]] Path sheet(double height) const {
        if (height >= 0) {
            return level({-halfSide, halfSide}, 0, Ink::Elastic);
        }
        const std::vector<Point> right = bezier_ ? bezierProfile(height) : membraneProfile(height, radius_);
        Path path{{right.rbegin(), right.rend() - 1}, Ink::Elastic};
        for (Point& point : path.points) {
            point.x = -point.x;
        }
        path.points.insert(path.points.end(), right.begin(), right.end());
        return path;
    }

    static void drawControlNet(Drawing& drawing, double depth) {
        const Path net{{{-halfSide, 0}, {-halfSide / 3, depth}, {halfSide / 3, depth}, {halfSide, 0}},
                       Ink::Guide};
        drawing.emplace_back(net);
        for (const Point& point : net.points) {
            drawing.emplace_back(Oval{point, {0.03, 0.03}, Ink::Marker});
        }
    }

    /// The rail in section, on a splayed leg with a foot. `side` is −1 or 1.
    void drawFrameSide(Drawing& drawing, double side) const {
        const double rail = halfSide + frameWidth;
        const double top = frameThickness / 2;
        Path outline{{{halfSide, top},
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
                      {halfSide, -top}},
                     Ink::Fixture};
        for (Point& point : outline.points) {
            point.x *= side;
        }
        drawing.emplace_back(outline);
        outline.points.push_back(outline.points.front());
        outline.ink = Ink::Surface;
        drawing.emplace_back(outline);
    }

    ElasticBody body_;
    Extent extent_;
    double radius_;
    bool bezier_;
    double ground_;
};

} // namespace

std::unique_ptr<Stage> trampolineStage(const Parameters& parameters, const Extent& extent) {
    return std::make_unique<TrampolineStage>(parameters, extent);
}

} // namespace bouncelab
