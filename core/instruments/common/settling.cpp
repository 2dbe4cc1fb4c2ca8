#include "core/instruments/common/settling.h"

#include "core/instruments/common/sharing.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>

namespace bouncelab {
namespace {

class SettlingWatch {
public:
    SettlingWatch(const Model& model, Unsettled start, std::size_t looks, const std::stop_token& stop)
        : info_(&model.info), run_(start.run), step_(lookingTime(model, *start.parameters)),
          longest_(model.abilities.drivePeriod(*start.parameters) > 0 ? Settling::longestPeriod : 1),
          effort_(stop, static_cast<double>(looks)), telling_{run_->sample(0).state},
          earlier_{telling_.front()} {}

    [[nodiscard]] Goal goalOf(std::size_t look) const { return {run_, static_cast<double>(look) * step_}; }

    /// Nothing while it goes on.
    std::optional<Settling> take(std::size_t look, double tolerance, const Foresight& foresee) {
        if (const Ending ending = effort_.advance(*run_, goalOf(look).t); ending != Ending::Complete) {
            return Settling{ending};
        }
        const State state = telling_[std::min<std::size_t>(look, 2)] = run_->sample(0).state;
        if (const std::optional<std::size_t> end = foresee ? foresee(state) : std::nullopt) {
            return Settling{.ending = Ending::Enough, .foreseen = end};
        }
        const std::size_t period = periodOf(state, tolerance);
        earlier_.push_front(state);
        earlier_.resize(period > 0 ? period : std::min(earlier_.size(), longest_));
        return period > 0 ? std::optional(Settling{.orbit = {earlier_.rbegin(), earlier_.rend()}})
                          : std::nullopt;
    }

private:
    /// 0 if it does not repeat yet.
    [[nodiscard]] std::size_t periodOf(const State& state, double tolerance) const {
        const StateScale scale(*info_, telling_, step_);
        const auto returnsAfter = [&](std::size_t period, double within) {
            return scale.distance(state, earlier_[period - 1]) <= within;
        };
        for (std::size_t period = 1; period <= earlier_.size(); ++period) {
            if (returnsAfter(period, tolerance)) {
                // A transient that turns about the orbit comes round sooner than it dies out.
                std::size_t least = 1;
                while (period % least != 0 || !returnsAfter(least, std::sqrt(tolerance))) {
                    ++least;
                }
                return least == period ? period : 0;
            }
        }
        return 0;
    }

    const ModelInfo* info_;
    Simulation* run_;
    double step_;
    std::size_t longest_;
    Effort effort_;
    std::array<State, 3> telling_; ///< The first two, and the latest.
    std::deque<State> earlier_;    ///< The latest first.
};

} // namespace

double lookingTime(const Model& model, const Parameters& parameters) {
    const double period = model.abilities.drivePeriod(parameters);
    return period > 0 ? period : model.timeScale(parameters) / std::numbers::phi;
}

std::vector<Settling> settle(const Model& model, std::span<const Unsettled> runs, std::size_t looks,
                             double tolerance, const std::stop_token& stop, const Foresight& foresee) {
    std::vector<SettlingWatch> watches;
    watches.reserve(runs.size());
    std::vector<std::size_t> open;
    for (const Unsettled& run : runs) {
        open.push_back(watches.size());
        watches.emplace_back(model, run, looks, stop);
    }
    std::vector<Settling> results(runs.size());
    std::vector<Goal> goals;
    for (std::size_t look = 1; look <= looks && !open.empty(); ++look) {
        goals.resize(open.size());
        std::ranges::transform(open, goals.begin(), [&](std::size_t i) { return watches[i].goalOf(look); });
        headFor(model, goals, 1, stop);
        std::erase_if(open, [&](std::size_t i) {
            const std::optional<Settling> result = watches[i].take(look, tolerance, foresee);
            if (result) {
                results[i] = *result;
            }
            return result.has_value();
        });
    }
    return results;
}

} // namespace bouncelab
