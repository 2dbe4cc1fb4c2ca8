#include "core/math/meshes/helix.h"

#include <algorithm>
#include <numbers>

namespace bouncelab {

Helix::Helix(int windings, double length, double radius) : length_(length), radius_(radius) {
    const int perTurn = windings <= 20 ? 32 : 16;
    const int turns = windings + 1;
    for (int i = 0; i <= turns * perTurn; ++i) {
        const double turn = static_cast<double>(i) / perTurn;
        // 0 on the axis, 1 from where the coil has its full radius.
        const double opened = std::min(1.0, 2 * std::min(turn, turns - turn));
        const double reach = opened * opened * (3 - 2 * opened);
        const double stemLeft = (1 - opened) * (1 - opened) * (1 - opened);
        const double angle = 2 * std::numbers::pi * turn;
        knots_.push_back({reach * std::sin(angle), reach * std::cos(angle),
                          2 * turn < turns ? 1 - stemLeft : 1 + stemLeft, turn});
    }
    wireLength_ = measure(length, radius)[0];
}

double Helix::stem(double span) const {
    return std::copysign(std::min({0.07 * length_, 0.8 * radius_, std::abs(span) / 8}), span);
}

double Helix::pitch(double span) const {
    return (span - 2 * stem(span)) / knots_.back().pitches;
}

std::array<double, 2> Helix::measure(double span, double radius) const {
    const double perStem = stem(span);
    const double perPitch = pitch(span);
    double length = 0;
    double slope = 0;
    for (std::size_t i = 1; i < knots_.size(); ++i) {
        const Knot& a = knots_[i - 1];
        const Knot& b = knots_[i];
        const double acrossSquared = (b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z);
        const double down = (b.stems - a.stems) * perStem + (b.pitches - a.pitches) * perPitch;
        const double piece = std::sqrt(radius * radius * acrossSquared + down * down);
        length += piece;
        slope += radius * acrossSquared / piece;
    }
    return {length, slope};
}

double Helix::coilRadius(double span) const {
    // A straight wire would not look like a spring, and a squashed slender one must not balloon.
    const double narrowest = 0.15 * radius_;
    double radius = 1.5 * radius_;
    // The length is convex in the radius, so Newton's steps come down to the root and never pass it.
    while (radius > narrowest) {
        const auto [length, slope] = measure(span, radius);
        if (!(length > wireLength_ * (1 + 1e-9))) {
            return radius;
        }
        radius -= (length - wireLength_) / slope;
    }
    return narrowest;
}

Polyline Helix::path(double top, double bottom) const {
    const double radius = coilRadius(top - bottom);
    const double perStem = stem(top - bottom);
    const double perPitch = pitch(top - bottom);
    Polyline points;
    points.reserve(knots_.size());
    for (const Knot& knot : knots_) {
        points.push_back(
            {radius * knot.x, top - knot.stems * perStem - knot.pitches * perPitch, radius * knot.z});
    }
    return points;
}

} // namespace bouncelab
