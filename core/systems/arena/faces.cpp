#include "core/systems/arena/faces.h"

#include <numbers>
#include <optional>
#include <span>

namespace bouncelab::arena {
namespace {

/// For a point at `offset` from its nearest point, where the face runs along `tangent` and bends to the left
/// by `curvature`.
Proximity beside(Point offset, Point tangent, double curvature, double parameter) {
    const double height = cross(tangent, offset);
    const double side = height < 0 ? -1 : 1;
    const Point normal = leftOf(tangent) * side;
    return {.distance = std::abs(height),
            .away = normal,
            .normal = normal,
            .tangent = tangent,
            .curvature = side * curvature,
            .parameter = parameter};
}

Proximity pastEnd(Point offset, Point tangent, double curvature, double parameter) {
    Proximity near = beside(offset, tangent, curvature, parameter);
    near.beyond = std::abs(dot(offset, tangent));
    if (near.beyond > 0) {
        near.distance = norm(offset);
        near.away = unit(offset);
    }
    return near;
}

Proximity nearestOf(const Line& line, Point point) {
    const Point offset = point - line.from;
    const double along = dot(offset, line.along);
    const double foot = std::clamp(along, 0.0, line.length);
    return foot == along ? beside(offset, line.along, 0, foot)
                         : pastEnd(offset - line.along * foot, line.along, 0, foot);
}

bool spans(const Round& arc, Point direction) {
    const bool afterStart = cross(arc.from, direction) >= 0;
    const bool beforeEnd = cross(direction, arc.to) >= 0;
    return arc.sweep > std::numbers::pi
               ? afterStart || beforeEnd
               : afterStart && beforeEnd && (arc.sweep > 1 || dot(direction, arc.from) > 0);
}

Proximity nearestOf(const Round& round, Point point) {
    const Point offset = point - round.centre;
    if (round.isWhole || spans(round, offset)) {
        const double height = norm(offset) - round.radius;
        const Point outward = unit(offset);
        const Point normal = height < 0 ? -outward : outward;
        const double curvature = (height < 0 ? 1 : -1) / round.radius;
        return {.distance = std::abs(height),
                .away = normal,
                .tightness = std::max(curvature, 0.0),
                .normal = normal,
                .tangent = leftOf(outward),
                .curvature = curvature};
    }
    const Point fromStart = offset - round.from * round.radius;
    const Point fromEnd = offset - round.to * round.radius;
    const bool isStart = dot(fromStart, fromStart) <= dot(fromEnd, fromEnd);
    Proximity near =
        pastEnd(isStart ? fromStart : fromEnd, leftOf(isStart ? round.from : round.to), 1 / round.radius, 0);
    // Two circles meet twice, so a disc through one end is clear of the arc unless it holds the other end.
    const Point chord = (round.to - round.from) * (isStart ? round.radius : -round.radius);
    near.tightness = std::max(0.0, 2 * dot(near.away, chord) / dot(chord, chord));
    return near;
}

/// The first two derivatives of half the squared distance.
std::pair<double, double> riseAt(const Spline& spline, double u, Point point) {
    const Jet jet = spline.at(u);
    const Point offset = jet.place - point;
    return {dot(offset, jet.first), dot(jet.first, jet.first) + dot(offset, jet.second)};
}

/// The parameter within `bracket` at which the distance stops falling.
double footWithin(const Spline& spline, Interval bracket, double guess, Point point) {
    const double enough = 1e-9 * bracket.length(); // Newton's method squares that
    double u = std::clamp(guess, bracket.low, bracket.high);
    for (int step = 0; step < 64; ++step) {
        const auto [rise, slope] = riseAt(spline, u, point);
        (rise < 0 ? bracket.low : bracket.high) = u;
        const double next = u - rise / slope;
        if (slope > 0 && std::abs(next - u) <= enough + 1e-15) {
            return next;
        }
        u = slope > 0 && bracket.low < next && next < bracket.high ? next : bracket.middle();
    }
    return u;
}

/// Newton's method from `u`, for as long as the distance is convex.
std::optional<double> footFrom(const Span& span, double u, Point point) {
    for (int step = 0; step < 64; ++step) {
        const auto [rise, slope] = riseAt(span.spline, u, point);
        const double move = -rise / slope;
        u += move;
        if (slope <= 0 || !span.range.contains(u)) {
            break;
        }
        if (std::abs(move) <= 1e-9 * span.range.length() + 1e-15) {
            return u;
        }
    }
    return std::nullopt;
}

Proximity proximityAt(const Span& span, double u, bool isBeside, Point point) {
    const Jet jet = span.spline.at(u);
    const double speed = norm(jet.first);
    const Point tangent = jet.first / speed;
    Proximity near = (isBeside ? beside : pastEnd)(point - jet.place, tangent,
                                                   cross(tangent, jet.second) / (speed * speed), u);
    // Blaschke: a disc that is as tight as a curve ever is rolls freely along it.
    near.tightness = !isBeside                         ? std::max(span.curvature.high, -span.curvature.low)
                     : cross(tangent, near.normal) > 0 ? span.curvature.high
                                                       : -span.curvature.low;
    return near;
}

/// Since the curvature only rises or falls, at most two normals pass through any point.
Proximity nearestOf(const Span& span, Point point) {
    const Point fromStart = point - span.ends[0];
    const Point fromEnd = point - span.ends[1];
    const double pastStart = dot(fromStart, span.tangents[0]);
    const double beforeEnd = -dot(fromEnd, span.tangents[1]);
    const auto [low, high] = span.range;
    if (pastStart > 0 && beforeEnd > 0) {
        return proximityAt(span,
                           footWithin(span.spline, span.range,
                                      std::lerp(low, high, pastStart / (pastStart + beforeEnd)), point),
                           true, point);
    }
    const bool isStart =
        beforeEnd > 0 || (pastStart <= 0 && dot(fromStart, fromStart) <= dot(fromEnd, fromEnd));
    const Proximity end = proximityAt(span, isStart ? low : high, false, point);
    // Beyond this end's centre of curvature, the flatter part may be nearer.
    if (const auto u =
            end.curvature * end.distance > 1 ? footFrom(span, isStart ? high : low, point) : std::nullopt) {
        return std::min(end, proximityAt(span, *u, true, point),
                        [](const Proximity& a, const Proximity& b) { return a.distance < b.distance; });
    }
    return end;
}

} // namespace

Jet Spline::at(double u) const {
    const auto& [a, b, c, d] = points;
    if (isEllipse) {
        const auto [cosine, sine] = heading(u);
        const Point radial = b * cosine + c * sine;
        const Point first = c * cosine - b * sine;
        return {a + radial, first, -radial, -first};
    }
    // From the differences, so that the tangent stays accurate next to a handle of no length.
    const double v = 1 - u;
    const Point ab = b - a;
    const Point bc = c - b;
    const Point cd = d - c;
    const Point early = ab * v + bc * u;
    const Point late = bc * v + cd * u;
    return {a * (v * v * v) + b * (3 * v * v * u) + c * (3 * v * u * u) + d * (u * u * u),
            (early * v + late * u) * 3, (late - early) * 6, (cd - bc * 2 + ab) * 6};
}

Proximity nearest(const Face& face, Point point) {
    return std::visit([point](const auto& shape) { return nearestOf(shape, point); }, face);
}

Box extentOf(const Face& face) {
    if (const auto* line = std::get_if<Line>(&face)) {
        return joined(boxOf(line->from), line->from + line->along * line->length);
    }
    if (const auto* span = std::get_if<Span>(&face)) {
        return widened(joined(boxOf(span->ends[0]), span->ends[1]), span->sag);
    }
    const auto& round = std::get<Round>(face);
    Box box = joined(boxOf(round.from * round.radius), round.to * round.radius);
    for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
        box = round.isWhole || spans(round, axis) ? joined(box, axis * round.radius) : box;
    }
    return shifted(box, round.centre);
}

Face moved(Face face, Point by) {
    if (auto* line = std::get_if<Line>(&face)) {
        line->from = line->from + by;
    } else if (auto* round = std::get_if<Round>(&face)) {
        round->centre = round->centre + by;
    } else {
        auto& span = std::get<Span>(face);
        for (Point& point : std::span(span.spline.points).first(span.spline.isEllipse ? 1 : 4)) {
            point = point + by;
        }
        span.ends = {span.spline.at(span.range.low).place, span.spline.at(span.range.high).place};
    }
    return face;
}

double sizeOf(const Face& face) {
    if (const auto* line = std::get_if<Line>(&face)) {
        return line->length;
    }
    if (const auto* span = std::get_if<Span>(&face)) {
        return norm(span->ends[1] - span->ends[0]);
    }
    const auto& round = std::get<Round>(face);
    return round.radius * (round.isWhole ? 2 * std::numbers::pi : round.sweep);
}

} // namespace bouncelab::arena
