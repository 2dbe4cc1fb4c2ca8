#include "ui/tools/arena/selector.h"

#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/ball_seat.h"
#include "ui/tools/arena/sketchpad.h"
#include "ui/widgets/gesture.h"

namespace bouncelab {

using sketch::Handle;

std::vector<Handle> Selector::handles(double pixel) const {
    return handlesOf(pad_.plan(), pad_.selection(), margin(pixel));
}

std::optional<Handle> Selector::handleAt(const Pointer& pointer) const {
    const std::vector<Handle> all = handles(pointer.pixel);
    const auto miss = [&](const Handle& handle) { return norm(handle.place - pointer.place); };
    const auto nearest = std::ranges::min_element(all, {}, miss);
    return nearest != all.end() && miss(*nearest) <= pointer.reach() ? std::optional(*nearest) : std::nullopt;
}

std::optional<Point> Selector::throwHandle(double pixel) const {
    return pad_.ball() ? std::optional(
                             sketch::throwHandleOf(*pad_.selectedRecords().front(), pad_.parameters(), pixel))
                       : std::nullopt;
}

bool Selector::isOnThrowHandle(const Pointer& pointer) const {
    const std::optional<Point> handle = throwHandle(pointer.pixel);
    return handle && norm(*handle - pointer.place) <= pointer.reach();
}

bool Selector::hasBallAt(const Pointer& pointer) const {
    return isOnThrowHandle(pointer) ||
           sketch::listedBallAt(pad_.parameters(), pointer.place, pointer.reach());
}

bool Selector::hasBodyAt(const Pointer& pointer) const {
    return pad_.plan().pieceAt(pointer.place, pointer.reach()) || hasBallAt(pointer);
}

void Selector::toggle(std::size_t piece) {
    sketch::Indices selection = pad_.selection();
    if (std::erase(selection, piece) == 0) {
        selection.insert(std::ranges::lower_bound(selection, piece), piece);
    }
    pad_.select(std::move(selection));
}

bool Selector::press(const Pointer& pointer) {
    letGo();
    forgetFocus();
    wasSelected_ = false;
    std::optional<Handle> taken = handleAt(pointer);
    const auto piece = pad_.plan().pieceAt(pointer.place, pointer.reach());
    const auto ball = sketch::listedBallAt(pad_.parameters(), pointer.place, pointer.reach());
    throws_ = isOnThrowHandle(pointer);
    if (throws_) {
        taken = Handle{.place = pointer.place};
    } else if (!taken && ball) {
        pad_.select({}, ball);
        taken = Handle{.place = startOfBall(*ball)};
    } else if (!taken && piece) {
        wasSelected_ = std::ranges::binary_search(pad_.selection(), *piece);
        if (!wasSelected_) {
            pointer.shift ? toggle(*piece) : pad_.select({*piece});
        }
        taken = Handle{.place = pointer.place, .piece = *piece};
    }
    taken_ = taken;
    pressed_ = pointer.place;
    gesture_ = newGesture();
    beforeDrag_ = pad_.parameters();
    return taken_.has_value();
}

void Selector::drag(const Pointer& pointer) {
    if (!pressed_) {
        return;
    }
    if (!taken_) {
        band_ = joined(boxOf(*pressed_), pointer.place);
    } else if (throws_) {
        throwBall(pointer);
    } else if (pad_.ball()) {
        moveBall(sketch::onGrid(taken_->place + pointer.place - *pressed_, pointer.rules.grid),
                 pointer.rules);
    } else {
        if (!grip_) {
            grip_.emplace(pad_.plan(), pad_.selection(), *taken_);
        }
        moveHeld(pointer.place - *pressed_, pointer.rules, pointer.shift);
    }
}

void Selector::release(const Pointer& pointer, bool dragged) {
    if (pressed_ && !taken_) {
        const sketch::Indices inside = band_ ? pad_.plan().within(*band_) : sketch::Indices();
        sketch::Indices all;
        std::ranges::set_union(inside, pointer.shift ? pad_.selection() : inside, std::back_inserter(all));
        pad_.select(std::move(all));
    } else if (taken_ && !dragged && wasSelected_) {
        pointer.shift ? toggle(taken_->piece) : pad_.select({taken_->piece});
    }
    letGo();
}

void Selector::selectJoined() {
    pad_.select(pad_.plan().joinedTo(pad_.selection()));
}

void Selector::moveHeld(Point shift, const sketch::SnapRules& rules, bool straight) {
    using enum Handle::Kind;
    const Handle::Kind kind = grip_->handle().kind;
    const auto [changes, snap] = grip_->moved(shift, rules, straight);
    snap_ = snap;
    pad_.change(changes,
                kind == Body                     ? tr("Move")
                : kind == Turn                   ? tr("Turn")
                : kind == Corner || kind == Side ? tr("Resize")
                                                 : tr("Reshape"),
                gesture_);
}

Point Selector::startOfBall(std::size_t ball) const {
    return sketch::startOf(pad_.parameters().records(keys::arena::bodies)[ball]);
}

void Selector::throwBall(const Pointer& pointer) {
    Point arrow = sketch::onGrid(pointer.place - startOfBall(*pad_.ball()), pointer.rules.grid);
    if (pointer.shift) {
        arrow = std::abs(arrow.x) > std::abs(arrow.y) ? Point{arrow.x, 0} : Point{0, arrow.y};
    }
    const Point velocity = norm(arrow) > pointer.reach() ? arrow / sketch::arrowSeconds : Point();
    const auto aim = [&](std::vector<Parameters>& balls) {
        balls[*pad_.ball()].set(keys::arena::vx, velocity.x + 0.0);
        balls[*pad_.ball()].set(keys::arena::vy, velocity.y + 0.0);
    };
    pad_.edit([&](Parameters& values) { alterList(values, keys::arena::bodies, aim); }, tr("Throw Ball"),
              gesture_);
}

void Selector::moveBall(Point place, const sketch::SnapRules& rules) {
    if (rules.ends) {
        const double radius = sketch::radiusOf(*pad_.selectedRecords().front(), pad_.parameters());
        snap_ =
            sketch::snappedToTouch(pad_.plan(), pad_.parameters(), place, radius, rules.reach, pad_.ball());
        place = snap_->place;
    }
    const auto move = [&](std::vector<Parameters>& balls) { sketch::moveStart(balls[*pad_.ball()], place); };
    pad_.edit([&](Parameters& values) { alterList(values, keys::arena::bodies, move); }, tr("Move Ball"),
              gesture_);
}

Point Selector::nudge(Point step, const Pointer& pointer, bool repeated) {
    gesture_ = repeated && gesture_ != 0 ? gesture_ : newGesture();
    if (pad_.ball()) {
        sketch::SnapRules rules = pointer.rules;
        rules.reach = 0.75 * norm(step); // so that a step can leave what the ball touches
        moveBall(sketch::Transform{{}, step}(startOfBall(*pad_.ball())), rules);
        return startOfBall(*pad_.ball());
    }
    // An edit by other means, such as a turn, leaves the grip with a drawing that is gone.
    if (!grip_ || beforeDrag_ != pad_.parameters()) {
        const std::vector<Handle> all = handles(pointer.pixel);
        grip_.emplace(pad_.plan(), pad_.selection(),
                      focus_ && *focus_ < all.size()
                          ? all[*focus_]
                          : Handle{.place = middleOf(pad_.plan().boxOf(pad_.selection()))});
        nudged_ = {};
    }
    nudged_ = sketch::Transform{{}, step}(nudged_);
    // Steps are already those of the grid, and each must be able to escape the pull of an end.
    sketch::SnapRules rules = pointer.rules;
    rules.reach = std::min(rules.reach, 0.75 * norm(step));
    rules.grid = grip_->handle().kind == Handle::Kind::Body ? 0 : rules.grid;
    moveHeld(nudged_, rules, false);
    beforeDrag_ = pad_.parameters();
    return grip_ ? grip_->handle().place + nudged_ : pointer.place;
}

void Selector::stepHandle(int direction, double pixel) {
    letGo();
    const std::size_t count = handles(pixel).size();
    const std::size_t next =
        (std::min(focus_.value_or(count), count) + (direction > 0 ? 1 : count)) % (count + 1);
    focus_ = next < count ? std::optional(next) : std::nullopt;
}

std::optional<std::size_t> Selector::visited() const {
    return visited_ && *visited_ < pad_.plan().pieces.size() ? visited_ : std::nullopt;
}

void Selector::stepPiece(int direction, Stepping how) {
    // The listed balls come after the pieces.
    const std::size_t pieces = pad_.plan().pieces.size();
    const bool withBalls = how == Stepping::Replace && sketch::listsBalls(pad_.parameters());
    const std::size_t count =
        pieces + (withBalls ? pad_.parameters().records(keys::arena::bodies).size() : 0);
    if (count == 0) {
        return;
    }
    const std::size_t outside = direction > 0 ? count - 1 : 0;
    const std::size_t from =
        pad_.ball() ? pieces + *pad_.ball()
                    : visited().value_or(pad_.selection().empty() ? outside : pad_.selection().back());
    const std::size_t next = (from + (direction > 0 ? 1 : count - 1)) % count;
    if (next >= pieces) {
        pad_.select({}, next - pieces);
    } else if (how == Stepping::Replace) {
        pad_.select({next});
    } else if (how == Stepping::Extend && !std::ranges::binary_search(pad_.selection(), next)) {
        toggle(next);
    }
    visited_ = next;
}

void Selector::toggleVisited() {
    if (const auto piece = visited()) {
        toggle(*piece);
        visited_ = piece;
    }
}

bool Selector::cancel() {
    const bool dragging = pressed_.has_value();
    const bool anything = dragging || !pad_.selection().empty() || pad_.ball() || visited();
    if (dragging) {
        // The same gesture, so that the undo step vanishes.
        pad_.edit([this](Parameters& values) { values = *beforeDrag_; }, {}, gesture_);
    } else if (!std::exchange(focus_, std::nullopt)) {
        visited_.reset();
        pad_.select({});
    }
    letGo();
    return anything;
}

void Selector::forgetFocus() {
    focus_.reset();
    visited_.reset();
}

void Selector::letGo() {
    pressed_.reset();
    taken_.reset();
    grip_.reset();
    beforeDrag_.reset();
    band_.reset();
    snap_.reset();
}

} // namespace bouncelab
