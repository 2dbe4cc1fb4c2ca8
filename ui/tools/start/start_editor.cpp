#include "ui/tools/start/start_editor.h"

#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/widgets/gesture.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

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

const StartPreview* StartEditor::preview() {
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
        StartPreview fresh(*scenario.model, scenario.parameters, stage);
        if (preview_ && held_ != Handle::None) {
            fresh.arrowSeconds = preview_->arrowSeconds;
        }
        preview_ = std::move(fresh);
    }
    return preview_ ? &*preview_ : nullptr;
}

std::optional<StartEditor::Places> StartEditor::places(const Projection& projection) {
    constexpr double leastSceneHeight = 40; // pixels; less means that the motion is seen end on
    const StartPreview* shown = preview();
    if (shown == nullptr) {
        return std::nullopt;
    }
    const Vector3& centre = shown->flight.front();
    const Vector3 along = shown->start.movesSideways() ? projection.right : Vector3::UnitY();
    const double step = shown->stage->bounds().y.length() / 1000;
    const double scale = lengthOf(projection.pixel(centre + step * along) - projection.pixel(centre)) / step;
    Places result{projection.pixel(centre), scale};
    if (!(scale * shown->stage->bounds().y.length() > leastSceneHeight) ||
        !(lengthOf(result.ball) < farOff)) {
        return std::nullopt;
    }
    if (atStart() && shown->start.hasVelocity() && maySet(true)) {
        const QPointF way = projection.pixel(shown->arrowEnd()) - result.ball;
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
        const Point centre = drawnBall(*frame->stage, *frame).centre;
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

DragPlane StartEditor::planeThrough(const Vector3& anchor, const Projection& projection, bool level) const {
    // From high above, an upright plane cannot be aimed at.
    const bool onLevel = preview_->start.movesInDepth() && (level || std::abs(projection.back.y()) > 0.85);
    return {projection, anchor, onLevel, preview_->stage->bounds().x.length()};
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
    const Vector3 anchor = held_ == Handle::Arrow  ? preview_->arrowEnd()
                           : held_ == Handle::Foot ? *preview_->foot
                                                   : preview_->flight.front();
    plane_ = planeThrough(anchor, projection, level || held_ == Handle::Foot);
    const Vector3 gripped = held_ == Handle::MovingBall ? anchor : plane_->at(pixel).value_or(anchor);
    grip_ = preview_->start.position() - gripped;
    player_.setPlaying(false);
    player_.reset();
}

void StartEditor::grabBall(QPointF pixel, const Projection& projection, bool level) {
    const Frame& frame = *player_.frame();
    grip_ = {0, frame.followedPosition().y - drawnBall(*frame.stage, frame).centre.y, 0};
    anchor_ = thrower_.grab() - grip_;
    plane_ = planeThrough(anchor_, projection, level);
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
