#pragma once

#include <deque>
#include <optional>

namespace bouncelab {

/// Foretells the end of a job from its pace so far, but only while that pace is even.
class PaceWatch {
public:
    /// The share `done`, from 0 to 1, took `seconds`.
    void note(double seconds, double done);
    [[nodiscard]] std::optional<double> secondsLeft() const;

private:
    struct Reading {
        double seconds = 0;
        double done = 0;
    };

    std::deque<Reading> readings_;
};

} // namespace bouncelab
