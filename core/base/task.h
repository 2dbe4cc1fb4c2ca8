#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>

namespace bouncelab {

/// Thrown by checkpoint() to unwind work that nobody wants any more.
struct Cancelled : std::exception {};

/// What slow work shares with those who wait for it: how far it is, and whether it should stop.
///
/// A task belongs to the thread that does the work, so that a loop deep inside needs no argument to reach it.
/// The same code runs straight through on a thread that has none.
class Task {
public:
    /// `attend` is called at each checkpoint. A window's thread handles its events there.
    explicit Task(std::function<void()> attend = {}) : attend_(std::move(attend)) {}

    /// While it lives, this thread works on `task`, or on none.
    class Scope {
    public:
        explicit Scope(Task* task);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Task* outer_;
    };

    /// This thread's; may be null.
    static Task* current();

    void cancel() { stop_.request_stop(); }
    [[nodiscard]] bool isCancelled() const { return stop_.stop_requested(); }
    /// For work that spreads over other threads, which have no task.
    [[nodiscard]] std::stop_token stopToken() const { return stop_.get_token(); }
    [[nodiscard]] bool isAttended() const { return attend_ != nullptr; }
    /// From 0 to 1; nothing if the work does not tell.
    [[nodiscard]] std::optional<double> progress() const;

private:
    friend void checkpoint(std::optional<double> progress);

    std::function<void()> attend_;
    std::stop_source stop_;
    std::atomic<double> progress_ = -1;
};

/// Call it every few milliseconds in slow work, with the share that is done if that is known.
/// Throws Cancelled, or std::runtime_error after Ctrl-C.
void checkpoint(std::optional<double> progress = std::nullopt);

} // namespace bouncelab
