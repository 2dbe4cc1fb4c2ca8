#include "core/systems/floor/floor_theory.h"

#include "core/systems/floor/floor.h"

namespace bouncelab {

Prediction floorPrediction(const Parameters& parameters, Response response, std::size_t /*column*/) {
    const Floor floor(parameters);
    const auto [g, drag] = floor.air;
    const double e = floor.restitution;
    const double v = floor.startVelocity;
    // The height from which a free fall gives the speed of the first impact.
    const double top = floor.startGap + v * v / (2 * g);
    if (floor.table.moves() || floor.contactTime > 0 || top == 0) {
        return {};
    }
    const auto theory = [](double value) { return Prediction{Core::phrase("Theory"), {value}}; };
    if (drag > 0) {
        // On the way down v² tends to g/drag as e^(−2·drag·distance). Up from a speed u, the ball rises by
        // ln(1 + drag·u²/g)/(2·drag).
        const double share = -std::expm1(-2 * drag * floor.startGap) * e * e;
        const bool rebounds = share / (2 * drag) > floor.stopHeight;
        return response == Response::ReboundHeight && v == 0
                   ? theory(rebounds ? std::log1p(share) / (2 * drag) : 0)
                   : Prediction();
    }
    const bool rebounds = e * e * top > floor.stopHeight;
    const double fall = std::sqrt(2 * top / g);
    if (response == Response::ReboundHeight) {
        return theory(rebounds ? e * e * top : 0);
    }
    if (response == Response::TimeToRest && e < 1) {
        // The flights are a geometric series, up to the last rebound that passes the stop height.
        const double flights =
            rebounds ? std::ceil(std::log(floor.stopHeight / top) / (2 * std::log(e))) - 1 : 0;
        return theory(v / g + fall + 2 * fall * e * (1 - std::pow(e, flights)) / (1 - e));
    }
    if (e == 1 && rebounds && (response == Response::Period || response == Response::Amplitude)) {
        return theory(response == Response::Period ? 2 * fall : top / 2);
    }
    return {};
}

} // namespace bouncelab
