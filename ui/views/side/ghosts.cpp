#include "ui/views/side/ghosts.h"

#include "core/math/plane.h"
#include "core/run/swings.h"
#include "core/scenario/aid_keys.h"
#include "ui/views/side/ball_painter.h"
#include "ui/views/side/shape_painter.h"

#include <QCoreApplication>
#include <QPainter>

namespace bouncelab {
namespace {

constexpr int mostFlashes = 60;

/// The body's own shapes, as the stage draws it at that moment.
Drawing bodyAt(const Model& model, const Frame& frame, const Sample& sample) {
    const Snapshot world{.followed = sample,
                         .positions = {model.position(sample.state)},
                         .bodies = {sample},
                         .fields = frame.fields,
                         .readings = frame.readings};
    Drawing drawing = frame.stage->draw(world, {frame.stage->bounds()});
    std::erase_if(drawing, [](const auto& shape) {
        return std::visit([](const auto& own) { return own.ink != Ink::Body; }, shape);
    });
    return drawing;
}

} // namespace

void paintTwin(QPainter& painter, const Viewport& viewport, const Model& model, const Frame& frame) {
    Drawing drawing = frame.twin ? bodyAt(model, frame, *frame.twin) : Drawing();
    for (auto& shape : drawing) {
        if (auto* outline = std::get_if<Path>(&shape)) {
            outline->ink = Ink::Twin;
            outline->points.push_back(Point(outline->points.front()));
        }
    }
    paintDrawing(painter, viewport, drawing);
}

std::vector<Sample> flashesOf(const Model& model, const BodyRecord& record, double now, double interval) {
    std::vector<Sample> flashes;
    const double latest = std::floor(now / interval * (1 + 1e-12));
    for (int age = mostFlashes - 1; age >= 0; --age) {
        const double t = (latest - age) * interval;
        const auto next = std::ranges::upper_bound(record.recent, t, {}, &Sample::t);
        if (t >= 0 && next != record.recent.begin() && (next != record.recent.end() || next[-1].t == t)) {
            flashes.push_back(
                {t, stateBetween(next[-1], next == record.recent.end() ? next[-1] : *next, t, model.info)});
        }
    }
    return flashes;
}

void paintStrobe(QPainter& painter, const Viewport& viewport, const Scenario& scenario, const Frame& frame,
                 const BodyRecord& record) {
    constexpr double filmStep = 9; // pixels
    constexpr double leastRadius = 3;
    const Model& model = *scenario.model;
    const double interval = scenario.view.number(keys::view::strobeInterval);
    const std::vector<Sample> flashes = flashesOf(model, record, frame.time(), interval);
    // A ball is the same in each flash, and may be costly to draw with all that holds it.
    Point toCentre;
    double radius = frame.hasPointBalls() ? BallPainter::radius(frame, frame.followedBody, viewport) : 0;
    for (const auto& shape : radius == 0 ? bodyAt(model, frame, frame.followed) : Drawing()) {
        if (const auto* ball = std::get_if<Oval>(&shape); ball != nullptr && ball->radii.x == ball->radii.y) {
            toCentre = ball->centre - frame.followedPosition();
            radius = ball->radii.x * viewport.scale;
        } else if (ball != nullptr) { // squashed, with its volume kept
            toCentre = {0, std::cbrt(ball->radii.x * ball->radii.x * ball->radii.y)};
            radius = toCentre.y * viewport.scale;
        }
    }
    for (const Sample& flash : flashes) {
        const double age = (frame.time() - flash.t) / interval;
        const QPointF shift(model.info.sidewaysColumn ? 0 : -age * filmStep, 0);
        const QPointF centre = viewport.pixel(model.position(flash.state) + toCentre) + shift;
        painter.setOpacity(1 - 0.6 * age / mostFlashes);
        if (frame.stage->bodyRadius() > 0) {
            painter.setOpacity(0.35 * painter.opacity());
            paintDrawing(painter, viewport, bodyAt(model, frame, flash));
        } else if (viewport.surroundings().contains(centre)) {
            QColor veil = viewport.ink(theme::orange);
            veil.setAlpha(22);
            painter.setPen(QPen(viewport.ink(theme::orange), 1));
            painter.setBrush(veil);
            paintEllipse(painter, viewport, centre, QPointF(1, 1) * std::max(radius, leastRadius));
            painter.setPen(Qt::NoPen);
            painter.setBrush(viewport.ink(theme::sceneLine));
            painter.drawEllipse(centre, 1.6, 1.6);
        }
    }
    painter.setOpacity(1);
    if (!model.info.sidewaysColumn && flashes.size() > 1) { // or a drop would pass for a throw
        painter.setFont(theme::font(11));
        painter.setPen(viewport.ink(theme::sceneLine));
        painter.drawText(
            QPointF(44, 48),
            QCoreApplication::translate("Strobe", "← Earlier flashes are set to the left, as on a film"));
    }
}

} // namespace bouncelab
