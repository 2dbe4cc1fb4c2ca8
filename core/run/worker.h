#pragma once

#include "core/run/frame.h"
#include "core/run/impact_search.h"
#include "core/run/run.h"
#include "core/run/slice_limit.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace bouncelab {

/// What the worker has to tell since it was last asked.
struct Report {
    std::uint64_t generation = 0;
    std::shared_ptr<const Frame> frame; ///< The latest, if there is a new one.
    Recording recording;                ///< Complete: nothing is dropped when frames are.
    double progress = 0; ///< Simulated seconds; ahead of the frame while a long advance is under way.
    std::optional<double> destination; ///< The target of a step or a seek that is under way.
    std::uint64_t events = 0;
    std::optional<std::string> stopped; ///< Why the run cannot go on.
};

/// The thread that alone owns the running system. No call here waits for the simulation.
class Worker {
public:
    /// `notify` is called on the worker's thread when a report is waiting.
    explicit Worker(std::function<void()> notify);
    ~Worker();

    /// Starts from t = 0, and goes on to `moment`. Reports carry `generation`, so that those of an older run
    /// can be told apart.
    void restart(const Scenario& scenario, std::uint64_t generation, Moment moment);
    /// Passes on a change that leaves the motion as it is.
    void restyle(const Scenario& scenario);
    void setPlaying(bool playing);
    // The last three go back in time for a negative step or count, or an earlier time.
    void step(double seconds);
    void skipImpacts(int count);
    void seek(double t);

    std::optional<Report> takeReport();

private:
    /// The window's wishes. A later one replaces an earlier one of its kind, so they never pile up.
    struct Orders {
        std::optional<Scenario> scenario;
        std::optional<std::uint64_t> restart;
        Moment moment;
        std::optional<double> seek;
        double step = 0;
        int impacts = 0;
        bool playing = false;
        bool quit = false;
    };

    enum class Phase {
        Slice,   ///< The target, if there is one, is a slice of play.
        Jump,    ///< The target is a step or a seek.
        Resting, ///< Paused in the middle of a very long slice.
        Halted,  ///< The run cannot go further, but can still go back.
    };

    void loop();
    Orders awaitOrders();
    void obey(const Orders& orders);
    void jumpTo(double t);
    /// Where the run will be when all that it was told is done.
    [[nodiscard]] double destination() const;
    void stop(const std::string& reason);
    void aim();
    void advance();
    void publish(std::shared_ptr<const Frame> frame, std::optional<std::string> stopped = {});
    template <class Change>
    void order(Change change);

    std::function<void()> notify_;
    std::mutex mutex_; ///< Guards orders_ and report_, and is never held while simulating.
    std::condition_variable wake_;
    Orders orders_;
    std::optional<Report> report_;

    // Only the worker's thread touches the rest.
    std::optional<Run> run_;
    std::uint64_t generation_ = 0;
    bool playing_ = false;
    bool behind_ = false; ///< The last slice was shorter than the speed asked for.
    Phase phase_ = Phase::Slice;
    double time_ = 0;
    std::optional<std::string> stopReason_; ///< To be reported with the frame that is under way.
    int owedImpacts_ = 0;
    std::optional<ImpactSearch> search_;
    std::optional<double> target_;
    std::vector<double> laterTargets_; ///< Of the same jump, the next at the back.
    SliceLimit slices_;
    Deadline aimedAt_;
    Deadline publishedAt_;

    std::thread thread_;
};

} // namespace bouncelab
