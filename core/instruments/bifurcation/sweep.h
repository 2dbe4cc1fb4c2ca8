#pragma once

// What a bifurcation diagram sweeps and plots.

#include "core/instruments/bifurcation/bifurcation_instrument.h"
#include "core/scenario/scenario.h"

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

struct Sweep {
    std::shared_ptr<const ParameterSpec> parameter; ///< For a number of a piece, its key is the whole path.
    double from = 0;
    double to = 0; ///< May be below `from`, to sweep downwards.
    SweepChannel channel;

    /// Evenly spaced; each whole number once, for a parameter that takes only those.
    [[nodiscard]] std::vector<double> values(std::size_t count) const;
    /// `settings` with this sweep written out, so that nothing in it is automatic.
    [[nodiscard]] Parameters pinnedIn(Parameters settings) const;
};

/// The numeric parameters that have an effect on a lone body's motion.
std::vector<const ParameterSpec*> sweepableParameters(const Scenario& scenario);

/// Likewise, of one piece, with its own keys.
std::vector<const ParameterSpec*> sweepableInPiece(const Parameters& piece);
/// The system's pieces; none if it has no such list.
std::span<const Parameters> sweptPieces(const Scenario& scenario);
/// Whether a key, or a path such as "pieces.2.radius", is one of these.
bool isSweepable(const Scenario& scenario, const std::string& path);

/// The scenario's parameter and range, with whatever it leaves open filled in; the channel is not yet set.
/// Throws InputError.
Sweep sweptRange(const Scenario& scenario);

/// What can be plotted over a range. The first is the default.
std::vector<SweepChannel> channelsOf(const Scenario& scenario, const Sweep& range);

/// Whether the swept parameter is part of the start, and so leaves the law of motion as it is.
bool sweepsTheStart(const Scenario& scenario, const Sweep& sweep);
/// Why a value cannot go on from where the previous one ended, as a sentence; nothing if it can.
std::optional<std::string> obstacleToContinuing(const Scenario& scenario, const Sweep& sweep);

/// The range together with the channel. Throws InputError.
Sweep sweepOf(const Scenario& scenario);

} // namespace bouncelab
