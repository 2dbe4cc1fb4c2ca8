#pragma once

#include "core/instruments/common/analysis.h"
#include "core/instruments/common/divisible.h"
#include "core/instruments/common/response.h"
#include "core/instruments/common/varied.h"

namespace bouncelab {

/// A measured quantity against a parameter, beside what theory says.
class ResponseCurve final : public Analysis, public Divisible {
public:
    struct Reading {
        double value = 0; ///< Of the parameter.
        bool isOnWayBack = false;
        Measured measured;
        double theory = std::numeric_limits<double>::quiet_NaN(); ///< Its nearest branch.
    };

    struct Theory {
        Phrase name;
        std::vector<Point> curve; ///< NaN stands between its pieces. Empty if there is no theory.
    };

    explicit ResponseCurve(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_; }
    [[nodiscard]] std::optional<std::string> obstacleToSplitting() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;
    /// The nearest reading; from where it had settled, if the sweep goes on from value to value.
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;
    [[nodiscard]] std::vector<std::string> variedKeys() const override { return {varied_.key()}; }

    [[nodiscard]] const Varied& varied() const { return varied_; }
    [[nodiscard]] Quantity quantity() const;
    /// Empty if the quantity is not that of a coordinate, or the system has only one.
    [[nodiscard]] Phrase coordinate() const;
    [[nodiscard]] bool goesBothWays() const { return bothWays_; }
    /// Those that are done, in the order of the sweep.
    [[nodiscard]] std::vector<Reading> readings() const;
    [[nodiscard]] Theory theory() const;

private:
    struct Tally {
        std::size_t values = 0;
        std::size_t measured = 0;
        std::size_t unsteady = 0;
        std::size_t compared = 0; ///< Those that are steady and have a theory.
        std::optional<Reading> greatest;
        double deviation =
            std::numeric_limits<double>::quiet_NaN(); ///< From theory, over the greatest value.
        double usualDeviation = 0;                    ///< The median.
        std::optional<Interval> hysteresis;
    };

    [[nodiscard]] std::optional<Parameters> startAt(std::size_t index) const;
    void measureApart(std::size_t first, std::size_t end, const std::stop_token& stop);
    /// Each value goes on from the one before.
    void measureInTurn(const std::stop_token& stop);
    void record(std::size_t index, const Measured& measured, const std::stop_token& stop);
    [[nodiscard]] Prediction predictionAt(double value) const;
    [[nodiscard]] Theory traceTheory(const std::stop_token& stop) const;
    [[nodiscard]] Tally tally() const;

    Varied varied_;
    Response response_;
    std::size_t column_;
    bool bothWays_ = false;
    std::vector<double> values_; ///< There, and perhaps back.
    std::vector<std::optional<Reading>> readings_;
    Theory theory_;
    std::vector<std::string> warnings_;
};

} // namespace bouncelab
