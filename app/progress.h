#pragma once

#include <chrono>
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

    /// Throws after Ctrl-C, so ask it several times a second.
    [[nodiscard]] bool isDue() const;
    void report(double fraction, std::string_view detail);
    /// Takes the line off the terminal, to make way for other output.
    void clear();

private:
    std::chrono::steady_clock::time_point start_;
    std::chrono::steady_clock::time_point next_;
    bool terminal_;
    bool lineOpen_ = false;
};

} // namespace bouncelab
