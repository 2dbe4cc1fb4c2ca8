#pragma once

// The promises of core/engine, checked on one scenario. Each function describes the first that is broken.

#include "core/engine/model.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace bouncelab::testing {

/// Every value, for the message of a failure.
inline std::string describeAll(const Parameters& parameters) {
    std::string text;
    for (const ParameterSpec& spec : parameters.table()) {
        text += " " + spec.key + "=" + describe(parameters.value(spec.key));
    }
    return text;
}

/// Whether two runs have come to the same bits in every body.
inline bool sameBits(const Simulation& a, const Simulation& b) {
    for (std::size_t body = 0; body < a.bodyCount(); ++body) {
        if (a.sample(body) != b.sample(body)) {
            return false;
        }
    }
    return a.time() == b.time() && a.eventCount() == b.eventCount();
}

/// Slicing time, small budgets, cloning, listing the events and following a deviation change no bit.
inline std::string slicingFault(const Model& model, const Parameters& parameters, double duration) {
    std::vector<Event> whole;
    const auto unbroken = model.start(parameters);
    runTo(*unbroken, duration, &whole);
    if (unbroken->time() != duration || unbroken->eventCount() != whole.size()) {
        return "the time or the count of events is wrong";
    }
    const auto unlisted = model.start(parameters);
    runTo(*unlisted, duration);
    if (!sameBits(*unbroken, *unlisted)) {
        return "listing the events changes the run";
    }

    // Only each body's own events have an order.
    std::ranges::stable_sort(whole, {}, &Event::body);
    for (const Budget budget : {0, 1, 3}) {
        std::vector<Event> events;
        auto sliced = model.start(parameters);
        for (const double part : {0.0, 0.013, 0.4, 0.4, 0.77, 1.0}) {
            while (!sliced->advanceTo(part * duration, budget, &events)) {
                sliced = sliced->clone();
            }
            sliced = sliced->clone();
        }
        std::ranges::stable_sort(events, {}, &Event::body);
        if (events != whole || !sameBits(*unbroken, *sliced)) {
            return "slicing or cloning changes the run, with a budget of " + std::to_string(budget);
        }
    }

    State deviation{};
    std::fill_n(deviation.begin(), model.info.state.size(), 1);
    if (const auto flow = model.abilities.tangentFlow(parameters, 0, deviation)) {
        while (!flow->advanceTo(duration, 7)) {
        }
        // A model that has a finer precision may follow its deviations in doubles alone.
        const bool inDoubles =
            parameters.find("precision") == nullptr || parameters.text("precision") == "double";
        if (inDoubles && flow->sample() != unbroken->sample(0)) {
            return "the tangent flow follows another path";
        }
        if (!std::ranges::all_of(flow->deviation().direction,
                                 [](double part) { return std::isfinite(part); })) {
            return "the deviation is not finite";
        }
    }
    return {};
}

} // namespace bouncelab::testing
