#include "core/systems/arena/cutting.h"

#include <numbers>

namespace bouncelab::arena {
namespace {

void addLine(Point from, Point to, Point along, std::vector<Face>& faces) {
    faces.emplace_back(Round{from});
    if (const double length = dot(to - from, along); length > 0) {
        faces.emplace_back(Line{from, along, length});
        faces.emplace_back(Round{to});
    }
}

/// Halves `range` until each part is a span, or is straight to rounding.
void addSpans(const Spline& spline, Interval range, Tolerance tolerance, std::vector<Face>& faces) {
    const Jet start = spline.at(range.low);
    const Jet end = spline.at(range.high);
    const double step = range.length();
    // The derivative stays within the triangle of these.
    const std::array hull{start.first,
                          start.first + start.second * (spline.isEllipse ? std::tan(step / 2) : step / 2),
                          end.first};
    const Point along = unit(hull[0] + hull[1] + hull[2]);
    Interval speed = emptyBox.x;
    double sideways = 0;
    for (const Point corner : hull) {
        speed = {std::min(speed.low, dot(corner, along)), std::max(speed.high, dot(corner, along))};
        sideways = std::max(sideways, std::abs(cross(corner, along)));
    }
    if (std::max(sideways, -speed.low) <= 4e-15 * speed.high ||
        (speed.high - std::min(speed.low, 0.0) + sideways) * step < 16 * tolerance.skin()) {
        addLine(start.place, end.place, along, faces);
    } else if (sideways <= 0.2 * speed.low && speed.high <= 1.3 * speed.low) {
        // first × second is of degree two at most, so these three bound it.
        const Jet middle = spline.at(range.middle());
        const double first = cross(start.first, start.second);
        const double last = cross(end.first, end.second);
        const auto [least, most] =
            std::minmax({0.0, first, last, 2 * cross(middle.first, middle.second) - (first + last) / 2});
        const double cube = speed.low * speed.low * speed.low;
        const double sag = speed.high * step * speed.high * step * std::max(most, -least) / cube /
                           7; // about length²·curvature/8
        faces.emplace_back(Span{spline,
                                range,
                                {start.place, end.place},
                                {unit(start.first), unit(end.first)},
                                {least / cube, most / cube},
                                unit(end.place - start.place),
                                sag});
    } else {
        addSpans(spline, {range.low, range.middle()}, tolerance, faces);
        addSpans(spline, {range.middle(), range.high}, tolerance, faces);
    }
}

/// 0, 1 and where the curvature peaks. A ball in a tight bend then touches two spans, and each only once.
std::vector<double> verticesOf(const Spline& curve) {
    const auto tightens = [&](double u) {
        const Jet jet = curve.at(u);
        return cross(jet.first, jet.third) * dot(jet.first, jet.first) >
               3 * cross(jet.first, jet.second) * dot(jet.first, jet.second);
    };
    constexpr int samples = 64;
    constexpr std::size_t mostVertices = 5; // more are the noise of a straight curve
    std::vector<double> cuts{0};
    for (int i = 0; i < samples && cuts.size() <= mostVertices; ++i) {
        Interval bracket{std::max(1e-3, i / double{samples}), std::min(1 - 1e-3, (i + 1) / double{samples})};
        if (const bool before = tightens(bracket.low); before != tightens(bracket.high)) {
            for (int halving = 0; halving < 36; ++halving) {
                (tightens(bracket.middle()) == before ? bracket.low : bracket.high) = bracket.middle();
            }
            if (bracket.low > cuts.back() + 1e-6) {
                cuts.push_back(bracket.low);
            }
        }
    }
    cuts.push_back(1);
    return cuts;
}

} // namespace

std::vector<Face> facesOf(const Piece& piece, Tolerance tolerance) {
    std::vector<Face> faces;
    if (piece.type == PieceType::Segment) {
        addLine(piece.points[0], piece.points[1], unit(piece.points[1] - piece.points[0]), faces);
    } else if (piece.type == PieceType::Curve) {
        const Spline curve{piece.points};
        const std::vector<double> cuts = verticesOf(curve);
        faces.emplace_back(Round{piece.points.front()});
        for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
            addSpans(curve, {cuts[i], cuts[i + 1]}, tolerance, faces);
        }
        faces.emplace_back(Round{piece.points.back()});
    } else if (piece.type == PieceType::Ellipse) {
        const Point axis = heading(piece.angle);
        const Spline ellipse{{piece.centre, axis * piece.radii.x, leftOf(axis) * piece.radii.y}, true};
        constexpr double quarter = std::numbers::pi / 2;
        for (int i = 0; i < 4; ++i) {
            addSpans(ellipse, {i * quarter, (i + 1) * quarter}, tolerance, faces);
        }
    } else if (!piece.isOpen()) {
        faces.emplace_back(Round{piece.centre, piece.radius});
    } else {
        faces.emplace_back(Round{piece.at(0)});
        if (piece.radius * piece.sweep() > tolerance.margin()) {
            faces.emplace_back(Round{piece.centre, piece.radius, false, heading(piece.start),
                                     heading(piece.end), piece.sweep()});
            faces.emplace_back(Round{piece.at(1)});
        }
    }
    return faces;
}

} // namespace bouncelab::arena
