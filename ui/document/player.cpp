#include "ui/document/player.h"

#include "core/engine/start_handle.h"
#include "core/engine/throws.h"
#include "core/run/worker.h"
#include "core/scenario/aid_keys.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"

#include <algorithm>

namespace bouncelab {
namespace {

using namespace std::chrono_literals;

constexpr auto framePeriod = 16ms;
constexpr qint64 speedometerMilliseconds = 600;

/// A faulty drawing stops before its first frame, but must be seen to be mended. Of many balls it shows one.
std::shared_ptr<const Frame> stillOf(const Scenario& scenario) {
    constexpr std::size_t mostShown = 2000;
    const Model& model = *scenario.model;
    const Parameters& parameters = scenario.parameters;
    const bool isWhole = scenario.bodyCount() <= mostShown;
    return std::make_shared<const Frame>(
        Frame{isWhole ? takeSnapshot(model, *model.start(parameters), scenario.followedBody())
                      : StartHandle(model, parameters).world(),
              isWhole ? scenario.partnerBody() : 0, model.stage(parameters, scenario.duration())});
}

/// Then the two runs are the same at least up to the first reversal or throw in which they differ.
bool differOnlyUnderWay(const Scenario& wanted, Scenario other) {
    if (other.model != wanted.model) {
        return false;
    }
    for (const KeyName key : std::array<KeyName, 2>{wanted.model->info.reversalsKey, keys::thrown::throws}) {
        if (wanted.parameters.find(key) != nullptr) {
            other.parameters.set(key.name(), wanted.parameters.value(key));
        }
    }
    return sameMotion(wanted, other);
}

} // namespace

Player::Player(Document& document, QObject* parent)
    : QObject(parent), document_(document), scenario_(document.scenario()),
      worker_(std::make_unique<Worker>([this] { emit reportWaiting(QPrivateSignal()); })) {
    connect(this, &Player::reportWaiting, this, &Player::schedule, Qt::QueuedConnection);
    frameTimer_.setSingleShot(true);
    frameTimer_.setTimerType(Qt::PreciseTimer);
    connect(&frameTimer_, &QTimer::timeout, this, &Player::collect);
    connect(&document, &Document::replaced, this, &Player::resume);
    connect(&document, &Document::stateWanted, this, &Player::describeState);
    connect(&document, &Document::changed, this, &Player::followDocument);
    reset();
}

Player::~Player() = default;

void Player::setPlaying(bool playing) {
    if (playing && !stopReason_.isEmpty()) {
        reset();
    } else if (playing && !playing_ && isAtStop()) {
        seek(0);
        destination_ = 0;
    }
    if (std::exchange(playing_, playing) != playing) {
        worker_->setPlaying(playing);
        restartSpeedometer();
        emit playingChanged(playing);
    }
}

void Player::step() {
    setPlaying(false);
    worker_->step(scenario_.view.number(keys::view::singleStep));
}

void Player::stepBack() {
    setPlaying(false);
    stopReason_.clear();
    worker_->step(-scenario_.view.number(keys::view::singleStep));
}

void Player::skipImpacts(int count) {
    setPlaying(false);
    stopReason_.clear();
    worker_->skipImpacts(count);
}

void Player::seek(double t) {
    stopReason_.clear();
    restartSpeedometer();
    worker_->seek(t);
}

void Player::hold(std::shared_ptr<const Frame> frame) {
    isHeld_ = frame != nullptr;
    if (isHeld_) {
        frame_ = std::move(frame);
        emit updated();
    }
}

bool Player::isAtStop() const {
    return atEndOf(scenario_.view) == AtEnd::Stop && frame_ && !destination_ &&
           time() >= scenario_.duration();
}

void Player::restart(Moment moment) {
    scenario_ = document_.scenario();
    worker_->restart(scenario_, ++generation_, moment);
    frame_.reset();
    holdsFrame_ = isHeld_ = false;
    recording_ = {};
    events_ = 0;
    progress_ = 0;
    furthestTime_ = moment.furthest;
    destination_ = moment.furthest > 0 ? std::optional(moment.time) : std::nullopt;
    workingAt_.reset();
    stopReason_.clear();
    restartSpeedometer();
    emit cleared();
}

void Player::replay() {
    const double now = destination_.value_or(time());
    const auto shown = frame_;
    restart({now, now});
    if (now > 0) {
        frame_ = shown;
        holdsFrame_ = shown != nullptr;
    }
}

void Player::resume() {
    const Parameters& view = document_.scenario().view;
    restart({view.number(keys::view::time),
             std::max(view.number(keys::view::time), view.number(keys::view::timeReached))});
    setPlaying(!view.flag(keys::view::paused) && !isPupilsView(document_.scenario()));
}

void Player::describeState(Parameters& view) const {
    const double latest = view.spec(keys::view::time).limits.high;
    view.set(keys::view::paused, !playing_);
    view.set(keys::view::time, std::min(destination_.value_or(time()), latest));
    view.set(keys::view::timeReached, std::min(furthestTime_, latest));
}

void Player::followDocument() {
    const Scenario& wanted = document_.scenario();
    if (!sameMotion(wanted, scenario_)) {
        differOnlyUnderWay(wanted, scenario_) ? replay() : reset();
    } else if (const double end = wanted.duration(); end != scenario_.duration() && furthestTime_ > end) {
        // What lies beyond the new end goes. Playing on from there would at once stretch the timeline again.
        const double now = destination_.value_or(time());
        const double t = now < end ? now : playing_ ? 0 : end;
        restart({t, playing_ ? t : end});
    } else if (wanted != scenario_) {
        if (wanted.view.number(keys::view::speed) != scenario_.view.number(keys::view::speed)) {
            restartSpeedometer();
        }
        scenario_ = wanted;
        worker_->restyle(scenario_);
    }
}

void Player::schedule() {
    if (!frameTimer_.isActive()) {
        frameTimer_.start(
            std::max(0ms, std::chrono::floor<std::chrono::milliseconds>(frameDue_ - WallClock::now())));
    }
}

void Player::collect() {
    // Frames keep to a beat, so that one that comes a little late does not delay all the later ones.
    frameDue_ = std::max(frameDue_, WallClock::now() - framePeriod) + framePeriod;
    std::optional<Report> report = worker_->takeReport();
    if (!report || report->generation != generation_) {
        return;
    }
    if (report->recording.refollowed) {
        recording_.refollow();
        emit cleared();
    }
    recording_.append(report->recording);
    holdsFrame_ = holdsFrame_ && report->destination;
    if (holdsFrame_ || isHeld_) {
        report->frame.reset(); // that of t = 0, on the way, or one from just before the pause
    }
    const bool hasMoved = report->frame != nullptr;
    workingAt_ = hasMoved || isHeld_ || report->stopped ? std::nullopt : std::optional(report->progress);
    if (report->frame) {
        frame_ = std::move(report->frame);
        furthestTime_ = std::max(furthestTime_, frame_->time());
    }
    if (report->stopped && !frame_ && document_.isDrawing()) {
        frame_ = stillOf(scenario_);
    }
    destination_ = report->destination;
    events_ = report->events;
    progress_ = report->progress;
    measureSpeed();
    if (report->stopped) {
        stopReason_ = QString::fromStdString(*report->stopped);
        setPlaying(false);
    } else if (hasMoved && isAtStop()) {
        setPlaying(false);
    }
    emit updated();
}

void Player::restartSpeedometer() {
    slowedTo_.reset();
    speedometer_.invalidate();
}

void Player::measureSpeed() {
    if (destination_) {
        restartSpeedometer(); // a jump is not play
        return;
    }
    if (!playing_ || (speedometer_.isValid() && speedometer_.elapsed() < speedometerMilliseconds)) {
        return;
    }
    if (speedometer_.isValid()) {
        const double speed =
            (progress_ - speedometerStart_) * 1000 / static_cast<double>(speedometer_.elapsed());
        // A negative speed is a seek that the window had not yet heard of.
        slowedTo_ = speed >= 0 && speed < 0.8 * scenario_.view.number(keys::view::speed)
                        ? std::optional(speed)
                        : std::nullopt;
    }
    speedometer_.start();
    speedometerStart_ = progress_;
}

} // namespace bouncelab
