#include "core/sound/flight_forecaster.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {

void FlightForecaster::start(double gap, int flights) {
    r_ = 2 * std::log(gap / flights / flight_) / (flights + firstFlights_);
    unevenness_ = std::pow(0.005 + 0.03 * std::abs(r_), 2); // a dead ball is less regular than a lively one
    rr_ = unevenness_ + blur(gap);
    flight_ = gap / flights * std::exp(r_ * (flights - 1) / 2);
}

void FlightForecaster::bounce() {
    const double lever = std::min(r_ * r_, 1.0);
    r_ += p_ * lever;
    // The last term lets it wander, as it does when the ball drifts over a table or air drag matters.
    rr_ += lever * (2 * rp_ + lever * pp_) + unevenness_ / 20;
    rp_ += lever * pp_;
    flight_ *= std::exp(r_);
}

FlightForecaster::Forecast FlightForecaster::forecast(int flights) const {
    FlightForecaster later = *this;
    double gap = 0;
    for (int flight = 0; flight < flights; ++flight) {
        later.bounce();
        gap += later.flight_;
    }
    const double lever = (flights + 1) / 2.0;
    return {gap, gap * std::sqrt(lever * lever * later.rr_ + lever * unevenness_ + flights * blur(gap)),
            later.flight_};
}

void FlightForecaster::learn(double gap, int flights) {
    if (++gaps_ == 1) {
        flight_ = gap / flights;
        firstFlights_ = flights;
        return;
    }
    if (gaps_ == 2) {
        start(gap, flights);
        return;
    }
    const Forecast due = forecast(flights);
    for (int flight = 0; flight < flights; ++flight) {
        bounce();
    }
    const double lever = (flights + 1) / 2.0;
    const double variance = std::pow(due.error / due.gap, 2);
    const double miss = std::log(gap / due.gap);
    const double surprise = miss * miss / variance;
    // One odd bounce, or a stray sound that was taken for one, must not lead the filter astray.
    const double gain = lever / variance / std::max(surprise / 4, 1.0);
    r_ += gain * rr_ * miss;
    p_ = std::clamp(p_ + gain * rp_ * miss, -0.1, 0.5);
    pp_ -= gain * lever * rp_ * rp_;
    rp_ -= gain * lever * rr_ * rp_;
    rr_ -= gain * lever * rr_ * rr_;

    // Where the timing is coarse, a miss tells little of the ball.
    const double share = 1 - flights * blur(due.gap) / variance;
    flight_ *= std::exp(miss * std::max(share, 0.5));
    freedom_ = 0.9 * freedom_ + 1;
    const double change = 1 + share * (std::min(surprise, 9.0) - 1) / freedom_;
    unevenness_ = std::clamp(unevenness_ * change, 0.003 * 0.003, 0.05 * 0.05);
    rr_ *= std::max(change, 1.0);
}

} // namespace bouncelab
