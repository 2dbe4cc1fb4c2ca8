#pragma once

#include "core/engine/abilities.h"
#include "core/engine/chart.h"
#include "core/engine/stage.h"

namespace bouncelab {

/// What is fixed about a system.
struct ModelInfo {
    std::string name; ///< The "system" of a scenario file.
    Phrase title;
    ParameterTable parameters;
    std::vector<Quantity> state; ///< Of one body.
    std::vector<std::string> eventKinds;
    std::string energyUnit = "J";
    double duration = 10; ///< Seconds, for a scenario that gives none.

    std::size_t heightColumn = 0;
    std::size_t velocityColumn = 1; ///< The rate of change of the height.
    std::optional<std::size_t> sidewaysColumn;
    std::optional<std::size_t> depthColumn; ///< Towards the viewer of the side view.
    bool pointBalls = false; ///< The view draws the bodies as dots, from their positions alone.
    /// Part of the motion is in a field. The bodies' states then do not settle what follows, and a second
    /// copy of the run is costly.
    bool hasWaves = false;

    std::vector<WorldChannel> channels;
    std::vector<Chart> charts; ///< Beside those that every system has.

    KeyName ensembleKey; ///< The count of bodies, or their list of records, if there can be many.
    /// The list of records that the user draws. Events name its entries, and a run has a census. A drawing
    /// passes through faulty states, so such a system's functions take any parameters: the run then stops at
    /// once.
    RecordsKey piecesKey;
    NumberKey twinKey;       ///< The start coordinate that is shifted to make a lone body's twin.
    TextKey comparisonKey;   ///< A choice whose other values can be laid over the height chart.
    TextKey precisionKey;    ///< A choice of digits, which tangent flows and drop maps do not heed.
    NumbersKey reversalsKey; ///< The times that Abilities::reversedAt sets.
    Phrase switchLabel;      ///< The name of Abilities::switchStart in menus.

    /// The system stores elastic energy if any of these parameters is not 0.
    std::vector<NumberKey> elasticKeys;

    static constexpr std::string_view throwKind = "throw"; ///< Among the event kinds; see throwable().

    /// Whether there are events other than throws.
    [[nodiscard]] bool hasOwnEvents() const { return !eventKinds.empty() && eventKinds.front() != throwKind; }
    /// Those of x, y and z, as far as a body moves that way.
    [[nodiscard]] std::array<std::optional<std::size_t>, 3> placeColumns() const {
        return {sidewaysColumn, heightColumn, depthColumn};
    }
    /// The column that is the rate of change of this one: "vx" for "x", and "spin" for "angle".
    [[nodiscard]] std::optional<std::size_t> rateColumn(std::size_t column) const;
    /// The parameter that sets a column at the start, which has its key or is the "height". May be null.
    [[nodiscard]] const ParameterSpec* startOf(std::size_t column) const;
};

/// One kind of system, as a value. Its functions are thread-safe, and all but check() expect parameters that
/// passed it.
struct Model {
    ModelInfo info;
    /// Faults that involve several values, such as a start outside the bowl. Takes no noticeable time.
    Ability<std::vector<Problem>> check;
    std::unique_ptr<Simulation> (*start)(const Parameters&) = nullptr;
    /// A typical flight or period in seconds, positive and finite. Curves get some 50 points in this time.
    double (*timeScale)(const Parameters&) = nullptr;
    /// May look ahead, for a few milliseconds at most, to frame the motion up to `duration`.
    std::unique_ptr<Stage> (*stage)(const Parameters&, double duration) = nullptr;
    Abilities abilities;

    [[nodiscard]] Parameters defaults() const { return Parameters(info.parameters); }
    [[nodiscard]] std::size_t bodyCount(const Parameters& parameters) const;
    /// Where a state lies in the side view.
    [[nodiscard]] Point position(const State& state) const;
    /// Only the listed bodies, renumbered from 0, with the same bits as in the whole. Where they cannot start
    /// apart, the others move unseen.
    [[nodiscard]] std::unique_ptr<Simulation> startBodies(const Parameters& parameters,
                                                          std::span<const std::size_t> bodies) const;
};

} // namespace bouncelab
