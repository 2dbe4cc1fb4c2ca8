// The only file of the product that uses oneTBB.

#include "core/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#ifdef BOUNCELAB_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace bouncelab {
namespace {

/// An order between threads that oneTBB guarantees. The thread sanitizer cannot see into that library, so it
/// is told here; in other builds this does nothing.
struct Handover {
#ifdef BOUNCELAB_THREAD_SANITIZER
    void give() { __tsan_release(this); }
    void take() { __tsan_acquire(this); }
#else
    void give() {}
    void take() {}
#endif
};

/// Work that begins after `start` is given, and is over before `end` is taken. Nothing orders two tasks.
class Fork {
public:
    Fork() { start_.give(); }
    ~Fork() { end_.take(); }

    template <class Task>
    void run(const Task& task) {
        struct Ending {
            Handover& end;
            ~Ending() { end.give(); }
        } const ending{end_};
        start_.take();
        task();
    }

private:
    Handover start_;
    Handover end_;
};

} // namespace

std::size_t threadCount() {
    return std::min(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                    tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void inParallel(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 1) {
        task(0);
        return;
    }
    // A short list may hold a few slow tasks, which must not queue behind each other. A long one is cut into
    // stretches, since handing out a task costs as much as a small one does.
    const tbb::blocked_range<std::size_t> all(0, count, 1 + count / (64 * threadCount()));
    Fork fork;
    tbb::parallel_for(
        all,
        [&](const tbb::blocked_range<std::size_t>& stretch) {
            fork.run([&] {
                for (std::size_t index = stretch.begin(); index != stretch.end(); ++index) {
                    task(index);
                }
            });
        },
        tbb::simple_partitioner());
}

void inPipeline(const std::function<std::function<void()>()>& next) {
    struct Job {
        std::function<void()> work;
        Handover made;
    };
    using JobPointer = std::shared_ptr<Job>;
    Handover turn;
    Fork fork;
    const auto make = [&](tbb::flow_control& control) {
        auto job = std::make_shared<Job>();
        fork.run([&] {
            turn.take();
            job->work = next();
            turn.give();
            job->made.give();
        });
        if (!job->work) {
            control.stop();
        }
        return job;
    };
    const auto finish = [&](const JobPointer& job) {
        fork.run([&] {
            job->made.take();
            std::exchange(job->work, nullptr)();
        });
    };
    tbb::parallel_pipeline(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, JobPointer>(tbb::filter_mode::serial_in_order, make) &
                               tbb::make_filter<JobPointer, void>(tbb::filter_mode::parallel, finish));
}

struct ThreadLimit::Control : tbb::global_control {
    using global_control::global_control;
};

ThreadLimit::ThreadLimit(std::size_t threads)
    : control_(std::make_unique<Control>(tbb::global_control::max_allowed_parallelism, threads)) {}

ThreadLimit::~ThreadLimit() = default;

struct ThreadTeam::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

ThreadTeam::ThreadTeam(std::size_t threads) : threads_(threads) {
    if (threads > 0 && std::cmp_less(threads, tbb::this_task_arena::max_concurrency())) {
        arena_ = std::make_unique<Arena>(static_cast<int>(threads));
    }
}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::run(const std::function<void()>& work) const {
    if (arena_) {
        arena_->execute(work);
    } else {
        work();
    }
}

} // namespace bouncelab
