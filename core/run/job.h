#pragma once

#include "core/base/task.h"

#include <chrono>
#include <memory>

namespace bouncelab {

/// Background work on a thread of its own, with progress and cancelling: see checkpoint().
/// Only the thread that made it may use it. Declare it after the members that its work uses.
class Job {
public:
    /// What the work leaves to be done in its owner's event loop; may be empty. It may destroy the job.
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery()>;
    using Failure = std::function<void(const std::exception&)>;

    Job();
    /// Cancels the work, and waits for its next checkpoint.
    ~Job();

    /// Cancels earlier work, and begins when that has ended. Does not wait. What `work` throws is delivered
    /// to `failure`, and thrown again by wait().
    void start(Work work, Failure failure = {});
    /// Does not wait. Nothing more is delivered.
    void cancel();

    /// Whether the work is over, after waiting at most `patience`.
    [[nodiscard]] bool wait(std::chrono::milliseconds patience) const;
    /// Waits for the end. Meanwhile this thread passes checkpoints of its own, with the job's progress.
    void await() const;
    [[nodiscard]] std::optional<double> progress() const;

private:
    class Owner;
    std::unique_ptr<Owner> owner_;
};

/// Does a heavy step of this thread's task. If the task is attended, as a window's is, the step runs as a job
/// and the thread goes on attending. Passes on what the step throws.
void aside(const std::function<void()>& step);

} // namespace bouncelab
