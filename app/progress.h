#pragma once

#include "core/run/pace_watch.h"

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace bouncelab {

/// Tells standard error how far a long job has come. A job that ends within a second says nothing.
/// On a terminal it rewrites one line; in a log it adds a line now and then.
class Progress {
public:
    Progress();
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Whether a report is wanted; not every one is shown. Throws after Ctrl-C, so ask it several times a
    /// second.
    [[nodiscard]] bool isDue() const;
    /// Says the share done and `detail`, and the time left if the pace is even enough to tell it.
    void report(double fraction, std::string_view detail);
    /// Says at once what is being done, for a stage whose share is not known.
    void announce(std::string_view stage);
    /// Takes the line off the terminal, to make way for other output.
    void clear();

private:
    [[nodiscard]] double seconds() const;
    void show(const std::string& line);

    std::chrono::steady_clock::time_point start_;
    double nextReport_ = 0; ///< Seconds from the start, like the next.
    double nextLine_;
    PaceWatch pace_;
    std::string stage_;
    bool terminal_;
    bool lineOpen_ = false;
};

/// Does `work` as this thread's task, and reports the share that its checkpoints give, with `detail`.
void withProgress(const std::function<std::string()>& detail, const std::function<void()>& work);

} // namespace bouncelab
