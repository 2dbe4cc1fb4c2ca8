#pragma once

#include "core/measure/measurement.h"
#include "core/sound/onsets.h"
#include "ui/views/charts/chart_raster.h"

namespace bouncelab {

/// What a measurement's impacts were picked from, on its clock: a sound, or else a log of the level.
struct Waveform {
    Sound sound;
    std::vector<Point> levels;
    Onsets onsets;

    [[nodiscard]] Interval times() const;
    [[nodiscard]] std::span<const float> samplesWithin(Interval stretch) const;
    /// A range that holds the values in this stretch, with room above them for the marks.
    [[nodiscard]] Interval rangeWithin(Interval stretch) const;
};

/// Of a sound that is now at `path`, or of a log. Null for any other table. Slow work; throws InputError.
std::shared_ptr<const Waveform> waveformOf(const Measurement& measurement, const std::string& path);

/// A hairline at each mark, and over them the least and the greatest sample of each column of pixels.
class WaveRaster final : public ChartRaster {
public:
    /// `waveform` may be null.
    WaveRaster(std::shared_ptr<const Waveform> waveform, std::vector<double> marks)
        : waveform_(std::move(waveform)), marks_(std::move(marks)) {}

    [[nodiscard]] QImage draw(const Box& view, QSize pixels, double density,
                              theme::Style style) const override;

private:
    std::shared_ptr<const Waveform> waveform_;
    std::vector<double> marks_;
};

} // namespace bouncelab
