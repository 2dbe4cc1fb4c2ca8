#include "ui/tools/measure/film/strobe.h"

#include "core/base/task.h"
#include "core/media/media_files.h"
#include "ui/tools/measure/film/film_reader.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <span>

namespace bouncelab {
namespace {

constexpr int longestStrobeSide = 2400;

struct Flashes {
    FilmTrack points;
    double step = 0;
    double frame = 0; ///< The time from one to the next.
};

/// A whole number of the slowest frames apart. Where the ball was not seen, a flash is missing.
Flashes flashesOf(const FilmTrack& track, double most) {
    std::vector<double> gaps;
    for (std::size_t index = 1; index < track.size(); ++index) {
        gaps.push_back(track[index].time - track[index - 1].time);
    }
    std::ranges::sort(gaps);
    const double frame = gaps.empty() ? 0 : gaps[gaps.size() * 4 / 5];
    if (!(frame > 0)) {
        throw InputError(FilmReader::tr("the track has too few points").toStdString());
    }
    Flashes flashes{.step = frame * std::ceil((track.back().time - track.front().time) / frame / most),
                    .frame = frame};
    for (auto next = track.begin(); next != track.end();) {
        flashes.points.push_back(*next);
        const double from = next->time;
        next = std::find_if(next + 1, track.end(), [&](const TrackPoint& point) {
            return point.time - from > flashes.step / 2 &&
                   std::abs(std::remainder(point.time - from, flashes.step)) < frame / 4;
        });
    }
    return flashes;
}

/// A strip needs only the ball's place across, so a frame without a point, as at an impact, gets one too.
Flashes withoutGaps(const Flashes& flashes) {
    Flashes whole{{flashes.points.front()}, flashes.step, flashes.frame};
    for (const TrackPoint& next : std::span(flashes.points).subspan(1)) {
        const TrackPoint last = whole.points.back();
        const int steps = qRound((next.time - last.time) / flashes.step);
        for (int step = 1; step < steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            whole.points.push_back({std::lerp(last.time, next.time, share) - flashes.frame / 4,
                                    last.place + (next.place - last.place) * share,
                                    last.shake + (next.shake - last.shake) * share});
        }
        whole.points.push_back(next);
    }
    return whole;
}

int contrastOf(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
}

/// Around the ball, keeps what differs most from the background, so that no shadow hides an earlier image.
void flashInPlace(QImage& picture, const QImage& background, const QImage& frame, QPoint seen, QPoint shift,
                  int reach) {
    constexpr double noise = 14; // of the sum of three channels
    constexpr double clear = 50;
    const QRect around = QRect(seen - QPoint(reach, reach), seen + QPoint(reach, reach)) & frame.rect() &
                         picture.rect().translated(-shift);
    QImage patch(around.size(), QImage::Format_ARGB32);
    for (int y = around.top(); y <= around.bottom(); ++y) {
        for (int x = around.left(); x <= around.right(); ++x) {
            const QRgb own = frame.pixel(x, y);
            const QRgb behind = background.pixel(QPoint(x, y) + shift);
            const int difference = contrastOf(own, behind);
            const bool isBolder = difference > contrastOf(picture.pixel(QPoint(x, y) + shift), behind);
            const double edge = 5 * (1 - std::hypot(x - seen.x(), y - seen.y()) / reach);
            const double share = std::clamp(std::min((difference - noise) / (clear - noise), edge), 0.0, 1.0);
            patch.setPixel(QPoint(x, y) - around.topLeft(),
                           qRgba(qRed(own), qGreen(own), qBlue(own), isBolder ? qRound(255 * share) : 0));
        }
    }
    QPainter(&picture).drawImage(around.topLeft() + shift, patch);
}

QImage captioned(const QImage& picture, const QString& name, const QString& step) {
    const int type = std::max(12, picture.width() / 70);
    QImage page(picture.width(), picture.height() + 2 * type, QImage::Format_RGB32);
    page.fill(theme::paper);
    QPainter painter(&page);
    painter.drawImage(0, 0, picture);
    painter.setFont(theme::font(type));
    painter.setPen(theme::text);
    const QRect line(type / 2, picture.height(), page.width() - type, 2 * type);
    const QFontMetrics metrics = painter.fontMetrics();
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, step);
    painter.drawText(line, Qt::AlignVCenter,
                     metrics.elidedText(name.simplified(), Qt::ElideMiddle,
                                        line.width() - metrics.horizontalAdvance(step) - type));
    painter.end();
    return page;
}

} // namespace

QImage strobePicture(const Measurement& measurement, const FilmTrack& track, StrobeKind kind) {
    const Source& source = measurement.readings.source;
    const std::unique_ptr<Film> film = openFilm(source.path);
    if (!film) {
        throw InputError(FilmReader::tr("it holds only sound").toStdString());
    }
    const bool isInPlace = kind == StrobeKind::InPlace;
    const Flashes flashes = isInPlace ? flashesOf(track, 60) : withoutGaps(flashesOf(track, 60));
    const FilmTrack& points = flashes.points;
    const double step = flashes.step;
    QImage background;
    QImage picture;
    film->seek(points.front().time);
    for (std::size_t index = 0; index < points.size();) {
        checkpoint(static_cast<double>(index) / static_cast<double>(points.size()));
        const std::optional<double> time = film->advance();
        if (!time) {
            throw InputError(FilmReader::tr("the film ends before its track does").toStdString());
        }
        const TrackPoint& point = points[index];
        if (*time < point.time - 1e-5) {
            continue;
        }
        const QImage frame = imageOf(*film, longestStrobeSide);
        const double scale = static_cast<double>(frame.width()) / film->info().size.width;
        const auto pixelOf = [&](Point place) { return (QPointF(place.x, place.y) * scale).toPoint(); };
        const int reach = std::clamp(qRound(0.85 * source.ballPixels * scale), 4, 200);
        const auto columnOf = [&](const TrackPoint& one) {
            return 2 * reach * qRound((one.time - points.front().time) / step);
        };
        if (index++ == 0) {
            background = frame;
            picture = isInPlace ? frame
                                : QImage(columnOf(points.back()) + 2 * reach, frame.height(), frame.format());
            if (!isInPlace) {
                picture.fill(theme::panel);
            }
        }
        const QPoint seen = pixelOf(point.seenAt());
        const QPoint shift = pixelOf(points.front().shake - point.shake);
        if (isInPlace) {
            flashInPlace(picture, background, frame, seen, shift, reach);
        } else {
            QPainter(&picture).drawImage({columnOf(point), shift.y()}, frame,
                                         QRect(seen.x() - reach, 0, 2 * reach, frame.height()));
        }
    }
    const QString seconds =
        displayNumber(step / measurement.readings.settled.number(keys::reading::slowMotion), 3);
    return captioned(
        picture, QString::fromStdString(measurement.name),
        (isInPlace ? FilmReader::tr("one image every %1 s") : FilmReader::tr("one strip every %1 s"))
            .arg(seconds));
}

} // namespace bouncelab
