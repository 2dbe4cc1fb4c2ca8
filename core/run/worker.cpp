#include "core/run/worker.h"

#include "core/base/translation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

using namespace std::chrono_literals;

constexpr auto timeBetweenOrders = 8ms;
constexpr auto timeBetweenProgressReports = 100ms;
constexpr double patienceSeconds = 0.25; // a pause finishes an advance that takes less than this
constexpr double longestWallSlice = 0.5; // time lost to a frozen window or a sleeping laptop is not made up

double secondsSince(Deadline start) {
    return std::chrono::duration<double>(WallClock::now() - start).count();
}

/// Bodies that interact meet about √n times each in a time scale, so a slice holds some 10,000 such events.
double firstSliceOf(const Scenario& scenario) {
    const Model& model = *scenario.model;
    const auto bodies = static_cast<double>(scenario.bodyCount());
    const double events = model.abilities.interacts(scenario.parameters) ? bodies * std::sqrt(bodies) : 0;
    return model.timeScale(scenario.parameters) / std::max(100.0, events / 10'000);
}

} // namespace

Worker::Worker(std::function<void()> notify) : notify_(std::move(notify)), thread_([this] { loop(); }) {}

Worker::~Worker() {
    order([](Orders& orders) { orders.quit = true; });
    thread_.join();
}

template <class Change>
void Worker::order(Change change) {
    {
        const std::scoped_lock lock(mutex_);
        change(orders_);
    }
    wake_.notify_one();
}

void Worker::restart(const Scenario& scenario, std::uint64_t generation, Moment moment) {
    order([&](Orders& orders) {
        orders.scenario = scenario;
        orders.restart = generation;
        orders.moment = moment;
        orders.seek.reset();
        orders.step = orders.impacts = 0;
    });
}

void Worker::restyle(const Scenario& scenario) {
    order([&](Orders& orders) { orders.scenario = scenario; });
}

void Worker::setPlaying(bool playing) {
    order([&](Orders& orders) { orders.playing = playing; });
}

void Worker::step(double seconds) {
    order([&](Orders& orders) { orders.step += seconds; });
}

void Worker::skipImpacts(int count) {
    order([&](Orders& orders) { orders.impacts += count; });
}

void Worker::seek(double t) {
    order([&](Orders& orders) {
        orders.seek = t;
        orders.step = orders.impacts = 0;
    });
}

std::optional<Report> Worker::takeReport() {
    std::optional<Report> taken;
    order([&](Orders& /*orders*/) { taken = std::exchange(report_, std::nullopt); });
    return taken;
}

void Worker::loop() {
    for (Orders orders = awaitOrders(); !orders.quit; orders = awaitOrders()) {
        try {
            obey(orders);
            aim();
            advance();
        } catch (const std::bad_alloc&) {
            run_.reset();
            publish(nullptr, Core::tr("There is not enough memory for this run. Use fewer balls."));
        } catch (const std::exception& error) {
            stop(error.what());
        }
    }
}

void Worker::stop(const std::string& reason) {
    if (run_ && !stopReason_ && run_->recordedTime() > time_) {
        jumpTo(run_->recordedTime()); // so that the last frame shows where the curves end
        stopReason_ = reason;
    } else {
        phase_ = Phase::Halted;
        target_.reset();
        laterTargets_.clear();
        publish(nullptr, reason);
    }
}

Worker::Orders Worker::awaitOrders() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] {
        // A run that keeps up makes its next frame when the window has taken the last one.
        const bool due = target_ ? phase_ != Phase::Resting
                                 : owedImpacts_ != 0 || search_ || (playing_ && (behind_ || !report_));
        return (run_ && phase_ != Phase::Halted && due) || orders_.quit || orders_.scenario || orders_.seek ||
               orders_.step != 0 || orders_.impacts != 0 || orders_.playing != playing_;
    });
    return std::exchange(orders_, Orders{.playing = orders_.playing, .quit = orders_.quit});
}

void Worker::obey(const Orders& orders) {
    if (!std::exchange(playing_, orders.playing) && orders.playing) {
        aimedAt_ = WallClock::now();
        phase_ = phase_ == Phase::Resting ? Phase::Slice : phase_;
    }
    if (orders.restart) {
        generation_ = *orders.restart;
        time_ = 0;
        run_.reset(); // first, so that two large ensembles never exist at once
        run_.emplace(*orders.scenario,
                     Curves{.keyframes = true, .positions = true, .presence = true, .thrifty = true});
        slices_ = {firstSliceOf(*orders.scenario), orders.scenario->bodyCount(),
                   orders.scenario->interacts()};
        jumpTo(0); // first, so that a long way does not leave the scene empty
        if (const auto [time, furthest] = orders.moment; furthest > 0) {
            laterTargets_ = {time, furthest};
        }
    } else if (orders.scenario && run_ && run_->restyle(*orders.scenario) && laterTargets_.empty()) {
        jumpTo(target_.value_or(time_));
    }
    if (orders.seek || orders.step != 0) {
        jumpTo(std::max(0.0, orders.seek.value_or(destination()) + orders.step));
    }
    if (orders.impacts != 0) {
        owedImpacts_ += orders.impacts;
        phase_ = phase_ == Phase::Jump ? Phase::Jump : Phase::Slice;
        stopReason_.reset();
    }
}

double Worker::destination() const {
    return laterTargets_.empty() ? target_.value_or(time_) : laterTargets_.front();
}

void Worker::jumpTo(double t) {
    target_ = t;
    laterTargets_.clear();
    phase_ = Phase::Jump;
    owedImpacts_ = 0;
    search_.reset();
    stopReason_.reset();
    aimedAt_ = WallClock::now();
}

void Worker::aim() {
    if (!run_ || phase_ == Phase::Halted || target_) {
        return;
    }
    if (owedImpacts_ != 0 && !search_) {
        search_.emplace(run_->scenario(), time_, std::exchange(owedImpacts_, 0), &run_->timeline());
    }
    if (search_) {
        if (search_->work(WallClock::now() + timeBetweenOrders)) {
            const int owed = owedImpacts_;
            jumpTo(search_->result());
            owedImpacts_ = owed;
        }
    } else if (playing_) {
        const double wanted = run_->scenario().view.number(keys::view::speed) *
                              std::min(secondsSince(aimedAt_), longestWallSlice);
        behind_ = wanted > slices_.longest();
        phase_ = Phase::Slice;
        target_ = time_ + std::min(wanted, slices_.longest());
        const double end = run_->scenario().duration();
        if (const AtEnd atEnd = atEndOf(run_->scenario().view); atEnd == AtEnd::Loop && time_ >= end) {
            target_ = 0;
        } else if (atEnd != AtEnd::GoOn) { // the window pauses when it sees the end
            target_ = std::min(*target_, std::max(end, time_));
        }
        aimedAt_ = WallClock::now();
    }
}

void Worker::advance() {
    if (!run_ || !target_ || phase_ == Phase::Resting) {
        return;
    }
    if (!run_->advanceTo(*target_, WallClock::now() + timeBetweenOrders)) {
        if (WallClock::now() > std::max(publishedAt_, aimedAt_) + timeBetweenProgressReports) {
            publish(nullptr);
        }
        if (!playing_ && phase_ == Phase::Slice && secondsSince(aimedAt_) > patienceSeconds) {
            phase_ = Phase::Resting;
        }
        return;
    }
    if (!laterTargets_.empty()) {
        const bool atStart = std::exchange(target_, laterTargets_.back()) == 0.0;
        laterTargets_.pop_back();
        if (atStart) {
            publish(run_->frame());
        }
        return;
    }
    auto frame = run_->frame();
    if (const double slice = *target_ - time_; slice > 0 && phase_ == Phase::Slice) {
        slices_.learn(slice, secondsSince(aimedAt_));
    }
    time_ = *std::exchange(target_, std::nullopt);
    phase_ = stopReason_ ? Phase::Halted : Phase::Slice;
    publish(std::move(frame), stopReason_);
}

void Worker::publish(std::shared_ptr<const Frame> frame, std::optional<std::string> stopped) {
    Recording recording = run_ ? run_->takeRecording() : Recording{};
    bool isNew = false;
    {
        const std::scoped_lock lock(mutex_);
        isNew = !report_;
        if (isNew || report_->generation != generation_) {
            report_ = Report{.generation = generation_, .recording = std::move(recording)};
        } else {
            report_->recording.append(recording);
        }
        if (frame) {
            report_->frame.swap(frame);
        }
        report_->progress = run_ && target_ ? run_->progress() : time_;
        report_->destination =
            run_ && target_ && phase_ == Phase::Jump ? std::optional(destination()) : std::nullopt;
        report_->events = run_ ? run_->simulation().eventCount() : 0;
        report_->stopped = std::move(stopped);
    }
    publishedAt_ = WallClock::now();
    if (isNew) {
        notify_();
    }
}

} // namespace bouncelab
