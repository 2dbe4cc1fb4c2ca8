#pragma once

#include "core/engine/simulation.h"
#include "core/run/curve.h"

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace bouncelab {

/// What is charted of one body against time. The first entries are the state's columns.
enum Channel : std::size_t {
    KineticChannel = std::tuple_size_v<State>,
    GravitationalChannel,
    ElasticChannel,
    WavesChannel,
    BodyChannel, ///< Kinetic and gravitational.
    TotalChannel,
    WorkChannel,
    LostChannel,     ///< The energy at the start, plus the work, less the total.
    RotationChannel, ///< Part of the kinetic.
    ChannelCount,
};

/// What is charted of all the bodies of a world in which they hit each other; see Totals.
enum GasChannel : std::size_t {
    GasKinetic,
    GasGravitational,
    GasRotation,
    GasTotal,
    GasWork,
    GasTemperature,
    GasDisplacement,
    GasPercentAtHome,
    // Integrals over time since t = 0, from which a chart takes the means over windows that suit it.
    GasPressureSum,
    GasIdealPressureSum,
    GasChannelCount,
};

std::array<double, ChannelCount> channelsOf(const Sample& sample, double startEnergy);

struct BounceRow {
    std::uint64_t number = 0; ///< Counted from 1.
    std::vector<double> cells;
};

struct ImpactMark {
    double t = 0;
    Point place;
};

/// When rounding error has carried a body visibly away from the true path of its start.
struct TrustHorizon {
    double t = 0;
    double distance = 0; ///< What counts as visible, in metres.
    std::uint64_t events = 0;
};

/// The history of one body, in bounded memory.
struct BodyRecord {
    static constexpr std::size_t recentCapacity = 20000;
    static constexpr std::size_t bounceCapacity = 20000;
    static constexpr std::size_t markCapacity = 4000;

    std::array<Curve, ChannelCount> channels;
    std::deque<Sample> recent;     ///< The latest samples, for the trail and the phase portrait.
    std::deque<BounceRow> bounces; ///< When it is full: the earliest half and the latest half.
    std::deque<ImpactMark> marks;  ///< The latest points of impact.

    /// Drops what is over a capacity.
    void trim();
    void append(const BodyRecord& later);
};

/// All that the charts show of a run, or the part of it that is new.
struct Recording {
    Curve meanDivergence;     ///< log10 of the mean distance between successive balls.
    std::vector<Curve> world; ///< In the order of ModelInfo::channels, once any has been read.
    std::array<Curve, GasChannelCount> gas;

    /// Set when another body or pair was chosen: the members below start again from t = 0.
    bool refollowed = false;
    BodyRecord body;
    Curve pairDivergence;         ///< log10 of the distance of the pair, or of the twin.
    bool lacksTwin = false;       ///< No body of a world in which they interact has room for its shift.
    std::array<Curve, 2> impulse; ///< On the chosen wall since t = 0, in x and in y.
    std::map<std::string, Curve> comparisons; ///< The height under the other motion models, by choice.

    std::optional<TrustHorizon> trustHorizon;
    std::vector<Recording> pinned; ///< In the order of Scenario::pinned, as far as any has been recorded.

    void append(const Recording& later);
    void refollow();
};

} // namespace bouncelab
