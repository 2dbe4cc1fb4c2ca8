#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/period_doubling.h"

namespace bouncelab {

/// What lasts of the motion, and its exponent, at each value of a parameter.
class BifurcationAnalysis final : public Analysis {
public:
    explicit BifurcationAnalysis(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;
    /// The nearest value, from the state in which it had settled.
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;

    [[nodiscard]] const Sweep& sweep() const { return sweep_; }
    /// Those that are done, in the order of the sweep.
    [[nodiscard]] std::vector<SweepColumn> sweepColumns() const;
    [[nodiscard]] std::optional<PeriodDoubling> doubling() const;

private:
    struct Tally {
        std::size_t values = 0;
        std::size_t points = 0;
        std::size_t invalid = 0;
        std::size_t empty = 0;
    };

    void sweepAll(const std::stop_token& stop);
    [[nodiscard]] Tally tally() const;

    Sweep sweep_;
    std::vector<double> values_;
    std::vector<SweepColumn> columns_;
    std::optional<PeriodDoubling> doubling_;
};

} // namespace bouncelab
