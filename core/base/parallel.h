#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace bouncelab {

/// How many threads the two below may use now.
std::size_t threadCount();

/// Calls `task` once for each index below `count`, on all cores, and returns when all are done.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& task);

/// Calls `next` again and again, one call at a time, until it returns an empty function. The functions
/// that it returns run side by side.
void inPipeline(const std::function<std::function<void()>()>& next);

/// While it lives, the process computes on at most this many threads.
class ThreadLimit {
public:
    explicit ThreadLimit(std::size_t threads);
    ~ThreadLimit();

private:
    struct Control;
    std::unique_ptr<Control> control_;
};

/// Limits the threads of chosen calls only, and leaves the rest of the process alone.
class ThreadTeam {
public:
    /// 0 is no limit.
    explicit ThreadTeam(std::size_t threads);
    ThreadTeam(const ThreadTeam& other) : ThreadTeam(other.threads_) {}
    ~ThreadTeam();

    /// Calls `work` on this thread. What it does in parallel stays within the limit.
    void run(const std::function<void()>& work) const;

private:
    struct Arena;
    std::size_t threads_;
    std::unique_ptr<Arena> arena_;
};

} // namespace bouncelab
