#include "ui/gallery/thumbnail.h"

#include "ui/gallery/snapshot.h"
#include "ui/orbits/orbit_painter.h"
#include "ui/style/theme.h"
#include "ui/view2d/annotations.h"
#include "ui/view2d/ball_painter.h"
#include "ui/view2d/shape_painter.h"

#include <QPainter>

namespace bouncelab {
namespace {

void paintTrail(QPainter& painter, const Viewport& viewport, const Model& model,
                const std::vector<Sample>& history, bool sideways) {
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
        QColor colour = sideways ? theme::sceneLine : theme::sky;
        const double newness = static_cast<double>(first) / static_cast<double>(line.size());
        colour.setAlphaF(static_cast<float>(std::lerp(sideways ? 0.15 : 0.6, sideways ? 0.7 : 1.0, newness)));
        painter.setPen(QPen(colour, sideways ? 1.2 : 1.8, Qt::SolidLine, Qt::FlatCap));
        painter.drawPolyline(QPolygonF(line.mid(first, stretch + 1)));
    }
}

void paintScene(QPainter& painter, const Scenario& scenario, const Snapshot& snapshot) {
    const Model& model = *scenario.model;
    const Frame& frame = *snapshot.frames.back();
    Viewport viewport = Viewport::framing(frame.stage->bounds(), thumbnailSize, 1.04, {});
    const bool pointBalls = !frame.balls.empty();
    const bool sideways =
        pointBalls || std::ranges::any_of(snapshot.history, [&](const Sample& sample) {
            return std::abs(model.position(sample.state).x - frame.followedPosition.x) * viewport.scale > 1;
        });
    if (!sideways) {
        const double spare = viewport.visible().x.length() - frame.stage->bounds().x.length();
        viewport.centre.x -= std::min(0.45 * spare, 0.25 * viewport.visible().x.length());
    }

    if (!pointBalls) {
        paintTrail(painter, viewport, model, snapshot.history, sideways);
    }
    paintDrawing(painter, viewport, frame.stage->draw(frame.followed, {viewport.visible()}));
    if (pointBalls) {
        paintTrail(painter, viewport, model, snapshot.history, sideways);
        BallPainter balls;
        for (const auto& earlier : snapshot.frames) {
            balls.show(earlier, model.timeScale(scenario.parameters));
        }
        balls.paint(painter, viewport, true);
    }
    if (snapshot.orbit) {
        paintOrbit(painter, viewport, *snapshot.orbit);
    }
}

void paintSection(QPainter& painter, const std::vector<std::vector<Point>>& orbits) {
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
            QColor(theme::ballColour(static_cast<double>(i) / static_cast<double>(clouds.size()))), 1.4));
        painter.drawPoints(fit.map(clouds[i]));
    }
}

} // namespace

QImage paintThumbnail(const Scenario& scenario, const Snapshot& snapshot) {
    QImage image(2 * thumbnailSize, QImage::Format_RGB32);
    image.fill(theme::sceneBackground);
    QPainter painter(&image);
    painter.scale(2, 2);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save(); // the balls leave no pen, and without one Qt lays out no text
    if (snapshot.section.empty()) {
        paintScene(painter, scenario, snapshot);
    } else {
        paintSection(painter, snapshot.section);
    }
    painter.restore();
    if (!snapshot.instrument.empty()) {
        paintReadout(painter, {QString::fromStdString(snapshot.instrument)});
    }
    return image;
}

} // namespace bouncelab
