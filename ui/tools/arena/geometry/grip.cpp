#include "ui/tools/arena/geometry/grip.h"

#include <numbers>

namespace bouncelab::sketch {
namespace {

Piece withEndAt(Piece piece, bool last, Point place) {
    if (piece.type == PieceType::Arc) {
        const Piece arc = arcBetween(last ? piece.at(0) : place, last ? place : piece.at(1), piece.sweep());
        return withTraitsOf(piece, arc);
    }
    if (piece.type == PieceType::Segment) {
        piece.points[last ? 1 : 0] = place;
        return piece;
    }
    Point& control = piece.points[last ? 2 : 1];
    Point& end = piece.points[last ? 3 : 0];
    control = Transform{end, place}(control);
    end = place;
    return piece;
}

double tidyLength(Point from, Point to) {
    return tidied(norm(to - from), norm(from) + norm(to));
}

} // namespace

std::pair<Piece, Snap> snappedArc(Point from, Point via, Point to, const Snapper& snapper) {
    std::vector<double> sweeps;
    for (const Point way : snapper.tangentsFrom(from)) {
        sweeps.push_back(2 * angleBetween(way, to - from));
    }
    for (const Point way : snapper.tangentsFrom(to)) {
        sweeps.push_back(2 * angleBetween(to - from, -way));
    }
    const auto smooth = static_cast<std::ptrdiff_t>(sweeps.size());
    if (snapper.rules().grid > 0 || via == to) {
        sweeps.push_back(
            std::copysign(std::numbers::pi, via == to ? to.x - from.x : cross(via - from, to - via)));
    }
    for (auto sweep = sweeps.begin(); sweep != sweeps.end(); ++sweep) {
        const Piece arc = arcBetween(from, to, *sweep);
        const bool isTangent = sweep - sweeps.begin() < smooth;
        const Point near = nearestPoint(arc, via);
        if (arc.type == PieceType::Arc &&
            (via == to || norm(near - via) <= (isTangent ? 2 : 1) * snapper.rules().reach)) {
            return {arc, {near, isTangent ? Snap::Kind::Tangent : Snap::Kind::Free}};
        }
    }
    const Point place = onGrid(via, snapper.rules().grid);
    return {arcBetween(from, to, sweepThrough(from, place, to)), {place}};
}

Snap snappedRim(Point centre, Point target, const Snapper& snapper) {
    if (const auto end = snapper.endNear(target)) {
        return {*end, Snap::Kind::End};
    }
    if (const auto touch = snapper.touchedBy(centre, norm(target - centre))) {
        return {*touch, Snap::Kind::Tangent};
    }
    return {centre + unit(target - centre) * onGrid({norm(target - centre), 0}, snapper.rules().grid).x};
}

Grip::Grip(Plan plan, Indices selection, const Handle& handle)
    : plan_(std::move(plan)), moving_(std::move(selection)), handle_(handle) {
    using enum Handle::Kind;
    if (handle.kind == End) {
        moving_ = endingAt(handle.place);
    } else if (handle.kind == Control || handle.kind == Bulge || handle.kind == Radius ||
               handle.kind == Extent) {
        moving_ = {handle.piece};
    }
}

bool Grip::meets(std::size_t index, double share, Point place) const {
    const Piece& piece = plan_.pieces[index];
    return piece.isOpen() && norm(piece.at(share) - place) <= roundingOf(plan_.boxes[index]);
}

Indices Grip::endingAt(Point place) const {
    Indices found;
    for (std::size_t index = 0; index < plan_.pieces.size(); ++index) {
        if (meets(index, 0, place) || meets(index, 1, place)) {
            found.push_back(index);
        }
    }
    return found;
}

Changes Grip::mapped(const Transform& transform) const {
    Changes changes;
    for (const std::size_t index : moving_) {
        changes.emplace_back(index, transform(plan_.pieces[index]));
    }
    return changes;
}

Grip::Outcome Grip::moved(Point shift, const SnapRules& rules, bool straight) const {
    const Point target = Transform{{}, shift}(handle_.place);
    switch (handle_.kind) {
    case Handle::Kind::Body:
        if (straight) {
            shift = onGrid(std::abs(shift.x) > std::abs(shift.y) ? Point{shift.x, 0} : Point{0, shift.y},
                           rules.grid);
        }
        return movedBody(shift, {plan_, straight ? SnapRules() : rules, moving_});
    case Handle::Kind::End:
        return movedEnd(target, {plan_, rules, moving_});
    case Handle::Kind::Control:
        return movedControl(target, rules);
    case Handle::Kind::Corner:
    case Handle::Kind::Side:
        return resized(shift, {plan_, rules, moving_});
    case Handle::Kind::Turn: {
        const Point pivot = middleOf(plan_.boxOf(moving_));
        const double angle = angleBetween(handle_.place - pivot, target - pivot);
        const double step = std::numbers::pi / (straight ? 12 : 180);
        const bool stepped = straight || rules.grid > 0;
        return {mapped(Transform::turning(pivot, stepped ? std::round(angle / step) * step : angle)),
                {target}};
    }
    default:
        return reshaped(target, {plan_, rules, moving_});
    }
}

Grip::Outcome Grip::movedBody(Point shift, const Snapper& snapper) const {
    // Each search passes over the whole drawing, so only the ends near the hand look for a partner.
    constexpr std::size_t mostSeeking = 12;
    std::vector<Point> anchors;
    for (const std::size_t index : moving_) {
        std::ranges::transform(endsOf(plan_.pieces[index]), std::back_inserter(anchors), &End::place);
    }
    const auto seeking = std::span(anchors).first(std::min(anchors.size(), mostSeeking));
    std::ranges::partial_sort(anchors, anchors.begin() + std::ssize(seeking), {},
                              [&](Point end) { return norm(end - handle_.place); });
    for (const Point end : seeking) {
        if (const auto partner = snapper.endNear(end + shift)) {
            return {mapped({end, *partner}), {*partner, Snap::Kind::End}};
        }
    }
    const Piece& first = plan_.pieces[moving_.front()];
    const Point anchor = anchors.empty() ? first.centre : anchors.front();
    const Point target = onGrid(Transform{{}, shift}(anchor), snapper.rules().grid);
    if (moving_.size() == 1 && (first.type == PieceType::Circle || first.type == PieceType::Arc)) {
        const Point centre = Transform{anchor, target}(first.centre);
        if (const auto touch = snapper.touchedBy(centre, first.radius)) {
            return {mapped({first.centre, *touch + unit(centre - *touch) * first.radius}),
                    {*touch, Snap::Kind::Tangent}};
        }
    }
    return {mapped({anchor, target}), {target}};
}

Grip::Outcome Grip::movedEnd(Point target, const Snapper& snapper) const {
    const Piece& own = plan_.pieces[handle_.piece];
    const Point far = own.at(meets(handle_.piece, 0, handle_.place) ? 1 : 0);
    Outcome outcome{{},
                    snapper.snap(target, own.type == PieceType::Segment ? std::optional(far) : std::nullopt)};
    for (const std::size_t index : moving_) {
        Piece piece = plan_.pieces[index];
        for (const bool last : {false, true}) {
            if (meets(index, last ? 1 : 0, handle_.place)) {
                piece = withEndAt(piece, last, outcome.snap.place);
            }
        }
        outcome.changes.emplace_back(index, piece);
    }
    return outcome;
}

Grip::Outcome Grip::movedControl(Point target, const SnapRules& rules) const {
    Piece curve = plan_.pieces[handle_.piece];
    const Point end = curve.points[handle_.part == 1 ? 0 : 3];
    const Point way = unit(handle_.place - end);
    // The controls of other curves that continue this one smoothly turn with it.
    std::vector<std::pair<std::size_t, std::size_t>> opposite;
    Indices turning = moving_;
    for (const std::size_t index : endingAt(end)) {
        const Piece& other = plan_.pieces[index];
        const std::size_t part = meets(index, 0, end) ? 1 : 2;
        if (index != handle_.piece && other.type == PieceType::Curve &&
            norm(unit(other.points[part] - end) + way) < 1e-9) {
            opposite.emplace_back(index, part);
            turning.push_back(index);
        }
    }
    std::ranges::sort(turning);
    SnapRules loose = rules;
    loose.ends = false; // a control is no part of the wall
    Outcome outcome{{}, Snapper(plan_, loose, turning).snap(target, end)};
    curve.points[handle_.part] = outcome.snap.place;
    outcome.changes.emplace_back(handle_.piece, curve);
    for (const auto& [index, part] : opposite) {
        Piece other = plan_.pieces[index];
        other.points[part] = end - unit(outcome.snap.place - end) * norm(other.points[part] - end);
        outcome.changes.emplace_back(index, other);
    }
    return outcome;
}

Grip::Outcome Grip::reshaped(Point target, const Snapper& snapper) const {
    Piece piece = plan_.pieces[handle_.piece];
    Snap snap{target};
    if (handle_.kind == Handle::Kind::Bulge) {
        const auto [arc, near] = snappedArc(piece.at(0), target, piece.at(1), snapper);
        piece = withTraitsOf(piece, arc);
        snap = near;
    } else if (handle_.kind == Handle::Kind::Extent) {
        const auto counted = [](std::size_t count, double more) {
            return static_cast<std::size_t>(
                std::clamp(static_cast<double>(count) + std::round(more), 1.0, 1e5));
        };
        piece.columns = counted(piece.columns, (target.x - handle_.place.x) / piece.pitch.x);
        piece.rows = counted(piece.rows, (handle_.place.y - target.y) / piece.pitch.y);
    } else if (piece.type == PieceType::Pegs) {
        piece.radius = onGrid({norm(target - piece.centre), 0}, snapper.rules().grid / 10).x;
    } else if (piece.type == PieceType::Ellipse) {
        const Point axis = handle_.part == 0 ? heading(piece.angle) : leftOf(heading(piece.angle));
        (handle_.part == 0 ? piece.radii.x : piece.radii.y) =
            onGrid({std::abs(dot(target - piece.centre, axis)), 0}, snapper.rules().grid).x;
    } else {
        snap = snappedRim(piece.centre, target, snapper);
        piece.radius = tidyLength(piece.centre, snap.place);
    }
    return {{{handle_.piece, piece}}, snap};
}

Grip::Outcome Grip::resized(Point shift, const Snapper& snapper) const {
    const Box box = plan_.boxOf(moving_);
    const Point side = handle_.side;
    const Point pivot = pointOf(box, -side);
    const Point held = pointOf(box, side);
    const Snap snap = snapper.snap(held + shift);
    // Not flat, from which there would be no way back.
    const auto factor = [&](double Point::* axis) {
        const double ratio = side.*axis == 0 ? 1 : (snap.place - pivot).*axis / (held - pivot).*axis;
        return std::copysign(std::max(std::abs(ratio), 0.01), ratio);
    };
    Point factors{factor(&Point::x), factor(&Point::y)};
    if (handle_.kind == Handle::Kind::Corner) {
        const double even =
            std::abs(std::abs(factors.x) - 1) > std::abs(std::abs(factors.y) - 1) ? factors.x : factors.y;
        factors = {std::copysign(even, factors.x), std::copysign(even, factors.y)};
    }
    return {mapped(Transform::scaling(pivot, factors)), {snap.place}};
}

} // namespace bouncelab::sketch
