// Each dot of a Poincaré section must follow from the one before by a map that is written separately.

#include "core/instruments/poincare/poincare.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/core/instruments/plain_maps.h"

#include <map>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

constexpr double g = 9.81;

/// Twelve seeded orbits and one added at `added`, from their first dots.
std::map<std::size_t, std::vector<Point>> orbitsOf(const Scenario& scenario, Point added, double dots = 30) {
    const auto analysis =
        computed<PoincareAnalysis>(with(scenario, {{"poincare_orbits", 12.0},
                                                   {"poincare_points", dots},
                                                   {"poincare_transient", 0.0},
                                                   {"poincare_added", std::vector{added.x, added.y}}}));
    std::map<std::size_t, std::vector<Point>> orbits;
    for (const PointBatch& batch : analysis->points()) {
        orbits[batch.orbit] = *batch.points;
    }
    return orbits;
}

/// A bowl of half-width 1 as a curve with a parameter u, under a ball that stays below its rim.
struct PlainBowl {
    std::function<Point(double)> at;
    std::function<Point(double)> along;
    std::function<double(double)> parameterAtX;
    double energy = 0;

    [[nodiscard]] double arcTo(double u) const {
        constexpr int parts = 400; // Simpson's rule
        double sum = 0;
        for (int i = 0; i <= parts; ++i) {
            const Point d = along(u * std::max(i, 1) / parts * (i == 0 ? 1e-9 : 1));
            sum += std::hypot(d.x, d.y) * (i == 0 || i == parts ? 1 : 2 + 2 * (i % 2));
        }
        return sum * u / (3 * parts);
    }

    [[nodiscard]] Point tangent(double u) const {
        const Point d = along(u);
        return {d.x / std::hypot(d.x, d.y), d.y / std::hypot(d.x, d.y)};
    }

    [[nodiscard]] Point next(Point dot) const {
        const double u =
            std::copysign(firstFall([&](double w) { return std::abs(dot.x) - arcTo(w); }, 0.25), dot.x);
        const Point p = at(u);
        const Point t = tangent(u);
        const double normal = std::sqrt(2 * (energy - g * p.y) - dot.y * dot.y);
        const Point v{dot.y * t.x - normal * t.y, dot.y * t.y + normal * t.x};
        const auto clearance = [&](double s) {
            const double x = p.x + v.x * s;
            return std::abs(x) >= 1 ? -1 : p.y + (v.y - g * s / 2) * s - at(parameterAtX(x)).y;
        };
        const double flight = firstFall(clearance, 1e-4);
        const double landing = parameterAtX(p.x + v.x * flight);
        return {arcTo(landing), v.x * tangent(landing).x + (v.y - g * flight) * tangent(landing).y};
    }
};

PlainBowl plainBowl(std::string_view shape, double depth) {
    if (shape == "parabola") {
        return {[=](double u) { return Point{u, depth * u * u}; },
                [=](double u) { return Point{1, 2 * depth * u}; }, [](double x) { return x; }};
    }
    if (shape == "wedge") {
        return {[=](double u) { return Point{u, depth * std::abs(u)}; },
                [=](double u) { return Point{1, std::copysign(depth, u)}; }, [](double x) { return x; }};
    }
    return {[=](double u) { return Point{std::sin(u), depth * (1 - std::cos(u))}; },
            [=](double u) { return Point{std::cos(u), depth * std::sin(u)}; },
            [](double x) { return std::asin(x); }};
}

/// The triangle of unit mass over a moving paddle, with a tether that stretches. Its section is a projection,
/// so the whole state is carried from one dot to the next.
class PlainPaddle {
public:
    explicit PlainPaddle(const Parameters& p)
        : size_(p.number("size")), amplitude_(p.number("amplitude")), omega_(p.number("angular_frequency")),
          y_{p.number("x"),  p.number("y"),  p.number("angle"),
             p.number("vx"), p.number("vy"), p.number("spin")} {}

    Point next() {
        constexpr double h = 1e-4;
        if (t_ > 0 || gap(y_, 0) > 1e-12 || rise() > 0) {
            while (gap(after(h), t_ + h) >= 0) {
                y_ = after(h);
                t_ += h;
            }
            const double last = firstFall([&](double s) { return gap(after(s), t_ + s); }, h);
            y_ = after(last);
            t_ += last;
        }
        const double gyration = size_ * size_ / 4;
        const double arm = lever();
        const double impulse = -2 * rise() / (1 + arm * arm / gyration);
        y_[4] += impulse;
        y_[5] += impulse * arm / gyration;
        return {std::asin(arm / size_), (gyration * y_[5] - arm * climb()) / (gyration + arm * arm)};
    }

private:
    [[nodiscard]] static double lowestDirection(const State& y) {
        return std::ranges::min({y[2] + pi / 2, y[2] + pi / 2 + 2 * pi / 3, y[2] + pi / 2 + 4 * pi / 3}, {},
                                [](double direction) { return std::sin(direction); });
    }
    [[nodiscard]] double gap(const State& y, double t) const {
        return y[1] + size_ * std::sin(lowestDirection(y)) - amplitude_ * std::sin(omega_ * t);
    }
    [[nodiscard]] double lever() const { return size_ * std::cos(lowestDirection(y_)); }
    [[nodiscard]] double climb() const { return y_[4] - amplitude_ * omega_ * std::cos(omega_ * t_); }
    [[nodiscard]] double rise() const { return climb() + lever() * y_[5]; }

    [[nodiscard]] State after(double h) const {
        return stepped(y_, t_, h, [this](double t, const State& y) {
            const double up = y[1] - amplitude_ * std::sin(omega_ * t);
            const double pull = 5 * std::max(1 - 2 / std::hypot(y[0], up), 0.0);
            return State{y[3], y[4], y[5], -pull * y[0], -g - pull * up, 0};
        });
    }

    double size_;
    double amplitude_;
    double omega_;
    State y_;
    double t_ = 0;
};

} // namespace

class SectionTest : public QObject {
    Q_OBJECT

private slots:
    void tableDotsFollowTheImpactMap() {
        for (const auto& [e, amplitude] : {std::pair{0.8, 0.17}, {0.0, 0.235}}) {
            const Scenario scenario =
                with(preset("35-chaotic-table"),
                     {{"restitution", e}, {"table_amplitude", amplitude}, {"table_phase", 1.0}});
            const double omega = 4 * pi;
            const PlainTable table{amplitude * omega * omega / g, e};
            const auto orbits = orbitsOf(scenario, {4, 1});
            QCOMPARE(orbits.size(), 13U);
            for (const auto& [index, dots] : orbits) {
                QCOMPARE(dots.size(), 30U);
                for (std::size_t i = 1; i < dots.size(); ++i) {
                    const auto [phase, speed] =
                        table.next({dots[i - 1].x, dots[i - 1].y / (amplitude * omega)});
                    VERIFY_NEAR(std::remainder(dots[i].x - phase, 2 * pi), 0, 1e-7);
                    VERIFY_NEAR(dots[i].y, speed * amplitude * omega, e == 0 ? 0 : 1e-7);
                }
            }
        }
    }

    void bowlDotsFollowTheFlights() {
        for (const auto& [shape, depth] :
             {std::pair{"circle", 1.0}, {"ellipse", 1.4}, {"parabola", 1.2}, {"wedge", 1.3}}) {
            PlainBowl bowl = plainBowl(shape, depth);
            bowl.energy = g * 0.8;
            const auto orbits = orbitsOf(
                scenarioOf("bowl", {{"shape", shape}, {"depth", depth}, {"height", 0.8}}), {0.2, 1}, 10);
            QCOMPARE(orbits.size(), 13U);
            for (const auto& [index, dots] : orbits) {
                QCOMPARE(dots.size(), 10U);
                for (std::size_t i = 1; i < dots.size(); ++i) {
                    const Point expected = bowl.next(dots[i - 1]);
                    VERIFY_NEAR(dots[i].x, expected.x, 1e-7);
                    VERIFY_NEAR(dots[i].y, expected.y, 1e-7);
                }
            }
        }
    }

    void springDotsFollowTheEquation() {
        const PlainSpring spring{5, 4000, 0.6, 0.5, 0.8};
        const auto orbits = orbitsOf(preset("54-strange-attractor"), {0.1, 2}, 10);
        QCOMPARE(orbits.size(), 13U);
        for (const auto& [index, dots] : orbits) {
            QCOMPARE(dots.size(), 10U);
            for (std::size_t i = 1; i < dots.size(); ++i) {
                const auto [height, velocity] = spring.next({dots[i - 1].x, dots[i - 1].y});
                VERIFY_NEAR(dots[i].x, height, 1e-5);
                VERIFY_NEAR(dots[i].y, velocity, 1e-3);
            }
        }
    }

    void paddleDotsFollowTheRigidBody() {
        const Scenario scenario = preset("60-swinging-triangle");
        const Point added{0.2, -3};
        const auto orbits = orbitsOf(scenario, added, 4);
        QCOMPARE(orbits.size(), 13U);
        for (const auto& [index, dots] : orbits) {
            // A seeded orbit is about to strike, so its first dot is its seed.
            PlainPaddle paddle(
                index == 0
                    ? scenario.parameters
                    : scenario.model->abilities.section(scenario.parameters)->startAt(dots[0]).value());
            QCOMPARE(dots.size(), 4U);
            for (const Point dot : dots) {
                const Point expected = paddle.next();
                VERIFY_NEAR(dot.x, expected.x, 1e-5);
                VERIFY_NEAR(dot.y, expected.y, 1e-4);
            }
        }
        VERIFY_NEAR(orbits.at(12)[0].y, added.y, 1e-12);
    }
};

QTEST_GUILESS_MAIN(SectionTest)
#include "section_test.moc"
