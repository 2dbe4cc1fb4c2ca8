#pragma once

#include "core/instruments/common/analysis.h"
#include "core/instruments/common/growth.h"
#include "core/instruments/lyapunov/lyapunov_instrument.h"
#include "core/instruments/lyapunov/spectrum.h"

namespace bouncelab {

/// The largest Lyapunov exponent of the middle body, over the scenario's duration, and then the others.
class LyapunovAnalysis final : public Analysis {
public:
    /// What the run gives if it is cut off at `t`.
    struct Reading {
        double t = 0;
        Growth growth;
        double decades = 0; ///< log10 of the factor by which the deviation has grown.
    };

    explicit LyapunovAnalysis(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;

    [[nodiscard]] std::vector<Reading> readings() const;
    /// The latest reading.
    [[nodiscard]] Reading result() const;
    /// Whether the run ended before its time.
    [[nodiscard]] bool wasCutShort() const;
    /// Empty until the work is done.
    [[nodiscard]] Spectrum spectrum() const;
    /// Kaplan and Yorke's. NaN unless the exponents are those of the motion that lasts.
    [[nodiscard]] Exponent dimension() const;

private:
    /// Returns the time by which it ended.
    double trace(double duration, const std::stop_token& stop);
    void findSpectrum(const std::stop_token& stop);
    [[nodiscard]] std::string verdictText(const Reading& last) const;
    [[nodiscard]] std::string contactText(const Reading& last) const;
    [[nodiscard]] std::size_t middleBody() const { return scenario().bodyCount() / 2; }

    std::vector<Reading> readings_;
    Spectrum spectrum_;
    Ending ending_ = Ending::Complete;
    std::string stopReason_;
};

} // namespace bouncelab
