#pragma once

namespace bouncelab {

/// Learns from the gaps between impacts when the next is due. It works backward in time just as well.
///
/// A Kalman filter holds r, the logarithm of the ratio of one flight to the last, and p, the power of the
/// speed with which r goes. So from one bounce to the next, r grows by p·r².
class FlightForecaster {
public:
    struct Forecast {
        double gap = 0;    ///< From the last impact.
        double error = 0;  ///< The scale of its distribution.
        double flight = 0; ///< The last one in that gap.
    };

    /// `timing` is the standard error of an impact's time.
    explicit FlightForecaster(double timing) : timing_(timing) {}

    /// A gap holds several flights where impacts were not heard.
    void learn(double gap, int flights);
    /// These two need two gaps.
    [[nodiscard]] Forecast forecast(int flights) const;
    [[nodiscard]] double logRatio() const { return r_; }

private:
    void start(double gap, int flights);
    void bounce();
    /// Of the logarithm of a flight, from errors of timing.
    [[nodiscard]] double blur(double gap) const { return 6 * timing_ * timing_ / (gap * gap); }

    double timing_;
    int gaps_ = 0;
    int firstFlights_ = 0;
    double flight_ = 0;
    double r_ = 0;
    double p_ = 0.1; // it is 0.2 for a viscoelastic ball
    // Their covariance.
    double rr_ = 0;
    double rp_ = 0;
    double pp_ = 0.1 * 0.1;
    double unevenness_ = 0; ///< The variance of single bounces about r.
    double freedom_ = 1.5;  ///< The number of bounces on which that rests.
};

} // namespace bouncelab
