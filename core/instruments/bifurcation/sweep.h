#pragma once

#include "core/instruments/bifurcation/bifurcation_instrument.h"
#include "core/instruments/common/varied.h"

// What a bifurcation diagram sweeps and plots.

namespace bouncelab {

struct SweepChannel {
    enum class Source { Column, TotalEnergy, SectionHorizontal, SectionVertical };

    Quantity quantity;
    Source source = Source::Column;
    std::size_t column = 0; ///< Of the state.

    [[nodiscard]] bool isOfSection() const {
        return source == Source::SectionHorizontal || source == Source::SectionVertical;
    }
};

inline constexpr VariedSetting bifurcationAxis{keys::bifurcation::parameter, keys::bifurcation::range,
                                               strengthOrHeight, naturalRange};

struct Sweep : Varied {
    SweepChannel channel;

    /// `settings` with this sweep written out, so that nothing in it is automatic.
    [[nodiscard]] Parameters pinnedIn(const Parameters& settings) const;
};

/// What can be plotted over a range. The first is the default.
std::vector<SweepChannel> channelsOf(const Scenario& scenario, const Varied& range);
/// The range together with the channel. Throws InputError.
Sweep sweepOf(const Scenario& scenario);

} // namespace bouncelab
