#include "core/measure/bounce_path.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

// With drag k, a fall from rest covers ln cosh(√(gk)·s)/k in time s. A rise is the same backward with −k,
// where cosh turns into cos. Each function below is the ratio to the value without drag, for either sign.

constexpr double tiny = 1e-6;

/// 2·ln cosh(√q)/q
double distanceRatio(double q) {
    const double root = std::sqrt(std::abs(q));
    return std::abs(q) < tiny ? 1 - q / 6
           : q > 0            ? 2 * std::log1p(2 * std::pow(std::sinh(root / 2), 2)) / q
                              : 2 * std::log1p(-2 * std::pow(std::sin(std::min(root, 1.57) / 2), 2)) / q;
}

/// atanh(√q)/√q
double timeRatio(double q) {
    const double root = std::sqrt(std::abs(q));
    return std::abs(q) < tiny ? 1 + q / 3 : (q > 0 ? std::atanh(root) : std::atan(root)) / root;
}

double landingSpeed(double height, double gravity, double drag) {
    const double q = 2 * drag * height;
    return std::sqrt(2 * gravity * height * (q == 0 ? 1 : -std::expm1(-q) / q));
}

double timeToReach(double speed, double gravity, double drag) {
    return speed / gravity * timeRatio(drag * speed * speed / gravity);
}

/// Steps from flight to flight, starting with the fall.
class Hopper {
public:
    explicit Hopper(const BouncePath& path)
        : path_(path), peakTime_(path.top), speed_(landingSpeed(path.height, path.gravity, path.drag)),
          flight_{{path.top, path.top + path.fallTime()}, path.height} {}

    [[nodiscard]] const Hop& flight() const { return flight_; }
    [[nodiscard]] double peakTime() const { return peakTime_; }

    /// False once the ball is at rest.
    bool hop() {
        constexpr std::size_t mostFlights = 5000;
        if (count_ == mostFlights || !(flight_.peak > 1e-9 * path_.height)) {
            return false;
        }
        const double gravity = path_.gravity;
        const double drag = path_.drag;
        const double e = count_ < path_.own.size() ? std::abs(path_.own[count_]) : path_.law().at(speed_);
        const double rebound = e * speed_;
        const double q = drag * rebound * rebound / gravity;
        const double peak = rebound * rebound / (2 * gravity) * (q == 0 ? 1 : std::log1p(q) / q);
        const double start = flight_.times.high;
        const double arrival = std::exchange(speed_, landingSpeed(peak, gravity, drag));
        peakTime_ = start + timeToReach(rebound, gravity, -drag);
        flight_ = {{start, peakTime_ + timeToReach(speed_, gravity, drag)}, peak, arrival, e};
        ++count_;
        return true;
    }

private:
    const BouncePath& path_;
    double peakTime_;
    double speed_; ///< At the end of the flight.
    Hop flight_;
    std::size_t count_ = 0;
};

} // namespace

BouncePath BouncePath::from(const Values& values, bool held) {
    return {std::abs(values[Restitution]),
            std::abs(values[Gravity]),
            std::abs(values[Height]),
            values[Top],
            values[Floor],
            values[Drag],
            held,
            values[Slope],
            values[Reference],
            values[Bend],
            {values[Tilt], values[Drift], values[Recession]},
            Values(values.begin() + Own, values.end())};
}

Values BouncePath::values() const {
    Values all{restitution, gravity,   height, top,       floor,      drag,
               slope,       reference, bend,   view.tilt, view.drift, view.recession};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

CurveFamily BouncePath::family(double size) const {
    Values scales{1, gravity, size, fallTime(), size};
    scales.resize(Own, 0);
    scales.resize(Own + own.size(), 1);
    return {[waits = held](const Values& v, Points points, std::span<double> y) {
                from(v, waits).heightsAt(points, y);
            },
            std::move(scales), size};
}

void BouncePath::heightsAt(Points points, std::span<double> heights) const {
    Hopper ball(*this);
    const Hop& flight = ball.flight();
    const double landing = flight.times.high;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = points[i].x;
        while (t > flight.times.high && ball.hop()) {
        }
        const double s = held && t < top ? 0 : t - ball.peakTime();
        const double drop = gravity * s * s / 2 * distanceRatio(gravity * drag * s * std::abs(s));
        const double above = t > flight.times.high ? 0 : std::max(flight.peak - drop, 0.0);
        const double since = std::max(t - landing, 0.0);
        const double distance = 1 + view.tilt * (above - height) + view.recession * since;
        heights[i] = floor + (above + view.drift * since) / distance;
    }
}

std::vector<Hop> BouncePath::flights(std::size_t most) const {
    std::vector<Hop> all;
    for (Hopper ball(*this); all.size() < most && ball.hop();) {
        all.push_back(ball.flight());
    }
    return all;
}

double BouncePath::fallTime() const {
    return timeToReach(landingSpeed(height, gravity, drag), gravity, drag);
}

double BouncePath::restTime() const {
    if (slope != 0 || !own.empty()) {
        Hopper ball(*this);
        while (ball.flight().peak > 1e-3 * height && ball.hop()) {
        }
        return ball.flight().times.high;
    }
    const double e = std::min(restitution, 0.9999);
    return top + fallTime() * (1 + 2 * std::max(e - std::sqrt(1e-3), 0.0) / (1 - e));
}

double BouncePath::risingVelocity(double t) const {
    const double angle = std::sqrt(gravity * std::max(drag, 0.0)) * (top - t);
    return gravity * (top - t) * (angle == 0 ? 1 : std::tan(angle) / angle);
}

} // namespace bouncelab
