#pragma once

#include "core/io/csv.h"
#include "core/io/scenario.h"
#include "core/measure/measurement.h"

namespace bouncelab {

struct Estimate {
    std::string key;
    std::string label;
    std::string unit;
    double value = 0;
    std::optional<double>
        error; ///< One standard error; none if the value was given, or too few data tell it.
};

struct FittedPoint {
    double time = 0;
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

    // The simulation that matches.
    std::vector<std::pair<const char*, double>> parameters;
    Point origin; ///< Its zero of time and height, in the data.

    [[nodiscard]] const Estimate& estimate(std::string_view key) const;
    [[nodiscard]] std::size_t usedCount() const;
};

/// `options` are fitOptions(). Throws InputError if the data hold nothing to fit, or their units are surely
/// wrong; lesser doubts are warnings among the remarks.
FitResult fitReadings(const Readings& readings, const Parameters& options);

/// `current` with the fitted values, and with its measured points lined up with the simulation. If it is of
/// another system, only its measurement is kept. Throws InputError if a value is beyond the system's limits.
Scenario fittedScenario(const Scenario& current, const FitResult& fit);

DataTable residualTable(const FitResult& fit);

/// "0.7812 ± 0.0013": the error to two digits, and the value to the same place.
std::string withError(const Estimate& estimate);

} // namespace bouncelab
