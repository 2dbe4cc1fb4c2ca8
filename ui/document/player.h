#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <chrono>

namespace bouncelab {

class Document;
class Worker;

/// Plays a document: the window's side of the worker thread. It holds the latest frame and the run's history.
class Player : public QObject {
    Q_OBJECT

public:
    explicit Player(Document& document, QObject* parent = nullptr);
    ~Player() override;

    /// Null from a restart until the new run's first frame, unless only its reversals or throws are new.
    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
    [[nodiscard]] const Recording& recording() const { return recording_; }
    [[nodiscard]] double time() const { return frame_ ? frame_->time() : 0; }
    /// The latest time that this run has shown.
    [[nodiscard]] double furthestTime() const { return furthestTime_; }
    [[nodiscard]] std::uint64_t eventCount() const { return events_; }
    [[nodiscard]] bool isPlaying() const { return playing_; }
    /// The speed achieved, while it is clearly less than the speed asked for.
    [[nodiscard]] std::optional<double> slowedTo() const { return slowedTo_; }
    /// How far the run has come, while the frame waits for a long step or replay to end.
    [[nodiscard]] std::optional<double> workingAt() const { return workingAt_; }
    /// Where a long step or replay will end.
    [[nodiscard]] std::optional<double> destination() const { return destination_; }
    /// Why the run cannot go on; empty if it can.
    [[nodiscard]] const QString& stopReason() const { return stopReason_; }

    void setPlaying(bool playing);
    /// Pauses, and moves on by the scenario's single step.
    void step();
    void stepBack();
    /// Pauses, and goes to one of the followed body's later impacts, or earlier ones if `count` is negative.
    void skipImpacts(int count);
    /// Goes to any time, and plays on from there if it was playing.
    void seek(double t);
    void reset() { restart({}); }
    /// Shows this frame in place of the run's, until it is called with null. Then seek, or change the motion.
    void hold(std::shared_ptr<const Frame> frame);
    [[nodiscard]] bool isHeld() const { return isHeld_; }

signals:
    /// The frame or the recording changed. All views redraw on this one signal.
    void updated();
    /// The recording of the followed body was emptied.
    void cleared();
    void playingChanged(bool playing);
    /// From the worker's thread.
    void reportWaiting(QPrivateSignal);

private:
    void restart(Moment moment);
    /// Runs anew up to the moment that shows, which stays in the picture meanwhile.
    void replay();
    /// Takes up the scenario where it was saved.
    void resume();
    void describeState(Parameters& view) const;
    void followDocument();
    void schedule();
    void collect();
    [[nodiscard]] bool isAtStop() const;
    void restartSpeedometer();
    void measureSpeed();

    Document& document_;
    Scenario scenario_; ///< As the worker last heard it.
    std::uint64_t generation_ = 0;
    std::shared_ptr<const Frame> frame_;
    bool holdsFrame_ = false; ///< Whether that is of the run before a replay.
    bool isHeld_ = false;
    Recording recording_;
    std::uint64_t events_ = 0;
    double progress_ = 0;
    double furthestTime_ = 0;
    bool playing_ = false;
    QString stopReason_;

    std::optional<double> workingAt_;
    std::optional<double> destination_;
    std::optional<double> slowedTo_;
    QElapsedTimer speedometer_;
    double speedometerStart_ = 0;

    QTimer frameTimer_;
    std::chrono::steady_clock::time_point frameDue_;
    std::unique_ptr<Worker> worker_;
};

} // namespace bouncelab
