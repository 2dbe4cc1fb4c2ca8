#include "ui/tools/start/start_editor.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

// In pixels.
constexpr double reach = 11;
constexpr double stem = 26; ///< The arrow's length at zero velocity, which keeps its tip clear of the ball.
constexpr double farOff = 1e4;

double lengthOf(QPointF step) {
    return std::hypot(step.x(), step.y());
}

/// The followed ball as the stage draws it, whose centre need not be the point that the state names.
Oval ballOf(const Stage& stage, const Snapshot& world) {
    const Point place = world.followedPosition();
    const auto distanceOf = [&](const Oval& oval) {
        return std::hypot(oval.centre.x - place.x, oval.centre.y - place.y);
    };
    std::optional<Oval> nearest;
    for (const auto& shape : stage.draw(world, {stage.bounds()})) {
        const auto* oval = std::get_if<Oval>(&shape);
        if (oval != nullptr && oval->ink == Ink::Body &&
            (!nearest || distanceOf(*oval) < distanceOf(*nearest))) {
            nearest = *oval;
        }
    }
    return nearest.value_or(Oval{place, {}});
}

double pixelsPerMetre(const Projection& projection, Point at, const Stage& stage) {
    const double step = stage.bounds().y.length() / 1000;
    return (projection.pixel(at).y() - projection.pixel({at.x, at.y + step}).y()) / step;
}

double powerOfTenBelow(double value) {
    return std::pow(10.0, std::floor(std::log10(value)));
}

} // namespace

StartEditor::StartEditor(Document& document, Player& player) : document_(document), player_(player) {}

bool StartEditor::atStart() const {
    return held_ != Handle::None || (!player_.isPlaying() && player_.time() == 0);
}

const StartEditor::Preview* StartEditor::preview() {
    const Scenario& scenario = document_.scenario();
    if (preview_ && &preview_->start.parameters().table() != &scenario.parameters.table()) {
        preview_.reset();
    }
    const auto stage = player_.frame() ? player_.frame()->stage : preview_ ? preview_->stage : nullptr;
    if (stage &&
        (!preview_ || preview_->stage != stage || preview_->start.parameters() != scenario.parameters)) {
        const Model& model = *scenario.model;
        Preview fresh{StartHandle(model, scenario.parameters), stage};
        const std::vector<Sample> flight = fresh.start.firstFlight();
        const Oval ball = ballOf(*stage, fresh.start.world());
        const Point first = model.position(flight.front().state);
        for (const Sample& sample : flight) {
            const Point at = model.position(sample.state);
            fresh.flight.push_back({at.x + ball.centre.x - first.x, at.y + ball.centre.y - first.y});
        }
        fresh.radius = ball.radii.y;
        fresh.arrowSeconds = preview_ && held_ != Handle::None ? preview_->arrowSeconds
                                                               : model.timeScale(scenario.parameters) / 8;
        preview_ = std::move(fresh);
    }
    return preview_ ? &*preview_ : nullptr;
}

std::optional<StartEditor::Places> StartEditor::places(const Projection& projection) {
    constexpr double leastSceneHeight = 40; // pixels; less means that the motion is seen end on
    const Preview* shown = preview();
    if (shown == nullptr) {
        return std::nullopt;
    }
    const Point centre = shown->flight.front();
    const double scale = pixelsPerMetre(projection, centre, *shown->stage);
    Places result{projection.pixel(centre), scale};
    if (!(scale * shown->stage->bounds().y.length() > leastSceneHeight) ||
        !(lengthOf(result.ball) < farOff)) {
        return std::nullopt;
    }
    if (atStart() && shown->start.hasVelocity()) {
        const Point velocity = shown->start.velocity();
        const QPointF way = QPointF(velocity.x, -velocity.y) * (shown->arrowSeconds * scale);
        const QPointF direction = way.isNull() ? QPointF(0, -1) : way / lengthOf(way);
        result.arrowTip =
            result.ball + direction * std::min(stem + shown->radius * scale + lengthOf(way), farOff);
    }
    return result;
}

void StartEditor::paint(QPainter& painter, const Projection& projection) {
    const auto at = places(projection);
    if (!at) {
        return;
    }
    const double scale = at->scale;
    const double ring = std::clamp(preview_->radius * scale + 3, reach, farOff);
    QColor faint = theme::sceneLine;
    faint.setAlpha(atStart() ? 220 : 70);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(faint, 1.2, Qt::DashLine));
    painter.drawEllipse(at->ball, ring, ring);
    if (!atStart()) {
        return;
    }

    painter.setPen(Qt::NoPen);
    painter.setBrush(faint);
    for (const Point point : preview_->flight) {
        if (const QPointF dot = projection.pixel(point);
            lengthOf(dot - at->ball) > ring && lengthOf(dot) < farOff) {
            painter.drawEllipse(dot, 1.6, 1.6);
        }
    }
    if (!at->arrowTip) {
        return;
    }
    const QPointF tip = *at->arrowTip;
    const QPointF along = (tip - at->ball) / lengthOf(tip - at->ball);
    const QPointF across(-along.y(), along.x());
    const double speed = std::hypot(preview_->start.velocity().x, preview_->start.velocity().y);
    painter.setPen(
        QPen(theme::yellow, 2, speed == 0 ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.drawLine(at->ball + along * ring, tip - along * 6);
    painter.setPen(QPen(theme::yellow, 1.5));
    painter.setBrush(speed == 0 ? QBrush() : QBrush(theme::yellow));
    painter.drawPolygon(
        QPolygonF({tip + along * 5, tip - along * 6 + across * 5, tip - along * 6 - across * 5}));
    painter.setFont(theme::font(12));
    painter.drawText(tip + QPointF(12, 4),
                     speed == 0 ? tr("drag to throw") : tr("%1 m/s").arg(displayNumber(speed, 3)));
}

StartEditor::Handle StartEditor::handleAt(QPointF pixel, const Projection& projection) {
    const auto at = places(projection);
    if (!at) {
        return Handle::None;
    }
    const double size = std::max(reach, preview_->radius * at->scale);
    if (at->arrowTip && lengthOf(pixel - *at->arrowTip) <= reach) {
        return Handle::Arrow;
    }
    if (lengthOf(pixel - at->ball) <= size) {
        return Handle::Start;
    }
    const auto& frame = player_.frame();
    if (frame && frame->positions.size() <= 1 &&
        lengthOf(pixel - projection.pixel(ballOf(*frame->stage, *frame).centre)) <= size) {
        return Handle::MovingBall;
    }
    return Handle::None;
}

bool StartEditor::hasHandleAt(QPointF pixel, const Projection& projection) {
    return handleAt(pixel, projection) != Handle::None;
}

void StartEditor::startDrag(QPointF pixel, const Projection& projection) {
    if (preview() == nullptr) {
        return;
    }
    // The ball may have flown on since the press, but it is still what was meant.
    const Handle handle = handleAt(pixel, projection);
    held_ = handle == Handle::None ? Handle::MovingBall : handle;
    gesture_ = newGesture();
    const Point gripped = held_ == Handle::MovingBall ? preview_->flight.front() : projection.metres(pixel);
    grip_ = {preview_->start.position().x - gripped.x, preview_->start.position().y - gripped.y};
    player_.setPlaying(false);
    player_.reset();
}

void StartEditor::dragTo(QPointF pixel, const Projection& projection) {
    const auto at = places(projection);
    if (!at || held_ == Handle::None) {
        return;
    }
    StartHandle start = preview_->start;
    const double scale = at->scale;
    if (held_ == Handle::Arrow) {
        const QPointF pull(start.movesSideways() ? pixel.x() - at->ball.x() : 0, at->ball.y() - pixel.y());
        const double perPixel = 1 / (scale * preview_->arrowSeconds);
        const double beyondStem = std::max(0.0, lengthOf(pull) - stem - preview_->radius * scale);
        const QPointF velocity = beyondStem > 0 ? pull * (beyondStem / lengthOf(pull) * perPixel) : QPointF();
        start.setVelocity({velocity.x(), velocity.y()}, powerOfTenBelow(3 * perPixel));
    } else {
        const Point pointer = projection.metres(pixel);
        start.moveTo({pointer.x + grip_.x, pointer.y + grip_.y}, powerOfTenBelow(3 / scale));
    }
    document_.edit(&Scenario::parameters, start.parameters(), gesture_);
}

void StartEditor::endDrag() {
    held_ = Handle::None;
}

} // namespace bouncelab
