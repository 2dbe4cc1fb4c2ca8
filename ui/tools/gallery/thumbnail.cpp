#include "ui/tools/gallery/thumbnail.h"

#include "ui/tools/gallery/preview.h"
#include "ui/tools/orbits/orbit_painter.h"
#include "ui/views/side/annotations.h"
#include "ui/views/side/ball_painter.h"
#include "ui/views/side/shape_painter.h"
#include "ui/widgets/style/phrase.h"

#include <QPainter>

namespace bouncelab {
namespace {

void paintTrail(QPainter& painter, const Viewport& viewport, const Model& model, const Preview& preview,
                bool sideways) {
    const std::vector<Sample>& history = preview.history;
    const Point period = preview.frames.back()->stage->period();
    QPolygonF line;
    for (const Sample& sample : history) {
        QPointF at = viewport.pixel(model.position(sample.state));
        if (!sideways) {
            at.setX(std::lerp(10.0, at.x(), sample.t / history.back().t));
        }
        line << at;
    }
    constexpr qsizetype stretch = 30;
    for (qsizetype first = 0; first < line.size(); first += stretch) {
        QColor colour = viewport.ink(sideways ? theme::sceneLine : theme::sky);
        const double newness = static_cast<double>(first) / static_cast<double>(line.size());
        colour.setAlphaF(static_cast<float>(std::lerp(sideways ? 0.15 : 0.6, sideways ? 0.7 : 1.0, newness)));
        painter.setPen(QPen(colour, sideways ? 1.2 : 1.8, Qt::SolidLine, Qt::FlatCap));
        QPolygonF part;
        for (const QPointF at : line.mid(first, stretch + 1)) {
            if (!part.isEmpty() && crossesSeam(viewport.metres(part.back()), viewport.metres(at), period)) {
                painter.drawPolyline(std::exchange(part, {}));
            }
            part << at;
        }
        painter.drawPolyline(part);
    }
}

void paintScene(QPainter& painter, const Scenario& scenario, const Preview& preview, theme::Style style) {
    const Model& model = *scenario.model;
    const Frame& frame = *preview.frames.back();
    Viewport viewport = Viewport::framing(frame.stage->bounds(), thumbnailSize, 1.04, {});
    viewport.style = style;
    const bool pointBalls = frame.hasPointBalls();
    const bool sideways =
        pointBalls || std::ranges::any_of(preview.history, [&](const Sample& sample) {
            return std::abs(model.position(sample.state).x - frame.followedPosition().x) * viewport.scale > 1;
        });
    if (!sideways) {
        const double spare = viewport.visible().x.length() - frame.stage->bounds().x.length();
        viewport.centre.x -= std::min(0.45 * spare, 0.25 * viewport.visible().x.length());
    }

    if (!pointBalls) {
        paintTrail(painter, viewport, model, preview, sideways);
    }
    paintDrawing(painter, viewport, frame.stage->draw(frame, {viewport.visible()}));
    if (pointBalls) {
        paintTrail(painter, viewport, model, preview, sideways);
        BallPainter balls;
        for (const auto& earlier : preview.frames) {
            balls.show(earlier, model.timeScale(scenario.parameters));
        }
        // At their usual size, a crowd's dots would hide the pieces of so small a picture.
        const double fineness = frame.census && frame.positions.size() > 16 ? 2 : 1;
        painter.save();
        painter.scale(1 / fineness, 1 / fineness);
        balls.paint(painter, {viewport.size * fineness, viewport.centre, viewport.scale * fineness, style},
                    fineness == 1, ballColouring(scenario.view));
        painter.restore();
    }
    if (preview.orbit) {
        paintOrbit(painter, viewport, *preview.orbit);
    }
}

void paintSection(QPainter& painter, const std::vector<std::vector<Point>>& orbits, theme::Style style) {
    std::vector<QPolygonF> clouds;
    QRectF extent;
    for (const std::vector<Point>& orbit : orbits) {
        QPolygonF& cloud = clouds.emplace_back();
        for (const Point point : orbit) {
            cloud << QPointF(point.x, -point.y);
        }
        extent |= cloud.boundingRect();
    }
    QTransform fit;
    QTransform::quadToQuad(QPolygonF(extent).mid(0, 4),
                           QPolygonF(QRectF({}, thumbnailSize).adjusted(12, 12, -12, -12)).mid(0, 4), fit);
    for (std::size_t i = 0; i < clouds.size(); ++i) {
        painter.setPen(QPen(
            QColor(theme::ballColour(static_cast<double>(i) / static_cast<double>(clouds.size()), style)),
            1.4));
        painter.drawPoints(fit.map(clouds[i]));
    }
}

} // namespace

QImage paintThumbnail(const Scenario& scenario, const Preview& preview, theme::Style style) {
    QImage image(2 * thumbnailSize, QImage::Format_RGB32);
    image.fill(theme::inScene(theme::sceneBackground, style));
    QPainter painter(&image);
    painter.scale(2, 2);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save(); // the balls leave no pen, and without one Qt lays out no text
    if (preview.section.empty()) {
        paintScene(painter, scenario, preview, style);
    } else {
        paintSection(painter, preview.section, style);
    }
    painter.restore();
    if (!preview.instrument.empty()) {
        paintReadout(painter, {translated(preview.instrument)}, style);
    }
    return image;
}

} // namespace bouncelab
