#include "core/systems/bowl/trips.h"

#include "core/systems/bowl/solver.h"

#include <vector>

namespace bouncelab::bowl {

void completeTrips(std::span<Trip<double>> trips) {
    std::vector<Trip<double>*> bouncing;
    std::vector<Trip<double>*> sliding;
    do {
        bouncing.clear();
        sliding.clear();
        for (Trip<double>& trip : trips) {
            if (trip.goesOn() && trip.ball.next == Next::Step) {
                sliding.push_back(&trip);
            } else if (trip.goesOn()) {
                bouncing.push_back(&trip);
            }
        }
        slideTrips(sliding);
        bounceTrips(bouncing);
        for (Trip<double>* trip : bouncing) {
            if (Kinematics<double> before{}; trip->goesOn()) {
                trip->events += takeStep(*trip->vessel, trip->ball, before) ? 1 : 0;
                --trip->stepsLeft;
            }
        }
    } while (!bouncing.empty() || !sliding.empty());
}

} // namespace bouncelab::bowl
