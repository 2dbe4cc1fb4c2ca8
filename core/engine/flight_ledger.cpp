#include "core/engine/flight_ledger.h"

#include <cmath>

namespace bouncelab {

double Deviation::logSize() const {
    double squares = 0;
    for (const double part : direction) {
        squares += part * part;
    }
    return logScale + std::log(squares) / 2;
}

void FlightLedger::beginContact(double t, const Deviation& before) {
    ended_ = upTo(t, before);
    ++ended_.contacts;
    flying_ = false;
}

void FlightLedger::endContact(double t, const Deviation& after) {
    start_ = t;
    startLog_ = after.logSize();
    flying_ = true;
}

Flights FlightLedger::upTo(double t, const Deviation& now) const {
    Flights flights = ended_;
    // A flight with a grazing impact has no derivative, and is left out.
    if (const double growth = now.logSize() - startLog_; flying_ && std::isfinite(growth)) {
        flights.time += t - start_;
        flights.logGrowth += growth;
    }
    return flights;
}

} // namespace bouncelab
