#include "core/engine/drop_growth.h"

#include <cmath>

namespace bouncelab {

Exponent DropGrowth::exponent(std::size_t bounces) const {
    const auto [time, growth] = marks.back();
    Exponent rate{.value = time > 0 ? growth / time : 0};
    if (!isComplete) {
        return rate.possiblyZero(); // a slide is regular
    }
    if (bounces < 2 * stretches) {
        return rate;
    }
    double squares = 0;
    for (Point last; const Point mark : marks) {
        const double miss = mark.y - last.y - rate.value * (mark.x - last.x);
        squares += miss * miss / (mark.x - last.x);
        last = mark;
    }
    constexpr std::size_t freedom = stretches - 1;
    // The last term is for the shift's arbitrary first direction, and its swing within a flight.
    rate.error = studentFactor(freedom) * std::sqrt(squares / (freedom * time)) + 1.5 / time;
    // On a regular orbit a shift grows in proportion to the bounces, and near a separatrix by a large factor.
    return growth < std::log(1000 * static_cast<double>(bounces)) ? rate.possiblyZero() : rate;
}

} // namespace bouncelab
