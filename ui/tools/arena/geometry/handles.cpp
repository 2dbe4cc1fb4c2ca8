#include "ui/tools/arena/geometry/handles.h"

namespace bouncelab::sketch {
namespace {

void addOwnHandles(const Piece& piece, std::size_t index, double margin, std::vector<Handle>& handles) {
    using enum Handle::Kind;
    for (const sketch::End& end : endsOf(piece)) {
        if (std::ranges::none_of(handles, [&](const Handle& other) {
                return other.kind == End && norm(other.place - end.place) <= roundingOf(piece.box());
            })) {
            handles.push_back({End, end.place, index});
        }
    }
    if (piece.type == PieceType::Curve) {
        handles.push_back({Control, piece.points[1], index, 1});
        handles.push_back({Control, piece.points[2], index, 2});
    } else if (piece.type == PieceType::Ellipse) {
        handles.push_back({Radius, piece.at(0), index, 0});
        handles.push_back({Radius, piece.at(0.25), index, 1});
    } else if (piece.type == PieceType::Pegs) {
        handles.push_back({Radius, piece.at(0), index});
        handles.push_back(
            {Extent, piece.peg(piece.rows - 1, piece.columns - 1) + Point{0, -margin / 8}, index});
    } else if (piece.type != PieceType::Segment) {
        handles.push_back({piece.isOpen() ? Bulge : Radius, piece.at(piece.isOpen() ? 0.5 : 0), index});
    }
}

} // namespace

Point pointOf(const Box& box, Point side) {
    const auto along = [](Interval range, double where) {
        return where < 0 ? range.low : where > 0 ? range.high : range.middle();
    };
    return {along(box.x, side.x), along(box.y, side.y)};
}

std::vector<Handle> handlesOf(const Plan& plan, const Indices& selection, double margin) {
    constexpr std::size_t mostWithOwnHandles = 24;
    std::vector<Handle> handles;
    if (selection.empty()) {
        return handles;
    }
    for (const std::size_t index :
         std::span(selection).first(selection.size() <= mostWithOwnHandles ? selection.size() : 0)) {
        addOwnHandles(plan.pieces[index], index, margin, handles);
    }
    const auto isLone = [&](PieceType type) {
        return selection.size() == 1 && plan.pieces[selection.front()].type == type;
    };
    const Box box = plan.boxOf(selection);
    const Box frame = widened(box, margin);
    const bool wide = box.x.length() > margin / 10;
    const bool tall = box.y.length() > margin / 10;
    for (const Point side : {Point{-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}}) {
        if (!isLone(PieceType::Segment) && (side.x == 0 || wide) && (side.y == 0 || tall)) {
            handles.push_back({.kind = side.x * side.y != 0 ? Handle::Kind::Corner : Handle::Kind::Side,
                               .place = pointOf(frame, side),
                               .side = side});
        }
    }
    if (!isLone(PieceType::Circle) && !isLone(PieceType::Pegs) && (wide || tall)) {
        handles.push_back({Handle::Kind::Turn, {frame.x.middle(), frame.y.high + 1.5 * margin}});
    }
    return handles;
}

} // namespace bouncelab::sketch
