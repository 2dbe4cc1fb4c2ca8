#pragma once

#include "core/film/track.h"
#include "core/measure/fit.h"

class QPainter;
class QTransform;

namespace bouncelab {

/// A film's measurement and its fit, in the film's own pixels and times.
class FilmMarks {
public:
    FilmMarks() = default;
    /// `fit` may be null. Throws InputError if the measurement holds no track.
    FilmMarks(const Measurement& measurement, const FitResult* fit);

    [[nodiscard]] const FilmTrack& track() const { return track_; }
    /// From the first point that the fit has used to the last; without a fit, the chosen stretch.
    [[nodiscard]] FilmTrack usedTrack() const;
    /// Null if that frame has none.
    [[nodiscard]] const TrackPoint* pointAt(double time) const;
    /// Between the points around that time.
    [[nodiscard]] TrackPoint trackAt(double time) const;
    /// Where the fitted ball is in that frame; nothing outside the fit.
    [[nodiscard]] std::optional<Point> fittedAt(double time) const;

    /// `held` is where the user is dragging the frame's point to.
    void paint(QPainter& painter, const QTransform& toWidget, double time, std::optional<Point> held) const;

private:
    FilmTrack track_;
    std::vector<bool> isUsed_;
    std::vector<Point> curve_; ///< The fitted y against time.
    double radius_ = 0;
};

} // namespace bouncelab
