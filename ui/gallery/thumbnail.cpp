#include "ui/gallery/thumbnail.h"

#include "ui/gallery/snapshot.h"
#include "ui/orbits/orbit_painter.h"
#include "ui/style/theme.h"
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

} // namespace

QImage paintThumbnail(const Scenario& scenario, const Snapshot& snapshot) {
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

    QImage image(2 * thumbnailSize, QImage::Format_RGB32);
    image.fill(theme::sceneBackground);
    QPainter painter(&image);
    painter.scale(2, 2);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!pointBalls) {
        paintTrail(painter, viewport, model, snapshot.history, sideways);
    }
    for (const auto& shape : frame.stage->draw(frame.followed, {viewport.visible()})) {
        std::visit([&](const auto& known) { paintShape(painter, viewport, known); }, shape);
    }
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
    return image;
}

} // namespace bouncelab
