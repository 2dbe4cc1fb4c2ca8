#include "ui/tools/arena/geometry/transform.h"

#include <numbers>

namespace bouncelab::sketch {

Transform Transform::turning(Point pivot, double angle) {
    const Point rough = heading(angle);
    const Point axis{tidied(rough.x, 1), tidied(rough.y, 1)}; // so that a right angle is exact
    return {pivot, pivot, axis, leftOf(axis)};
}

Transform Transform::scaling(Point pivot, Point factors) {
    return {pivot, pivot, {factors.x, 0}, {0, factors.y}};
}

Point Transform::operator()(Point point) const {
    if (point == from) {
        return to;
    }
    const Point rough = to + linear(point - from);
    const double size = norm(point) + norm(from) + norm(to);
    // A coordinate that the map leaves alone keeps every bit.
    return {xAxis.x == 1 && yAxis.x == 0 && from.x == to.x ? point.x : tidied(rough.x, size),
            yAxis.y == 1 && xAxis.y == 0 && from.y == to.y ? point.y : tidied(rough.y, size)};
}

double Transform::scaled(double length, Point axis) const {
    return tidied(length * norm(axis), length * norm(axis));
}

Piece Transform::operator()(const Piece& piece) const {
    Piece result = piece;
    switch (piece.type) {
    case PieceType::Segment:
    case PieceType::Curve:
        for (Point& point : std::span(result.points).first(piece.type == PieceType::Curve ? 4 : 2)) {
            point = (*this)(point);
        }
        break;
    case PieceType::Pegs:
        mapPegs(result);
        break;
    default:
        if (piece.type == PieceType::Ellipse || (!keepsShape() && !piece.isOpen())) {
            mapEllipse(result);
        } else {
            mapArc(result);
        }
    }
    result.shake = unit(xAxis) * piece.shake.x + unit(yAxis) * piece.shake.y;
    return result;
}

void Transform::mapArc(Piece& arc) const {
    if (!keepsShape()) {
        const Point first = (*this)(arc.at(0));
        const Point last = (*this)(arc.at(1));
        arc = withTraitsOf(arc, arcBetween(first, last, sweepThrough(first, (*this)(arc.at(0.5)), last)));
        return;
    }
    arc.centre = (*this)(arc.centre);
    arc.radius = scaled(arc.radius, xAxis);
    const double turn = angleBetween({1, 0}, xAxis);
    const bool mirrors = cross(xAxis, yAxis) < 0;
    if (arc.type == PieceType::Arc && (turn != 0 || mirrors)) {
        const double sweep = arc.sweep();
        arc.start = std::remainder(mirrors ? turn - arc.end : turn + arc.start, 2 * std::numbers::pi);
        arc.end = arc.start + sweep;
    }
}

void Transform::mapEllipse(Piece& ellipse) const {
    if (ellipse.type != PieceType::Ellipse) {
        ellipse = withTraitsOf(ellipse, {.type = PieceType::Ellipse,
                                         .centre = ellipse.centre,
                                         .radii = {ellipse.radius, ellipse.radius}});
    }
    ellipse.centre = (*this)(ellipse.centre);
    if (xAxis == Point{1, 0} && yAxis == Point{0, 1}) {
        return;
    }
    const Point along = linear(heading(ellipse.angle));
    const Point across = linear(leftOf(heading(ellipse.angle)));
    if (keepsShape() || dot(along, across) == 0) {
        ellipse.radii = {scaled(ellipse.radii.x, along), scaled(ellipse.radii.y, across)};
        ellipse.angle = angleBetween({1, 0}, along);
        return;
    }
    // The images of the axes are conjugate radii, u·cos t + v·sin t. Its length is extreme at this t.
    const Point u = along * ellipse.radii.x;
    const Point v = across * ellipse.radii.y;
    const Point mix = heading(std::atan2(2 * dot(u, v), dot(u, u) - dot(v, v)) / 2);
    const Point major = u * mix.x + v * mix.y;
    ellipse.radii = {norm(major), norm(v * mix.x - u * mix.y)};
    ellipse.angle = angleBetween({1, 0}, major);
}

void Transform::mapPegs(Piece& pegs) const {
    if (xAxis == Point{1, 0} && yAxis == Point{0, 1}) {
        pegs.centre = (*this)(pegs.centre);
        return;
    }
    const Point middle = (*this)(middleOf(pegs.box()));
    pegs.pitch = {scaled(pegs.pitch.x, xAxis), scaled(pegs.pitch.y, yAxis)};
    pegs.radius = keepsShape() ? scaled(pegs.radius, xAxis) : pegs.radius;
    pegs.centre = Transform{middleOf(pegs.box()), middle}(pegs.centre);
}

} // namespace bouncelab::sketch
