#include "core/systems/spring/spring_stage.h"

#include "core/systems/elastic/side_view.h"

#include <algorithm>

namespace bouncelab {
namespace {

class SpringStage final : public Stage {
public:
    SpringStage(const Parameters& parameters, const Extent& extent)
        : body_(parameters), extent_(extent), radius_(parameters.number("ball_radius")),
          coilRadius_(parameters.number("coil_radius")), windings_(parameters.number("windings")),
          // The length is only a look, so it grows where the ball would otherwise pass through the support.
          length_(
              std::max(parameters.number("length"), (extent.heights.high + body_.support.amplitude) / 0.8)),
          size_(length_ + 2 * radius_ - std::min(extent.heights.low, 0.0)) {}

    [[nodiscard]] Box bounds() const override {
        const double reach = std::max(2.5 * std::max(radius_, coilRadius_), 0.3 * size_);
        return {{-reach, reach},
                {std::min(extent_.heights.low, 0.0) - radius_ - 0.06 * size_, ceiling() + 0.04 * size_}};
    }

    [[nodiscard]] Drawing draw(const Sample& sample, const StageOptions& options) const override {
        const Point centre{0, sample.state[0]};
        const double support = radius_ + length_ + body_.support.height({sample.t});
        const Box box = bounds();
        Drawing drawing;
        drawing.emplace_back(level(box.x, 0, Ink::Guide));
        drawSupport(drawing, support, box, options);
        drawing.emplace_back(helix(support, centre.y + radius_));
        drawing.emplace_back(Oval{centre, {radius_, radius_}, Ink::Body});
        if (options.arrows) {
            drawArrows(drawing, centre, std::max(radius_, coilRadius_) + 0.04 * size_,
                       arrowLengths(body_, extent_, sample, 0.22 * size_));
        }
        return drawing;
    }

private:
    [[nodiscard]] double plateThickness() const { return 0.025 * size_; }

    [[nodiscard]] double ceiling() const {
        return radius_ + length_ + body_.support.amplitude +
               (body_.support.moves() ? 2 : 1) * plateThickness();
    }

    /// A plate on a rod that slides in and out of the ceiling.
    void drawSupport(Drawing& drawing, double support, const Box& box, const StageOptions& options) const {
        const Interval across{std::min(box.x.low, options.visible.x.low),
                              std::max(box.x.high, options.visible.x.high)};
        const double plateTop = support + plateThickness();
        const Interval plate{-1.6 * coilRadius_, 1.6 * coilRadius_};
        drawing.emplace_back(
            rectangle({across, {ceiling(), std::max(box.y.high, options.visible.y.high)}}, Ink::Fixture));
        drawing.emplace_back(level(across, ceiling(), Ink::Surface));
        if (body_.support.moves()) {
            drawing.emplace_back(
                rectangle({{-coilRadius_ / 4, coilRadius_ / 4}, {plateTop, ceiling()}}, Ink::Fixture));
        }
        Path outline = rectangle({plate, {support, plateTop}}, Ink::Fixture);
        drawing.emplace_back(outline);
        outline.points.push_back(outline.points.front());
        outline.ink = Ink::Surface;
        drawing.emplace_back(outline);
    }

    /// The wire, seen from a little above so that its turns show as loops. It starts and ends on the axis.
    [[nodiscard]] Path helix(double top, double bottom) const {
        const double stem = std::min(0.05 * length_, std::abs(top - bottom) / 6);
        const double span = top - bottom - 2 * stem;
        // The wire keeps its length, (2π·windings·r)² + span², until the coil is nearly straight.
        const double relaxedSpan = 0.9 * length_;
        const double turning = fullTurn * windings_;
        const double square =
            coilRadius_ * coilRadius_ + (relaxedSpan * relaxedSpan - span * span) / (turning * turning);
        const double radius = std::sqrt(std::max(square, 0.01 * coilRadius_ * coilRadius_));
        const double tilt = std::min(0.4 * radius, stem);
        const int segments = 24 * static_cast<int>(windings_);
        Path path{{{0, top}}, Ink::Elastic};
        for (int i = 0; i <= segments; ++i) {
            const double part = static_cast<double>(i) / segments;
            const double opening = std::min(1.0, 4 * windings_ * std::min(part, 1 - part));
            path.points.push_back({radius * std::sin(turning * part),
                                   top - stem - span * part + opening * tilt * std::cos(turning * part)});
        }
        path.points.push_back({0, bottom});
        return path;
    }

    ElasticBody body_;
    Extent extent_;
    double radius_;
    double coilRadius_;
    double windings_;
    double length_;
    double size_; ///< About the height of the picture.
};

} // namespace

std::unique_ptr<Stage> springStage(const Parameters& parameters, const Extent& extent) {
    return std::make_unique<SpringStage>(parameters, extent);
}

} // namespace bouncelab
