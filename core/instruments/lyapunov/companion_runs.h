#pragma once

#include "core/instruments/common/growth.h"

namespace bouncelab {

/// A body's growth trace, with those of a few bodies that start a hair away where one trace cannot be
/// trusted.
///
/// With three degrees of freedom, energy can pass between them more slowly than any one run shows, and the
/// exponent follows it. Chaos soon makes the companions independent, so their scatter shows that error.
class CompanionRuns {
public:
    CompanionRuns(const Model& model, const Parameters& parameters, std::size_t body, double step,
                  const Effort& effort);

    [[nodiscard]] static bool areNeededBy(const Model& model) { return model.info.state.size() >= 6; }

    /// Takes up to `count` more samples, and says how the body's own run goes.
    Ending extend(std::size_t count);

    [[nodiscard]] const GrowthTrace& trace() const { return runs_.front().trace; }
    [[nodiscard]] TangentFlow& flow() { return *runs_.front().flow; }
    [[nodiscard]] const std::string& stopReason() const { return runs_.front().effort.stopReason(); }
    /// The body's own, with errors that are at least the scatter among all.
    [[nodiscard]] Growth growth() const;

private:
    struct Traced {
        std::unique_ptr<TangentFlow> flow;
        GrowthTrace trace;
        Effort effort;
        Ending ending = Ending::Complete;
    };

    std::vector<Traced> runs_;
};

} // namespace bouncelab
