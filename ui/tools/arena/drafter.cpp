#include "ui/tools/arena/drafter.h"

#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/ball_seat.h"
#include "ui/tools/arena/modes.h"
#include "ui/tools/arena/sketchpad.h"

namespace bouncelab {

using sketch::Mode;

sketch::Pen Drafter::penAt(const Pointer& pointer) const {
    return {pointer.place, {pad_.plan(), pointer.rules},
            pointer.pixel, pointer.shift,
            options.bins,  pad_.parameters().number(keys::arena::ballRadius)};
}

void Drafter::place(const Pointer& pointer) {
    if (draft_.place(penAt(pointer))) {
        finish(pointer);
    }
}

void Drafter::release(const Pointer& pointer, bool dragged) {
    const Mode mode = draft_.mode();
    if (draft_.isEmpty() || (!dragged && mode != Mode::Freehand && mode != Mode::Start)) {
        return;
    }
    if (!dragged) {
        Pointer still = pointer; // a hand that trembles must not turn a click into a box
        still.place = draft_.points().front();
        place(still);
        return;
    }
    const bool loneLine = mode == Mode::Line && draft_.points().size() == 1;
    // Within a chain, a hasty click moves a little too.
    if (draft_.points().size() == 1 || !draft_.isChain()) {
        place(pointer);
    }
    if (loneLine) {
        end(pointer);
    }
}

void Drafter::end(const Pointer& pointer) {
    draft_.isChain() && !draft_.isEmpty() ? finish(pointer) : begin(draft_.mode());
}

void Drafter::finish(const Pointer& pointer) {
    const sketch::Draft done = std::exchange(draft_, sketch::Draft(draft_.mode()));
    if (done.mode() != Mode::Start) {
        const std::size_t before = pad_.plan().pieces.size();
        const bool hadExits = std::ranges::any_of(pad_.plan().pieces, &sketch::Piece::isExit);
        pad_.add(done.pieces(penAt(pointer)), wordsOf(done.mode()).undoText);
        if (done.mode() == Mode::Exits && !hadExits && pad_.plan().pieces.size() > before) {
            emit drewExits();
        }
        return;
    }
    Point from = done.points().front();
    Point to = done.points().back();
    const bool lists =
        from == to ? sketch::takesBalls(pad_.parameters()) : sketch::listsBalls(pad_.parameters());
    const auto existing = sketch::listedBallAt(pad_.parameters(), from, pointer.reach());
    if (lists ? !existing : from == to) {
        const Point seat = seatFor(from, pointer).place;
        to = from == to ? seat : to + (seat - from);
        from = seat;
    }
    lists ? placeListedBall(from, to, existing) : placeStart(from, to);
}

sketch::Snap Drafter::seatFor(Point point, const Pointer& pointer) const {
    const Parameters& arena = pad_.parameters();
    const double radius = sketch::radiusOf(sketch::nextBall(arena), arena);
    const Point seat = sketch::seatAt(pad_.plan(), point, radius, pointer.reach() / 2);
    return pointer.rules.ends && sketch::listsBalls(arena)
               ? sketch::snappedToTouch(pad_.plan(), arena, seat, radius, pointer.rules.reach, std::nullopt)
               : sketch::Snap{seat};
}

void Drafter::placeStart(Point from, Point to) {
    if (from == to) {
        pad_.edit([&](Parameters& values) { sketch::moveStart(values, to); }, tr("Move the Start"));
    } else if (pad_.edit(
                   [&](Parameters& values) {
                       sketch::pourFrom(values, joined(boxOf(from), to), options.balls);
                   },
                   wordsOf(Mode::Start).undoText)) {
        emit poured();
    }
}

void Drafter::placeListedBall(Point from, Point to, std::optional<std::size_t> existing) {
    if (existing && from == to) {
        pad_.select({}, existing);
        pad_.removeSelection(tr("Remove Ball"));
        return;
    }
    const bool isFirst = !sketch::listsBalls(pad_.parameters());
    const std::size_t ball = existing.value_or(pad_.parameters().records(keys::arena::bodies).size());
    const auto alter = [&](std::vector<Parameters>& balls) {
        if (!existing) {
            sketch::moveStart(balls.emplace_back(sketch::nextBall(pad_.parameters())), from);
        }
        const Point velocity = (to - from) / sketch::arrowSeconds;
        const double size = (norm(from) + norm(to)) / sketch::arrowSeconds;
        balls[ball].set(keys::arena::vx, sketch::tidied(velocity.x, size));
        balls[ball].set(keys::arena::vy, sketch::tidied(velocity.y, size));
    };
    const auto place = [&](Parameters& values) {
        alterList(values, keys::arena::bodies, alter);
        if (isFirst) {
            values.set(keys::arena::start, "mixed");
        }
    };
    if (pad_.edit(place, existing ? tr("Throw Ball") : tr("Add Ball"))) {
        pad_.select({}, ball);
    }
}

} // namespace bouncelab
