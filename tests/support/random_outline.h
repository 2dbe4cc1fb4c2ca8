#pragma once

// Closed outlines that are as awkward as can be drawn, and a check for lost balls that shares nothing with
// the engine: how often a ray from a ball crosses each closed line must stay odd, or stay even.

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "tests/support/drawings.h"

#include <fmt/format.h>

#include <random>

namespace bouncelab::testing {

class RandomOutline {
public:
    /// Without curves and ellipses, a bounce costs a fifth as much.
    explicit RandomOutline(std::uint64_t seed, bool withCurves = true)
        : dice_(seed), withCurves_(withCurves), parameters_(arenaModel().defaults()) {
        const double scale = std::pow(10.0, pick({0, 0, 0, -3, 3}));
        const Point centre = Point{pick({0, 0, 7}), pick({0, 0, -3})} * scale;
        drawOutline(centre, scale);
        drawObstacles(centre, scale);
        if (between(0, 1) < 0.15) {
            const Point amplitude = anyWay(0.02 * scale);
            for (Piece& piece : pieces_) {
                piece = shaken(piece, amplitude, 1.5);
            }
            shake_ = amplitude;
        }
        const double gravity = pick({0, 9.81}) * scale;
        parameters_ = arenaOf(pieces_, centre, {},
                              {{"gravity", gravity},
                               {"restitution", gravity > 0 ? pick({1, 1, 1, 0.9, 0.5, 0}) : 1.0},
                               {"ball_radius", pick({0, 0, 0.003, 0.05}) * scale},
                               {"start", "random"},
                               {"balls", 32.0},
                               {"spread_x", 0.5 * scale},
                               {"spread_y", 0.5 * scale},
                               {"random_speed", 3 * scale},
                               {"seed", static_cast<double>(seed)}});
        doubt_ = 1e-4 * scale;
    }

    /// The same outline, with balls that have a size, a spin and friction.
    RandomOutline& roughen() {
        const double radius = pick({0.003, 0.05, 0.2}) * 2 * parameters_.number("spread_x");
        for (const auto& [key, value] :
             {std::pair{"ball_radius", radius},
              {"friction", pick({0.02, 0.2, 0.2, 0.6, 1, 3, 100})},
              {"tangential_restitution", pick({0, 0, 0.4, 1})},
              {"inertia", pick({0.01, 0.4, 0.4, 1})},
              {"spin", pick({0, 1, -10}) * parameters_.number("random_speed") / radius},
              {"restitution", pick({1, 0.9, 0.5, 0.2, 0})},
              {"balls", 8.0}}) {
            parameters_.set(key, value);
        }
        return *this;
    }

    [[nodiscard]] const Parameters& parameters() const { return parameters_; }

    struct Outcome {
        std::string fault;
        std::string stop; ///< Why the run stopped, if it did.
        std::uint64_t events = 0;
    };

    /// Looks at every ball `looks` times, `interval` seconds apart. Inelastic balls soon slide or rest, so
    /// their looks are a second apart.
    [[nodiscard]] Outcome run(int looks, double interval) const {
        if (!arenaModel().check(parameters_).empty()) {
            return {};
        }
        const auto simulation = arenaModel().start(parameters_);
        std::vector<Sample> starts;
        std::vector<std::vector<int>> sides;
        sides.reserve(simulation->bodyCount());
        for (std::size_t ball = 0; ball < simulation->bodyCount(); ++ball) {
            sides.push_back(sidesOf(starts.emplace_back(simulation->sample(ball))));
        }
        Outcome outcome;
        interval = isElastic() ? interval : 1;
        for (int look = 1; look <= looks && outcome.fault.empty(); ++look) {
            try {
                runTo(*simulation, look * interval);
            } catch (const RunStopped& stopped) {
                outcome.stop = stopped.what();
                break;
            }
            for (std::size_t ball = 0; ball < starts.size() && outcome.fault.empty(); ++ball) {
                const Sample now = simulation->sample(ball);
                if (const std::string fault = faultOf(starts[ball], sides[ball], now); !fault.empty()) {
                    outcome.fault = fmt::format("at t = {}, ball {} {}", now.t, ball, fault);
                }
                if (parameters_.number("friction") > 0) { // or an early loss would hide a later gain
                    starts[ball] = now;
                }
            }
        }
        outcome.events = simulation->eventCount();
        return outcome;
    }

    /// A closed line that lies between two samples of a ball.
    [[nodiscard]] std::optional<std::size_t> lineCrossed(const Sample& before, const Sample& after) const {
        return lineBetween(sidesOf(before), sidesOf(after));
    }

private:
    static std::optional<std::size_t> lineBetween(const std::vector<int>& first,
                                                  const std::vector<int>& second) {
        for (std::size_t loop = 0; loop < first.size(); ++loop) {
            if (first[loop] + second[loop] == 1) {
                return loop;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isElastic() const {
        return parameters_.number("restitution") == 1 && parameters_.number("friction") == 0;
    }

    // Compilers take the arguments of a call in different orders, so no call may have two draws in them.
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(dice_() >> 11U) * 0x1p-53;
    }
    double pick(std::initializer_list<double> values) { return std::data(values)[dice_() % values.size()]; }
    Point anyWay(double length) { return heading(between(0, 7)) * length; }

    void add(const Piece& piece, bool backwards = false) {
        pieces_.push_back(piece);
        const int steps = piece.type == PieceType::Segment ? 1 : 600;
        for (int i = 0; i <= steps; ++i) {
            loops_.back().push_back(piece.at(static_cast<double>(backwards ? steps - i : i) / steps));
        }
    }

    void drawOutline(Point centre, double scale) {
        const auto count = static_cast<int>(pick({3, 4, 5, 7, 9}));
        std::vector<Point> corners;
        corners.reserve(count);
        for (int i = 0; i < count; ++i) {
            const double distance = between(1.2, 2) * scale;
            corners.push_back(centre +
                              heading(2 * std::numbers::pi * (i + between(-0.2, 0.2)) / count) * distance);
        }
        loops_.emplace_back();
        Point arrival = corners[0] - corners.back();
        for (int i = 0; i < count; ++i) {
            const Point from = corners[i];
            const Point to = corners[(i + 1) % count];
            const Point chord = to - from;
            const Point side = leftOf(chord) * pick({1, -1}) * 0.3;
            const auto near = [&](Point point) { return point + anyWay(between(0, 0.6) * norm(chord)); };
            const double kind = withCurves_ ? pick({0, 0, 1, 1, 2, 3, 4, 5, 6, 7}) : pick({0, 0, 1});
            if (kind == 0) {
                add(segment(from, to));
            } else if (kind == 1) { // its ends meet the others only to rounding
                const bool bulgesIn = between(0, 1) < 0.4;
                const Point middle =
                    (from + to) / 2 + leftOf(chord) * (between(0.3, 2) * (bulgesIn ? -1 : 1));
                const auto angleOf = [&](Point end) {
                    return std::atan2((end - middle).y, (end - middle).x);
                };
                add(arc(middle, norm(from - middle), angleOf(bulgesIn ? to : from),
                        angleOf(bulgesIn ? from : to)),
                    bulgesIn);
            } else if (kind == 2) {
                const Point last = near(to);
                add(curve(from, near(from), last, to));
            } else if (kind == 3) { // a smooth joint, or a cusp
                const Point last = near(to);
                add(curve(from, from + unit(arrival) * (pick({0.4, -0.4}) * norm(chord)), last, to));
            } else if (kind == 4) { // a cusp in the middle
                add(curve(from, to + side, from + side, to));
            } else if (kind == 5) { // a loop
                add(curve(from, to + chord / 2 + side, from - chord / 2 + side, to));
            } else if (kind == 6) { // a handle of no length
                add(curve(from, from, near(to), to));
            } else { // drawn twice, with a piece of no length
                add(segment(from, to));
                pieces_.push_back(curve(to, to - chord / 3, from + chord / 5, from));
                pieces_.push_back(segment(to, to));
            }
            arrival = loops_.back().back() - loops_.back()[loops_.back().size() - 2];
            arrival = kind >= 2 && kind <= 6 ? to - pieces_.back().points[2] : arrival;
        }
    }

    void drawObstacles(Point centre, double scale) {
        for (auto count = static_cast<int>(pick({0, 1, 2, 3})); count > 0; --count) {
            const Point place = centre + anyWay(between(0.5, 1.5) * scale);
            const double size = between(0.1, 0.6) * scale;
            const double kind = pick({0, 1, 2, 3, 4});
            if (kind <= 2) {
                loops_.emplace_back();
                const bool isOval = kind == 1 && withCurves_;
                const double angle = isOval ? between(0, 7) : 0;
                add(isOval ? ellipse(place, {size, size * between(0.05, 1)}, angle) : circle(place, size));
            }
            if (kind == 2) { // touches that circle at a cusp
                pieces_.push_back(segment(place + Point{-2 * size, -size}, place + Point{2 * size, -size}));
            } else if (kind == 3) {
                pieces_.push_back(segment(place, place + anyWay(2 * scale)));
            } else if (kind == 4) {
                pieces_.push_back(pegs(place, 3, 4, size / 10, {size / 1.5, size / 2}));
            }
        }
    }

    /// For each loop, 1 inside and 0 outside; −1 where the ball is too near it to tell.
    [[nodiscard]] std::vector<int> sidesOf(const Sample& sample) const {
        const Point ball = Point{sample.state[0], sample.state[1]} -
                           shake_ * std::sin(2 * std::numbers::pi * 1.5 * sample.t);
        std::vector<int> sides;
        for (const std::vector<Point>& loop : loops_) {
            int side = 0;
            for (Point from = loop.back() - ball; const Point corner : loop) {
                const Point to = corner - ball;
                if (from.y * to.y <= 0 || std::min(std::abs(from.y), std::abs(to.y)) < doubt_) {
                    const Point way = to - from;
                    if (way != Point() &&
                        norm(from + way * std::clamp(-dot(from, way) / dot(way, way), 0.0, 1.0)) < doubt_) {
                        side = -1;
                        break;
                    }
                    side ^= (from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0) ? 1 : 0;
                }
                from = to;
            }
            sides.push_back(side);
        }
        return sides;
    }

    [[nodiscard]] std::string faultOf(const Sample& start, const std::vector<int>& first,
                                      const Sample& now) const {
        if (const auto loop = lineBetween(first, sidesOf(now))) {
            return fmt::format("has crossed closed line {}", *loop);
        }
        const double gain = now.energy.total() - start.energy.total() - (now.energy.work - start.energy.work);
        const double scale = start.energy.kinetic + std::abs(start.energy.gravitational) +
                             now.energy.kinetic + std::abs(now.energy.gravitational);
        return (isElastic() ? std::abs(gain) : gain) <= 1e-8 * scale
                   ? std::string()
                   : fmt::format("has gained {} of its energy", gain / scale);
    }

    std::mt19937_64 dice_;
    bool withCurves_;
    Pieces pieces_;
    std::vector<std::vector<Point>> loops_;
    Point shake_;
    double doubt_ = 0;
    Parameters parameters_;
};

/// Runs the seeds below `count`, and gives the first fault or stop with its seed, and the events of all.
inline RandomOutline::Outcome outcomeOfSeeds(std::size_t count,
                                             const std::function<RandomOutline::Outcome(std::size_t)>& run) {
    std::vector<RandomOutline::Outcome> outcomes(count);
    inParallel(count, [&](std::size_t seed) { outcomes[seed] = run(seed); });
    RandomOutline::Outcome all;
    for (std::size_t seed = 0; seed < count; ++seed) {
        const auto& [fault, stop, events] = outcomes[seed];
        if (all.fault.empty() && !(fault + stop).empty()) {
            all.fault = fmt::format("seed {}: {}{}", seed, fault, stop);
        }
        all.events += events;
    }
    return all;
}

} // namespace bouncelab::testing
