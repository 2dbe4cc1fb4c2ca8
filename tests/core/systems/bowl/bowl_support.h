#pragma once

#include "core/base/numbers.h"
#include "core/systems/bowl/bowl_model.h"
#include "core/systems/bowl/setup.h"
#include "tests/support/checks.h"

#include <cmath>
#include <random>

namespace bouncelab::testing {

inline constexpr std::array bowlShapes{"circle", "ellipse", "parabola", "wedge"};

/// One ball, unless the changes say otherwise.
inline Parameters bowlWith(Changes changes) {
    Parameters parameters = bowlModel().defaults().with("balls", 1.0);
    for (const auto& [key, value] : changes) {
        parameters.set(key, value);
    }
    return parameters;
}

inline std::vector<Event> eventsUntil(const Parameters& parameters, double t) {
    std::vector<Event> events;
    runTo(*bowlModel().start(parameters), t, &events);
    return events;
}

inline Sample sampleAt(const Parameters& parameters, double t) {
    const auto simulation = bowlModel().start(parameters);
    runTo(*simulation, t);
    return simulation->sample(0);
}

inline double distance(const State& a, const State& b) {
    return std::hypot(std::hypot(a[0] - b[0], a[1] - b[1]), std::hypot(a[2] - b[2], a[3] - b[3]));
}

/// As options of the command line, to repeat a failure.
inline std::string optionsOf(const Parameters& parameters) {
    std::string text;
    for (const ParameterSpec& spec : parameters.table()) {
        text += " --set " + spec.key + "=" + describe(parameters.value(spec.key));
    }
    return text;
}

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    double decades(double low, double high) { return std::pow(10, between(low, high)); }
    double oneOf(std::initializer_list<double> values) { return values.begin()[engine_() % values.size()]; }

    /// A valid scenario of any size, which favours edges: starts on a surface, on the axis or in a corner.
    Parameters scenario() {
        for (;;) {
            const double radius = oneOf({1, decades(-9, 9)});
            Parameters p =
                bowlWith({{"shape", bowlShapes[engine_() % bowlShapes.size()]}, {"radius", radius}});
            p.set("depth", std::clamp(radius * oneOf({1, decades(-1, 1), decades(-6, 6)}), 1e-9, 1e9));
            const bowl::Setup shape(p);
            const double ceiling = std::min(1e10, shape.depth * oneOf({1, 3, decades(0, 9)}));
            const double gravity = oneOf({0, 9.81, 9.81, decades(-15, 9)});
            const double x = radius * oneOf({0, between(-1, 1), between(-1, 1), 1, -1 + decades(-16, -1),
                                             decades(-20, 0)});
            const double floor = shape.surfaceAt(x);
            const double height =
                oneOf({floor, ceiling, shape.depth, floor + (ceiling - floor) * decades(-12, 0),
                       between(floor, ceiling)});
            const double speed = std::min(1e6, gravity > 0 ? std::sqrt(gravity * shape.depth) : 1);
            const auto velocity = [&] { return speed * between(-1, 1) * oneOf({0, 1, 3, decades(-18, 3)}); };
            p.set("ceiling", ceiling);
            p.set("gravity", gravity);
            p.set("restitution", oneOf({1, 1, 0, between(0, 0.95), between(0, 0.95), decades(-300, 0)}));
            p.set("x", x);
            p.set("height", height);
            p.set("vx", velocity());
            p.set("vy", velocity());
            if (bowlModel().check(p).empty()) {
                return p;
            }
        }
    }

private:
    std::mt19937_64 engine_;
};

} // namespace bouncelab::testing
