#include "core/systems/paddle/paddle_stage.h"

#include "core/base/translation.h"
#include "core/engine/force_scale.h"
#include "core/systems/paddle/paddle_run.h"
#include "core/systems/paddle/slack_tether.h"
#include "core/systems/paddle/tether_tension.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::paddle {
namespace {

/// The largest values that a run reaches.
struct Extent {
    double side = 0;
    double top = 0;
    double speed = 0;
    double energy = 0; ///< Per unit mass, from the paddle's lowest level.
};

/// Widens `seen` to all that its energy allows, for a run that is too long to look through.
void allowForTheRest(const Setup& setup, double duration, Extent& seen) {
    seen.speed = std::max(seen.speed, std::sqrt(2 * seen.energy));
    double reach = HUGE_VAL;
    if (setup.stiffness > 0) {
        const double stretch = std::sqrt(2 * seen.energy / setup.stiffness);
        reach = setup.switched ? std::hypot(setup.slackLength, stretch) : setup.slackLength + stretch;
    }
    const double climb = setup.gravity > 0 ? seen.energy / setup.gravity - setup.amplitude : HUGE_VAL;
    seen.top =
        std::max(seen.top, std::min({climb, reach + setup.amplitude, seen.top + seen.speed * duration}));
    // Only the tether changes vx, and it never does while x and vx are both 0.
    const double drift = setup.stiffness > 0 && seen.side > 0 ? seen.speed : std::abs(setup.start[Vx]);
    seen.side = std::max(seen.side, std::min(reach, seen.side + drift * duration));
}

Extent lookAhead(const Setup& setup, double duration) {
    constexpr int allowedCalls = 5000; // Each takes one step or one sample.
    const auto simulation = makeSimulation(setup);
    Extent seen;
    double t = 0;
    for (int call = 0; call < allowedCalls; ++call) {
        if (!simulation->advanceTo(t, 1, nullptr)) {
            continue;
        }
        const auto [time, state, energy] = simulation->sample(0);
        const double speed = std::hypot(state[Vx], state[Vy]);
        seen = {std::max(seen.side, std::abs(state[X])), std::max(seen.top, state[Y]),
                std::max(seen.speed, speed),
                std::max(seen.energy, energy.total() / setup.mass + setup.gravity * setup.amplitude)};
        if (t >= duration) {
            return seen;
        }
        t = std::min(duration, t + setup.timeScale / 24);
    }
    allowForTheRest(setup, duration, seen);
    return seen;
}

class PaddleStage final : public Stage {
public:
    PaddleStage(const Setup& setup, double duration) : setup_(setup) {
        const Extent extent = lookAhead(setup, duration);
        const double top = std::max(extent.top, setup.amplitude) + setup.size;
        const double height = top + setup.amplitude;
        const double side = std::max(1.06 * (extent.side + setup.size), 0.4 * height);
        thickness_ = 0.035 * height;
        bounds_ = {{-side, side}, {-setup.amplitude - 2 * thickness_, top + 0.06 * height}};

        const double longestArrow = 0.25 * height;
        const double strongest =
            std::max(setup.gravity, setup.tension(std::hypot(extent.side, extent.top + setup.amplitude)));
        velocityScale_ = extent.speed > 0 ? longestArrow / extent.speed : 0;
        forces_ = {setup.gravity, strongest, longestArrow};
    }

    [[nodiscard]] Box bounds() const override { return bounds_; }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Sample& sample = world.followed;
        const State& state = sample.state;
        const Point anchor{0, setup_.paddleHeight(sample.t)};
        const Point centre{state[X], state[Y]};
        const auto [left, right] = options.visible.x.length() > 0 ? options.visible.x : bounds_.x;
        const double underside = anchor.y - thickness_;

        const Path outline = outlineOf(state);
        const double dot = 0.14 * setup_.size;
        const double length = std::hypot(centre.x, centre.y - anchor.y);
        const bool taut = length >= setup_.slackLength * (1 - 1e-9);

        Drawing drawing{
            Path{{{left, anchor.y}, {right, anchor.y}, {right, underside}, {left, underside}}, Ink::Fixture},
            Path{{{left, anchor.y}, {right, anchor.y}}, Ink::Surface},
            outline,
            Oval{markOf(state), {dot, dot}, Ink::Marker},
            taut ? Path{{anchor, centre}, Ink::Elastic}
                 : Path{slackTether(anchor, centre, setup_.slackLength), Ink::Slack},
            Oval{anchor, {0.35 * thickness_, 0.35 * thickness_}, Ink::Marker}};
        if (options.arrows) {
            const auto addArrow = [&](Point vector, double scale, Ink ink, const std::string& label) {
                if (const Point to{centre.x + vector.x * scale, centre.y + vector.y * scale};
                    to != centre && std::isfinite(scale)) {
                    drawing.emplace_back(Arrow{centre, to, ink, label});
                }
            };
            const double pull = tetherTension(setup_, sample);
            addArrow({0, -1}, forces_.length(setup_.gravity), Ink::Weight, Core::tr("weight"));
            addArrow({-centre.x, anchor.y - centre.y}, forces_.length(pull) / length, Ink::Force,
                     forces_.label(Core::tr("tether"), pull));
            addArrow({state[Vx], state[Vy]}, velocityScale_, Ink::Velocity, Core::tr("velocity"));
        }
        return drawing;
    }

    [[nodiscard]] std::vector<Point> marks(const Event& event) const override {
        std::vector<Point> points;
        for (std::size_t index = 0; index < setup_.sides && isLanding(event); ++index) {
            if (setup_.isLowest(event.after.state, index)) {
                points.push_back(setup_.vertex(event.after.state, index));
            }
        }
        return points;
    }

    [[nodiscard]] double bodyRadius() const override { return setup_.size; }

    [[nodiscard]] ImpactFigure impact(const Sample& before, const Sample& after) const override {
        const Point centre{after.state[X], after.state[Y]};
        const double size = setup_.size;
        const double level = centre.y - setup_.depth(after.state[Angle]);
        // The impulse is upright, and passes through the vertex or, of an edge, somewhere along it.
        const double kick = after.state[Vy] - before.state[Vy];
        const double spinChange = after.state[Spin] - before.state[Spin];
        const double lever = kick > 0 ? setup_.gyration * spinChange / kick : 0;
        const double x = centre.x + lever;
        return {{Path{{{centre.x - 3 * size, level}, {centre.x + 3 * size, level}}, Ink::Surface},
                 outlineOf(after.state), Path{{centre, {x, centre.y}}, Ink::Lever},
                 Oval{centre, {0.05 * size, 0.05 * size}, Ink::Marker},
                 Arrow{{x, level}, {x, centre.y + 1.15 * size}, Ink::Force}},
                setup_.mass * kick,
                lever,
                spinChange};
    }

    [[nodiscard]] std::vector<KeyEntry> key() const override {
        std::vector<KeyEntry> entries{{Ink::Twin, Core::phrase("twin")},
                                      {Ink::Trail, Core::phrase("path of the centre")},
                                      {Ink::Impact, Core::phrase("where a corner struck the paddle")}};
        if (setup_.stiffness > 0) {
            entries.push_back({Ink::Elastic, Core::phrase("tether, taut")});
            entries.push_back({Ink::Slack, Core::phrase("tether, slack")});
        }
        return entries;
    }

private:
    [[nodiscard]] Path outlineOf(const State& state) const {
        Path outline{.ink = Ink::Body};
        for (std::size_t index = 0; index < setup_.sides; ++index) {
            outline.points.push_back(setup_.vertex(state, index));
        }
        return outline;
    }

    /// Just inside vertex 0, so that the dot never dips into the paddle.
    [[nodiscard]] Point markOf(const State& state) const {
        const Point vertex = setup_.vertex(state, 0);
        return {std::lerp(state[X], vertex.x, 0.68), std::lerp(state[Y], vertex.y, 0.68)};
    }

    Setup setup_;
    Box bounds_;
    double thickness_ = 0;     ///< Of the paddle.
    double velocityScale_ = 0; ///< Metres of arrow for 1 m/s.
    ForceScale forces_;        ///< For forces in N/kg.
};

} // namespace

std::unique_ptr<Stage> makeStage(const Setup& setup, double duration) {
    return std::make_unique<PaddleStage>(setup, duration);
}

} // namespace bouncelab::paddle
