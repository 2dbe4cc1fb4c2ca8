#pragma once

#include "core/base/csv.h"
#include "core/measure/measurement.h"
#include "core/measure/own_bounces.h"
#include "core/scenario/scenario.h"

namespace bouncelab {

struct Estimate {
    std::string key;
    std::string label;
    std::string unit;
    double value = 0;
    /// One standard error, widened so that 1.96 of it span the 95% interval. None if the value was given, or
    /// too few data tell it.
    std::optional<double> error;
    bool known =
        true; ///< False if it needs a scale or a frame rate that the data lack, or is lost in its error.
};

struct FittedPoint {
    double time = 0;     ///< In a table kept by hand, the drop height or the number of the bounce.
    double measured = 0; ///< A height, or for an impact its time again.
    double fitted = 0;
    bool used = true;
};

struct FitResult {
    std::string model; ///< As the option names it.
    std::vector<Estimate> estimates;
    std::vector<FittedPoint> points;
    std::vector<Point> curve; ///< The fitted height against time, finely sampled.
    double scatter = 0;       ///< The standard deviation of the residuals.
    std::vector<Remark> remarks;
    std::vector<OwnBounce> bounces; ///< None for a spring.
    RestitutionLaw law;
    double fallCorrelation = 0; ///< Of the errors of a track's gravity and start height.
    /// Of the points, the curve and the bounces; as Readings gives them.
    std::string timeUnit;
    std::string heightUnit;
    bool accelerations = false; ///< In place of heights.
    bool isFromPixels = false;  ///< Heights then count from an edge of the picture, which means nothing.

    // The simulation that matches.
    std::vector<std::pair<NumberKey, double>> parameters;
    Point origin;          ///< Its zero of time and height, in the data.
    Point scale{1, 1};     ///< Its seconds and metres for each unit of the data.
    double duration = 0;   ///< In seconds, where the points have no times to tell it.
    std::string unmatched; ///< Why it cannot reproduce the fit, as in a Remark; empty if it can.

    [[nodiscard]] const Estimate& estimate(std::string_view key) const;
    [[nodiscard]] std::size_t usedCount() const;
};

/// The model that the shape of the data clearly favours, whichever they were read as; empty if none is.
std::string modelShownBy(const Readings& readings);

/// `options` are fitOptions(). Throws InputError if the model does not describe the data;
/// lesser doubts are warnings among the remarks.
FitResult fitReadings(const Readings& readings, const Parameters& options);

/// `current` with the fitted values, and with its measured points lined up with the simulation. If it is of
/// another system, only its measurement is kept. Throws InputError if a value is beyond the system's limits.
Scenario fittedScenario(const Scenario& current, const FitResult& fit);

DataTable residualTable(const FitResult& fit);

/// The decimal places that leave the error two digits; nothing if there is no error.
std::optional<int> placesOf(const Estimate& estimate);
/// "0.7812 ± 0.0013": the error to two digits, and the value to the same place.
std::string withError(const Estimate& estimate);

} // namespace bouncelab
