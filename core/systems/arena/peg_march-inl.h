// Has no guard and no namespace, because vector code must include it again for each instruction set.
// `V` is a double, or a vector of them.

/// A flight on its way through a field of pegs.
template <class V>
struct March {
    V t;
    V horizon; ///< Of the next step; at first 1e300.
    V pegX;    ///< The centre of the nearest peg.
    V pegY;
};

template <class V>
struct MarchNews {
    decltype(V() < V()) arrives; ///< At the peg, at the march's time.
    decltype(V() < V()) isLost;  ///< Out of the room, or inside a peg.
};

template <class V>
HWY_INLINE auto isOutside(const Box& room, const V& x, const V& y) {
    return x < room.x.low || x > room.x.high || y < room.y.low || y > room.y.high;
}

template <class V>
HWY_INLINE V nearestIndex(const V& value, double last) {
    constexpr double shifter = 0x1.8p52; // a sum with it is rounded to a whole number
    return least(greatest((value + shifter) - shifter, V(0.0)), V(last));
}

/// One step, which ends before any other than the nearest peg can be met. The squared distance from that peg
/// is a quartic in time. Without its last term, and with its third at its worst, it gives a step that is
/// clear, and those steps converge with the third power.
template <class V>
HWY_INLINE MarchNews<V> marchOn(const PegField& field, const V& startX, const V& startY, const V& vx,
                                const V& startVy, March<V>& march) {
    const V lost = march.t * field.gravity;
    const V x = startX + vx * march.t;
    const V y = startY + (startVy - lost * 0.5) * march.t;
    const V vy = startVy - lost;
    const V row = nearestIndex<V>((V(field.first.y) - y) * field.density.y, field.last.y);
    const V indent = (row - nearestIndex<V>(row * 0.5 - 0.25, field.last.y) * 2.0) * field.indent;
    const V column = nearestIndex<V>((x - field.first.x) * field.density.x - indent, field.last.x);
    march.pegX = (column + indent) * field.pitch.x + field.first.x;
    march.pegY = V(field.first.y) - row * field.pitch.y;
    const V dx = x - march.pegX;
    const V dy = y - march.pegY;

    const Point free = field.pitch - Point{field.distance, field.distance} * 1.001;
    const V roomX = greatest(V(free.x) - select(vx < 0.0, -dx, dx), V(free.x - field.pitch.x / 2));
    const V roomUp = greatest(V(free.y) - dy, V(free.y - field.pitch.y / 2));
    const V roomDown = least(greatest(dy + free.y, V(free.y - field.pitch.y / 2)), V(1.5 * field.pitch.y));
    const auto getsUp = vy > 0.0 && vy * vy > roomUp * (2 * field.gravity);
    const V roomY = select(getsUp, roomUp, roomDown);
    const V speedY = select(getsUp, vy, greatest(-vy, V(0.0)) + field.fallSpeed);
    const auto isSideways = roomX * speedY < roomY * magnitude(vx);
    const V leg =
        least(select(isSideways, roomX, roomY) / select(isSideways, magnitude(vx), speedY), march.horizon);

    const V gap = dx * dx + dy * dy - field.distance * field.distance;
    const V c0 = greatest(gap, V(field.enough));
    const V c1 = dx * vx + dy * vy; // half of the coefficient
    const V c2 = vx * vx + vy * vy - (dy + greatest(vy, V(0.0)) * leg) * field.gravity;
    const V square = c1 * c1 - c2 * c0;
    const V half = root(greatest(square, V(0.0)));
    const auto closes = c1 < 0.0;
    // From within rounding, only to the top of the hop: see Approach::clearTime().
    const V wait = select(closes, c0, (c1 + half) * select(gap < field.enough, V(0.5), V(1.0))) /
                   select(closes, half - c1, -c2);
    const auto meets = ((closes && square >= 0.0) || c2 < 0.0) && wait < leg;
    const auto touches = closes && gap <= field.enough;
    const V step = select(touches, V(0.0), select(meets, wait, leg));
    // What the step has left out is then below rounding.
    const auto isLast =
        closes && meets &&
        step * step * leg * (magnitude(vy) + step * field.gravity) * field.gravity <= field.enough / 8;
    march.t = march.t + step;
    march.horizon = select(closes && meets, step * 0.5, V(1e300));
    return {touches || isLast, gap < -3 * field.distance * field.skin || isOutside(field.room, x, y)};
}
