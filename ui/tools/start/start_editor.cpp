#include "ui/tools/start/start_editor.h"

#include "core/engine/solid_stage.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/side/annotations.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <cmath>
#include <numbers>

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
    if (world.hasPointBalls()) {
        const double radius = stage.ballRadii().empty() ? 0 : stage.ballRadii().back();
        return {place, {radius, radius}};
    }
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

/// Along `way`, a unit vector.
double pixelsPerMetre(const Projection& projection, const Vector3& at, const Vector3& way,
                      const Stage& stage) {
    const double step = stage.bounds().y.length() / 1000;
    return lengthOf(projection.pixel(at + step * way) - projection.pixel(at)) / step;
}

QColor inkOf(QColor colour, int alpha = 255) {
    colour.setAlpha(alpha);
    return theme::inScene(colour, theme::windowStyle());
}

double powerOfTenBelow(double value) {
    return std::pow(10.0, std::floor(std::log10(value)));
}

} // namespace

StartEditor::StartEditor(Document& document, Player& player)
    : document_(document), player_(player), thrower_(document, player) {}

bool StartEditor::atStart() const {
    return held_ != Handle::None || (!player_.isPlaying() && player_.time() == 0);
}

bool StartEditor::maySet(bool velocity) const {
    const Scenario& scenario = document_.scenario();
    const ModelInfo& info = scenario.model->info;
    const std::vector<std::string> controls = controlsOf(scenario);
    return !isPupilsView(scenario) ||
           std::ranges::all_of(info.placeColumns(), [&](std::optional<std::size_t> column) {
               const ParameterSpec* start =
                   column ? info.startOf(velocity ? info.rateColumn(*column).value() : *column) : nullptr;
               return start == nullptr || std::ranges::count(controls, start->key) > 0;
           });
}

const StartEditor::Preview* StartEditor::preview() {
    const Scenario& scenario = document_.scenario();
    if (preview_ && &preview_->start.parameters().table() != &scenario.parameters.table()) {
        preview_.reset();
    }
    if (document_.isDrawing() && !StartHandle(*scenario.model, scenario.parameters).movesSideways()) {
        return nullptr; // listed balls belong to the drawing's editor
    }
    if (!atStart() && scenario.model->abilities.interacts(scenario.parameters)) {
        return nullptr; // the ring would lie among the balls, and take the clicks that follow one
    }
    const auto stage = player_.frame() ? player_.frame()->stage : preview_ ? preview_->stage : nullptr;
    if (stage &&
        (!preview_ || preview_->stage != stage || preview_->start.parameters() != scenario.parameters)) {
        const Model& model = *scenario.model;
        Preview fresh{StartHandle(model, scenario.parameters), stage};
        const std::vector<Sample> flight = fresh.start.firstFlight();
        const Snapshot world = fresh.start.world();
        const Oval ball = ballOf(*stage, world);
        const Point first = model.position(flight.front().state);
        const Vector3 toCentre(ball.centre.x - first.x, ball.centre.y - first.y, 0);
        for (const Sample& sample : flight) {
            fresh.flight.emplace_back(placeOf(model, sample.state) + toCentre);
        }
        if (const auto under = fresh.start.movesInDepth() && stage->solid() != nullptr
                                   ? stage->solid()->build(world, {}).underBall
                                   : std::nullopt) {
            fresh.foot = Vector3(fresh.flight.front().x(), *under, fresh.flight.front().z());
        }
        fresh.radius = ball.radii.y;
        // A throw in depth must be gentle enough to land on something, so its arrow is longer.
        const double seconds = std::max(model.timeScale(scenario.parameters) / 8,
                                        fresh.start.movesInDepth() ? flight.back().t / 2 : 0);
        fresh.arrowSeconds = preview_ && held_ != Handle::None ? preview_->arrowSeconds : seconds;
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
    const Vector3& centre = shown->flight.front();
    const double scale =
        pixelsPerMetre(projection, centre, shown->start.movesSideways() ? projection.right : Vector3::UnitY(),
                       *shown->stage);
    Places result{projection.pixel(centre), scale};
    if (!(scale * shown->stage->bounds().y.length() > leastSceneHeight) ||
        !(lengthOf(result.ball) < farOff)) {
        return std::nullopt;
    }
    if (atStart() && shown->start.hasVelocity() && maySet(true)) {
        const QPointF way = projection.pixel(arrowEnd()) - result.ball;
        const QPointF direction = way.isNull() ? QPointF(0, -1) : way / lengthOf(way);
        result.arrowTip =
            result.ball + direction * std::min(stem + shown->radius * scale + lengthOf(way), farOff);
    }
    if (atStart() && projection.showsDepth && shown->foot && maySet(false)) {
        if (const QPointF foot = projection.pixel(*shown->foot);
            lengthOf(foot - result.ball) > shown->radius * scale + reach) {
            result.foot = foot;
        }
    }
    return result;
}

Vector3 StartEditor::arrowEnd() const {
    return preview_->flight.front() + preview_->arrowSeconds * preview_->start.velocity();
}

void StartEditor::paint(QPainter& painter, const Projection& projection) {
    const auto at = places(projection);
    if (!at || (!maySet(false) && !at->arrowTip)) {
        return;
    }
    const double scale = at->scale;
    const double ring = std::clamp(preview_->radius * scale + 3, reach, farOff);
    const QColor faint = inkOf(theme::sceneLine, atStart() ? 220 : 70);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(faint, 1.2, Qt::DashLine));
    painter.drawEllipse(at->ball, ring, ring);
    if (!atStart()) {
        return;
    }

    painter.setPen(Qt::NoPen);
    painter.setBrush(faint);
    // The editor of a drawing shows a longer path.
    for (const Vector3& point :
         std::span(preview_->flight).first(document_.isDrawing() ? 0 : preview_->flight.size())) {
        if (const QPointF dot = projection.pixel(point);
            lengthOf(dot - at->ball) > ring && lengthOf(dot) < farOff) {
            painter.drawEllipse(dot, 1.6, 1.6);
        }
    }
    if (at->foot) {
        paintFoot(painter, projection, *at);
    }
    if (at->arrowTip) {
        paintArrow(painter, *at, ring, projection.showsDepth && preview_->start.movesInDepth());
    }
}

void StartEditor::paintFoot(QPainter& painter, const Projection& projection, const Places& at) const {
    constexpr int corners = 40;
    const double radius = std::max(preview_->radius, reach / at.scale);
    QPolygonF ring;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        ring << projection.pixel(*preview_->foot + radius * Vector3(std::cos(angle), 0, std::sin(angle)));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(inkOf(theme::sceneLine, 220), 1.2, Qt::DashLine));
    painter.drawPolygon(ring);
}

void StartEditor::paintArrow(QPainter& painter, const Places& at, double ring, bool inDepth) const {
    const QPointF tip = *at.arrowTip;
    const QPointF along = (tip - at.ball) / lengthOf(tip - at.ball);
    const QPointF across(-along.y(), along.x());
    const double speed = preview_->start.velocity().norm();
    const QColor colour = inkOf(theme::yellow);
    const QString words = speed > 0 ? tr("%1 m/s").arg(displayNumber(speed, 3))
                          : inDepth ? tr("drag to throw (with Shift: horizontally)")
                                    : tr("drag to throw");
    painter.setFont(theme::font(12));
    // Beside the tip, on the side away from the ball, if the view has room there.
    QRectF label = QFontMetricsF(painter.font()).boundingRect(words);
    const QRectF room = painter.transform().inverted().mapRect(QRectF(painter.window()));
    const double toRight = tip.x() + 16;
    const double toLeft = tip.x() - 16 - label.width();
    const bool left = toRight + label.width() > room.right() || (along.x() < -0.5 && toLeft > room.left());
    label.moveTo(left ? toLeft : toRight, tip.y() - label.height() / 2);
    paintBacking(painter, label.adjusted(3, 3, -3, -3), theme::windowStyle());
    painter.setPen(QPen(colour, 2, speed == 0 ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.drawLine(at.ball + along * ring, tip - along * 6);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(speed == 0 ? inkOf(theme::sceneBackground) : colour);
    painter.drawPolygon(
        QPolygonF({tip + along * 5, tip - along * 6 + across * 5, tip - along * 6 - across * 5}));
    painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, words);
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
    // The ball that is under way comes first, since it may pass through its start.
    bool isOnBall = false;
    if (const auto& frame = player_.frame(); frame && frame->positions.size() <= 1) {
        const Point centre = ballOf(*frame->stage, *frame).centre;
        const double depth = placeOf(*document_.scenario().model, frame->followed.state).z();
        const double grip =
            std::max(size, frame->stage->bodyRadius() * at->scale) + (player_.isPlaying() ? reach : 0);
        isOnBall = lengthOf(pixel - projection.pixel({centre.x, centre.y, depth})) <= grip;
    }
    if (isOnBall && (!atStart() || !maySet(false)) && thrower_.canThrow()) {
        return Handle::MovingBall;
    }
    if (!maySet(false)) {
        return Handle::None;
    }
    if (lengthOf(pixel - at->ball) <= size) {
        return Handle::Start;
    }
    if (at->foot && lengthOf(pixel - *at->foot) <= size) {
        return Handle::Foot;
    }
    return isOnBall ? Handle::MovingBall : Handle::None;
}

bool StartEditor::hasHandleAt(QPointF pixel, const Projection& projection) {
    return handleAt(pixel, projection) != Handle::None;
}

void StartEditor::startDrag(QPointF pixel, const Projection& projection, bool level) {
    if (preview() == nullptr) {
        return;
    }
    // The ball may have flown on since the press, but it is still what was meant.
    const Handle handle = handleAt(pixel, projection);
    if ((handle == Handle::None || handle == Handle::MovingBall) && (!atStart() || !maySet(false)) &&
        thrower_.canThrow()) {
        grabBall(pixel, projection, level);
        return;
    }
    if (handle != Handle::Arrow && !maySet(false)) {
        return;
    }
    held_ = handle == Handle::None ? Handle::MovingBall : handle;
    gesture_ = newGesture();
    // From high above, an upright plane cannot be aimed at.
    const bool onLevel = preview_->start.movesInDepth() &&
                         (level || held_ == Handle::Foot || std::abs(projection.back.y()) > 0.85);
    const Vector3 anchor = held_ == Handle::Arrow  ? arrowEnd()
                           : held_ == Handle::Foot ? *preview_->foot
                                                   : preview_->flight.front();
    plane_ = DragPlane(projection, anchor, onLevel, preview_->stage->bounds().x.length());
    const Vector3 gripped = held_ == Handle::MovingBall ? anchor : plane_->at(pixel).value_or(anchor);
    grip_ = preview_->start.position() - gripped;
    player_.setPlaying(false);
    player_.reset();
}

void StartEditor::grabBall(QPointF pixel, const Projection& projection, bool level) {
    const Frame& frame = *player_.frame();
    grip_ = {0, frame.followedPosition().y - ballOf(*frame.stage, frame).centre.y, 0};
    anchor_ = thrower_.grab() - grip_;
    plane_ = DragPlane(projection, anchor_,
                       preview_->start.movesInDepth() && (level || std::abs(projection.back.y()) > 0.85),
                       preview_->stage->bounds().x.length());
    dragTo(pixel, projection);
}

void StartEditor::dragTo(QPointF pixel, const Projection& projection) {
    if (thrower_.isHolding()) {
        if (const auto pointer = plane_->at(pixel)) {
            Vector3 place = plane_->within(*pointer, anchor_) + grip_;
            place.x() *= preview_->start.movesSideways() ? 1 : 0;
            place.z() *= preview_->start.movesInDepth() ? 1 : 0;
            thrower_.moveTo(place + Vector3::Zero()); // which turns −0 into 0
        }
        return;
    }
    const auto at = places(projection);
    if (!at || held_ == Handle::None || !plane_) {
        return;
    }
    StartHandle start = preview_->start;
    const double scale = at->scale;
    if (held_ == Handle::Arrow) {
        const QPointF pull(start.movesSideways() ? pixel.x() - at->ball.x() : 0, pixel.y() - at->ball.y());
        const double beyondStem = lengthOf(pull) - stem - preview_->radius * scale;
        const double grain = powerOfTenBelow(3 / (scale * preview_->arrowSeconds));
        if (beyondStem <= 0) {
            const bool seesAll = projection.showsDepth && !plane_->isLevel();
            start.setVelocity(seesAll ? Vector3::Zero() : plane_->within({}, start.velocity()), grain);
        } else if (const auto end = plane_->at(at->ball + pull * (beyondStem / lengthOf(pull)))) {
            const Vector3 velocity = (*end - preview_->flight.front()) / preview_->arrowSeconds;
            start.setVelocity(plane_->within(velocity, start.velocity()), grain);
        }
    } else if (const auto pointer = plane_->at(pixel)) {
        start.moveTo(plane_->within(*pointer + grip_, start.position()), powerOfTenBelow(3 / scale));
    }
    document_.edit(&Scenario::parameters, start.parameters(), gesture_);
}

void StartEditor::endDrag() {
    if (thrower_.isHolding()) {
        thrower_.release();
    }
    held_ = Handle::None;
}

} // namespace bouncelab
