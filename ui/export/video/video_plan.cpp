#include "ui/export/video/video_plan.h"

#include "ui/views/side/annotations.h"

#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

double exactFrameCount(const VideoPlan& plan) {
    return std::max(1.0, std::round(plan.length / plan.speed * plan.rate));
}

void paintClock(QPainter& painter, QSizeF scene, const VideoPlan& plan, double t) {
    // Just enough decimals for every frame to show a new time.
    const int decimals = std::clamp(qCeil(-std::log10(plan.speed / plan.rate)), 0, 15);
    const auto text = [&](double time) { return VideoPlan::tr("t = %1 s").arg(time, 0, 'f', decimals); };
    const double width = QFontMetricsF(theme::font(13)).horizontalAdvance(text(plan.start + plan.length));
    painter.translate(scene.width() - width - 28, scene.height() - 54);
    paintReadout(painter, {text(t)}, plan.style);
}

} // namespace

QString VideoPlan::objection() const {
    constexpr double mostFrames = 100000;
    constexpr QSize smallest(160, 120);
    constexpr QSize largest(4096, 4096);
    // A GIF counts in hundredths of a second, and viewers slow down a frame shorter than two.
    const int highestRate = format == VideoFormat::Gif ? 50 : 120;
    if (start < 0 || length <= 0 || !Interval{0, 1e9}.contains(start + length)) {
        return tr("The start must be 0 or later, the length above 0, and the end at most 1e9 s.");
    }
    if (!Interval{1e-12, 1e9}.contains(speed)) {
        return tr("The speed must be from 1e-12 to 1e9.");
    }
    if (rate < 1 || rate > highestRate) {
        return tr("This format takes 1 to %1 frames a second.").arg(highestRate);
    }
    if (pixels.expandedTo(smallest).boundedTo(largest) != pixels) {
        return tr("The size must be from 160 × 120 to 4096 × 4096 pixels.");
    }
    if (format == VideoFormat::Mp4 && (pixels.width() % 2 != 0 || pixels.height() % 2 != 0)) {
        return tr("MP4 needs an even width and an even height.");
    }
    if (exactFrameCount(*this) > mostFrames) {
        return tr("That is more than 100000 frames. Make it shorter or faster.");
    }
    return {};
}

int VideoPlan::frameCount() const {
    return static_cast<int>(exactFrameCount(*this));
}

Interval VideoPlan::times() const {
    return {start, start + std::max(length, 1e-12 * start)}; // doubles must tell the ends apart
}

QImage videoPicture(const VideoPlan& plan, const VideoSources& sources,
                    const std::shared_ptr<const Frame>& frame, const Recording& recording) {
    // Every size shows the same drawing, unless that would make its text too small to read.
    const double density =
        std::max(0.75, std::min(plan.pixels.width() / 1024.0, plan.pixels.height() / 576.0));
    const std::size_t charts = sources.charts.size();
    const double sceneShare = charts == 0 ? 1 : charts <= 3 ? 0.58 : 0.45;
    const QSize scene(qRound(plan.pixels.width() * sceneShare), plan.pixels.height());

    QImage image(plan.pixels, QImage::Format_RGB32);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (charts > 0) {
        Figure figure{.style = plan.style};
        for (const VideoChart& chart : sources.charts) {
            figure.charts.push_back({chart.at(*frame, recording, plan.times()), chart.view.value()});
        }
        const QSizeF room(plan.pixels.width() - scene.width(), scene.height());
        const QSize grid = gridFor(charts, room / density);
        const double fitting = std::min({density, room.width() / grid.width() / leastChartSize.width(),
                                         room.height() / grid.height() / leastChartSize.height()});
        painter.translate(scene.width(), 0);
        painter.scale(fitting, fitting);
        paintFigure(painter, room / fitting, figure);
        painter.resetTransform();
    }
    painter.drawImage(0, 0, sources.scene(frame, recording, scene, density, plan.style));
    painter.scale(density, density);
    paintClock(painter, QSizeF(scene) / density, plan, frame->time());
    painter.end();
    return image;
}

} // namespace bouncelab
