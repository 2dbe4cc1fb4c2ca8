#pragma once

#include "core/instruments/common/analysis.h"

namespace bouncelab {

/// What a spectrum can be taken of. The first is the default.
std::vector<Quantity> powerChannelsOf(const Scenario& scenario);

/// The one-sided power spectral density of a channel of the middle body, by Welch's method: the mean over
/// stretches that overlap by half, each under a Hann window.
class PowerSpectrum final : public Analysis {
public:
    explicit PowerSpectrum(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] std::vector<std::string> warnings() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override { return {"frequency", "density"}; }
    void writeRows(const RowSink& sink) const override;

    [[nodiscard]] const Quantity& channel() const { return channel_; }
    /// (Hz, the channel's unit squared for each Hz), from the stretches so far. Empty if it does not change.
    [[nodiscard]] std::vector<Point> density() const;

private:
    [[nodiscard]] double valueIn(const Sample& sample) const;
    [[nodiscard]] double resolution() const { return 1 / (step_ * static_cast<double>(length_)); }
    /// NaN if the power only falls from the lowest frequencies on.
    [[nodiscard]] double peakFrequency() const;
    void addStretch(std::span<const double> samples);

    Quantity channel_;
    double step_ = 0;
    std::size_t dropped_ = 0; ///< Like the next two, in samples.
    std::size_t length_ = 0;  ///< Of a stretch.
    std::size_t total_ = 0;
    std::vector<double> sums_;
    std::size_t stretches_ = 0;
    double size_ = 0; ///< Of the greatest sample.
    double endedAt_ = std::numeric_limits<double>::quiet_NaN();
};

} // namespace bouncelab
