#pragma once

#include "core/engine/instruments.h"
#include "core/engine/parameters.h"
#include "core/engine/simulation.h"
#include "core/engine/stage.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bouncelab {

class OrbitFinder;

/// A chart of one state column against time.
struct ColumnChart {
    std::string name; ///< As --chart takes it.
    std::string title;
    std::size_t column = 0;
};

/// What is fixed about a system.
struct ModelInfo {
    std::string name; ///< The "system" of a scenario file.
    std::string title;
    ParameterTable parameters;
    std::vector<Quantity> state;
    std::vector<std::string> eventKinds;
    std::string energyUnit = "J";
    double duration = 10; ///< Seconds, for a scenario that gives none.

    std::size_t heightColumn = 0;
    std::size_t velocityColumn = 1; ///< The rate of change of the height.
    std::optional<std::size_t> sidewaysColumn;
    std::vector<ColumnChart> extraCharts; ///< Beside height, velocity, energy, phase and divergence.

    std::string ensembleKey;   ///< The parameter that counts the bodies, if there can be many.
    std::string twinKey;       ///< The start coordinate that is shifted to make a lone body's twin.
    std::string comparisonKey; ///< A choice whose other values can be laid over the height chart.
    std::string switchLabel;   ///< The name of Model::switchStart in menus, if the model has one.

    /// The system stores elastic energy if any of these parameters is not 0.
    std::vector<std::string> elasticKeys;
};

/// A doubt about valid parameters, with a change that removes it.
struct Advice {
    std::string key;
    std::string message; ///< A whole sentence.
    std::string remedyLabel;
    std::optional<Parameters> remedy;
};

/// Turns one body's events into the rows of the bounce table.
class BounceLog {
public:
    virtual ~BounceLog() = default;

    /// The first is the time.
    [[nodiscard]] virtual std::vector<Quantity> columns() const = 0;
    /// The row that this event completes, if any. NaN is an empty cell.
    virtual std::optional<std::vector<double>> add(const Event& event) = 0;
};

/// One kind of system. Stateless and thread-safe. All but check() expect parameters that passed it.
class Model {
public:
    virtual ~Model() = default;

    [[nodiscard]] virtual const ModelInfo& info() const = 0;
    /// Faults that involve several values, such as a start outside the bowl. Takes no noticeable time.
    [[nodiscard]] virtual std::vector<Problem> check(const Parameters& parameters) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Simulation> start(const Parameters& parameters) const = 0;
    /// A typical flight or period in seconds, positive and finite. Curves get some 50 points in this time.
    [[nodiscard]] virtual double timeScale(const Parameters& parameters) const = 0;
    /// May look ahead, for a few milliseconds at most, to frame the motion up to `duration`.
    [[nodiscard]] virtual std::unique_ptr<Stage> stage(const Parameters& parameters,
                                                       double duration) const = 0;
    /// Null where there are no events to list.
    [[nodiscard]] virtual std::unique_ptr<BounceLog> bounceLog(const Parameters& parameters) const;

    /// Only the listed bodies of an ensemble, renumbered from 0, with the same bits as in the whole.
    [[nodiscard]] virtual std::unique_ptr<Simulation> startBodies(const Parameters& parameters,
                                                                  std::span<const std::size_t> bodies) const;
    [[nodiscard]] virtual std::vector<Advice> advise(const Parameters& parameters) const;
    /// The other of two typical starts; see ModelInfo::switchLabel.
    [[nodiscard]] virtual Parameters switchStart(const Parameters& parameters) const;

    // Abilities for the chaos instruments. Each is null or empty where it does not apply.
    [[nodiscard]] virtual std::unique_ptr<TangentFlow>
    tangentFlow(const Parameters& parameters, std::size_t body, const State& deviation) const;
    [[nodiscard]] virtual std::unique_ptr<Section> section(const Parameters& parameters) const;
    [[nodiscard]] virtual std::unique_ptr<DropMap> dropMap(const Parameters& parameters) const;
    [[nodiscard]] virtual std::shared_ptr<const OrbitFinder> orbitFinder(const Parameters& parameters) const;
    /// The drive's period in seconds, or 0 without a drive.
    [[nodiscard]] virtual double drivePeriod(const Parameters& parameters) const;
    /// A valid scenario that starts from `state`, which was taken at a multiple of the drive's period.
    [[nodiscard]] virtual std::optional<Parameters> resume(const Parameters& parameters,
                                                           const State& state) const;
    /// The same run, from exactly the same start, in higher precision.
    [[nodiscard]] virtual std::unique_ptr<Simulation> startFiner(const Parameters& parameters,
                                                                 std::size_t body) const;

    [[nodiscard]] Parameters defaults() const { return Parameters(info().parameters); }
    [[nodiscard]] std::size_t bodyCount(const Parameters& parameters) const;
    /// Where a state lies in the side view.
    [[nodiscard]] Point position(const State& state) const;
};

} // namespace bouncelab
