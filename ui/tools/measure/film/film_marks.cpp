#include "ui/tools/measure/film/film_marks.h"

#include "core/measure/found_tables.h"
#include "core/measure/scaling.h"
#include "ui/tools/measure/film/frame_view.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr double sameStamp = 2e-6; // s; a track's text has six places

} // namespace

FilmMarks::FilmMarks(const Measurement& measurement, const FitResult* fit)
    : track_(trackIn(measurement.text)), radius_(measurement.readings.source.ballPixels / 2) {
    const Readings& readings = measurement.readings;
    const double slowness = readings.settled.number(keys::reading::slowMotion);
    std::ranges::stable_sort(track_, {}, &TrackPoint::time);
    const Interval stretch{readings.points.front().x * slowness - sameStamp,
                           readings.points.back().x * slowness + sameStamp};
    for (const TrackPoint& point : track_) {
        isUsed_.push_back(stretch.contains(point.time));
    }
    if (fit == nullptr || (fit->model != "floor" && fit->model != "spring")) {
        return;
    }
    for (const FittedPoint& fitted : fit->points) {
        if (const TrackPoint* point = pointAt(fitted.time * slowness)) {
            isUsed_[static_cast<std::size_t>(point - track_.data())] = fitted.used;
        }
    }
    const double pixels =
        pixelsPerUnit(*fit, readings) * (readings.settled.text(keys::reading::direction) == "down" ? -1 : 1);
    for (const Point point : fit->curve) {
        curve_.push_back({point.x * slowness, point.y * pixels});
    }
}

FilmTrack FilmMarks::usedTrack() const {
    const auto first = std::ranges::find(isUsed_, true);
    const auto end = std::max(first, std::find(isUsed_.rbegin(), isUsed_.rend(), true).base());
    return {track_.begin() + (first - isUsed_.begin()), track_.begin() + (end - isUsed_.begin())};
}

const TrackPoint* FilmMarks::pointAt(double time) const {
    const auto found = std::ranges::lower_bound(track_, time - sameStamp, {}, &TrackPoint::time);
    return found != track_.end() && found->time <= time + sameStamp ? &*found : nullptr;
}

TrackPoint FilmMarks::trackAt(double time) const {
    const auto next = std::ranges::lower_bound(track_, time, {}, &TrackPoint::time);
    if (next == track_.begin() || next == track_.end()) {
        return track_.empty() ? TrackPoint() : next == track_.end() ? track_.back() : track_.front();
    }
    const TrackPoint& last = next[-1];
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.place + (next->place - last.place) * share,
            last.shake + (next->shake - last.shake) * share};
}

std::optional<Point> FilmMarks::fittedAt(double time) const {
    const auto next = std::ranges::lower_bound(curve_, time - sameStamp, {}, &Point::x);
    if (next == curve_.end() || time < curve_.front().x - sameStamp) {
        return std::nullopt;
    }
    const Point last = next == curve_.begin() ? *next : next[-1];
    const double y =
        next->x > last.x ? std::lerp(last.y, next->y, (time - last.x) / (next->x - last.x)) : next->y;
    const TrackPoint seen = trackAt(time); // the model has no sideways motion
    return Point{seen.place.x, y} + seen.shake;
}

void FilmMarks::paint(QPainter& painter, const QTransform& toWidget, double time,
                      std::optional<Point> held) const {
    const auto shown = [&](Point place) { return toWidget.map(QPointF(place.x, place.y)); };
    const Point shake = trackAt(time).shake;
    const double radius = std::max(radius_ * toWidget.m11(), 3.0);
    const TrackPoint* own = pointAt(time);
    const std::optional<Point> fitted = fittedAt(time);
    const std::optional<Point> measured = held || own == nullptr ? held : own->seenAt();
    painter.setPen(QPen(QColor(0, 0, 0, 110), 0.8));
    for (std::size_t index = 0; index < track_.size(); ++index) {
        // The ball itself stays in sight.
        const QPointF dot = shown(track_[index].place + shake);
        if (!measured || QLineF(dot, shown(*measured)).length() > radius + 3) {
            painter.setBrush(isUsed_[index] ? theme::orange : QColor(Qt::lightGray));
            painter.drawEllipse(dot, 2.0, 2.0);
        }
    }
    if (fitted) {
        QPainterPath ring;
        ring.addEllipse(shown(*fitted), radius + 1, radius + 1);
        drawCased(painter, ring, theme::sky, 1.8);
    }
    if (measured) {
        drawCased(painter, crosshair(shown(*measured), held ? 2 : radius + 3), theme::orange, 2);
    }
}

} // namespace bouncelab
