#pragma once

#include "core/base/parallel.h"
#include "core/engine/simulation.h"

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

namespace bouncelab {

/// Drives a simulation for a caller who need not know the engine's rules: it refuses what they forbid,
/// and loses no event when a listener throws.
class Stepper {
public:
    using Listener = std::function<void(const Event&)>;

    /// `threads` is 0 for no limit.
    Stepper(const std::function<std::unique_ptr<Simulation>()>& start, std::size_t threads);
    Stepper(const Stepper& other);
    Stepper& operator=(const Stepper&) = delete;

    /// `listener` may be empty.
    void advanceTo(double t, const Listener& listener);

    [[nodiscard]] std::size_t bodyCount() const { return simulation_->bodyCount(); }
    /// Throws unless the last advance was finished.
    [[nodiscard]] const Simulation& finished() const;
    [[nodiscard]] std::vector<Point> positions() const;

private:
    void finishAdvance(const Listener& listener);

    ThreadTeam team_;
    std::unique_ptr<Simulation> simulation_;
    double target_ = 0;
    bool reached_ = true;
    std::vector<Event> events_;
    std::size_t delivered_ = 0;
    std::exception_ptr failure_;
    bool advancing_ = false;
};

} // namespace bouncelab
