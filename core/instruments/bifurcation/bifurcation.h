#pragma once

#include "core/instruments/bifurcation/period_doubling.h"
#include "core/instruments/common/analysis.h"
#include "core/instruments/common/divisible.h"

#include <array>

namespace bouncelab {

/// What lasts of the motion, and its exponent, at each value of a parameter.
class BifurcationAnalysis final : public Analysis, public Divisible {
public:
    explicit BifurcationAnalysis(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] std::vector<std::string> warnings() const override;
    [[nodiscard]] std::optional<std::string> obstacleToSplitting() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;
    /// The nearest value, from the state in which it had settled.
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;

    [[nodiscard]] std::vector<std::string> variedKeys() const override { return {sweep_.key()}; }

    [[nodiscard]] const Sweep& sweep() const { return sweep_; }
    /// Those that are done, in the order of the sweep.
    [[nodiscard]] std::vector<SweepColumn> sweepColumns() const;
    /// Empty until the sweep is finished.
    [[nodiscard]] std::vector<PeriodDoubling> doublings() const;
    /// What the channel's axis should hold, so that neither rounding error nor the last trace of a transient
    /// fills the picture. Nothing while there are no points.
    [[nodiscard]] std::optional<Interval> channelRange() const;

private:
    struct Tally {
        std::size_t values = 0;
        std::size_t points = 0;
        std::size_t invalid = 0;
        std::size_t empty = 0;
        std::size_t restarted = 0;
        std::size_t periodic = 0;
        std::array<std::size_t, 3> verdicts{};
        std::optional<Interval> plotted;
        double channelScale = 0;

        [[nodiscard]] std::size_t with(ChaosVerdict verdict) const {
            return verdicts.at(static_cast<std::size_t>(verdict));
        }
        [[nodiscard]] bool showsOnlyRounding() const {
            return plotted && plotted->length() <= 1e-9 * channelScale;
        }
    };

    /// Where there are doublings, the search takes about as long as the sweep, or longer.
    [[nodiscard]] std::size_t searchWork() const { return seeksDoublings_ ? values_.size() : 0; }
    void sweepAll(const std::stop_token& stop);
    [[nodiscard]] Tally tally() const;
    [[nodiscard]] std::string findingOnDoublings(const Tally& found) const;

    Sweep sweep_;
    std::vector<double> values_;
    std::vector<SweepColumn> columns_;
    Doublings doublings_;
    std::vector<std::string> warnings_;
    bool continues_ = false;
    bool seeksDoublings_ = false;
};

} // namespace bouncelab
