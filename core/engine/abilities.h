#pragma once

#include "core/engine/chaos.h"
#include "core/engine/parameters.h"
#include "core/engine/simulation.h"

#include <concepts>

namespace bouncelab {

class OrbitFinder;

/// A doubt about valid parameters, with a change that removes it.
struct Advice {
    std::string key;
    std::string message; ///< A whole sentence.
    std::string remedyLabel;
    std::optional<Parameters> remedy;
};

/// What kinetic theory tells of bodies that hit each other, before they have run.
struct GasTheory {
    /// A rough time between two impacts of one body, in seconds. Positive, and at most Model::timeScale.
    double collisionTime = 1;
    /// Whether Totals::kineticPressure is that of an ideal gas, which the bodies can be compared with.
    bool hasIdealPressure = false;
    bool keepsKineticPressure = false; ///< It is the same at all times.
    /// The pressure over that of an ideal gas (Henderson).
    std::optional<double> pressureFactor;
    /// The temperature falls as T₀/(1 + cooling·√T₀·t)² while the gas stays even (Haff).
    std::optional<double> cooling;
};

/// What a sweep can measure of a motion.
enum class Response { Period, Amplitude, PhaseLag, ReboundHeight, TimeToRest };

/// A motion that never stops counts as at rest once its speed stays under this share of its greatest.
inline constexpr double restingShare = 0.01;

/// What theory says of a Response.
struct Prediction {
    Phrase name;                ///< For a legend. It says so if the theory is only approximate.
    std::vector<double> values; ///< In rising order. Several where motions coexist, and none if it is silent.
};

/// Pieces whose force is charted as one: all that have a name, or one that has none.
struct WallGroup {
    std::string key; ///< That name, or the piece's number, after a # if that is another's name.
    bool isNamed = false;
    std::vector<std::size_t> pieces;
};

/// Turns one body's events into the rows of the bounce table.
class BounceLog {
public:
    virtual ~BounceLog() = default;

    /// Whether it wants the events of every body, and not only those of the followed one.
    [[nodiscard]] virtual bool isOfAllBodies() const { return false; }
    /// The first is the time.
    [[nodiscard]] virtual std::vector<Quantity> columns() const = 0;
    /// The row that this event completes, if any. NaN is an empty cell.
    virtual std::optional<std::vector<double>> add(const Event& event) = 0;
};

/// A function of a system's parameters that the system may lack. It then gives null, nothing or 0, as it does
/// for parameters to which it does not apply.
template <class Result, class... More>
class Ability {
public:
    using Function = Result (*)(const Parameters&, More...);

    Ability() = default;
    template <std::convertible_to<Function> Given>
    Ability(Given function) : function_(function) {}

    explicit operator bool() const { return function_ != nullptr; }
    Result operator()(const Parameters& parameters, More... more) const {
        return function_ != nullptr ? function_(parameters, more...) : Result();
    }

private:
    Function function_ = nullptr;
};

/// What a system may offer beyond running and being drawn. Each lights up the tools that need it.
struct Abilities {
    /// The bounce table, and stepping from impact to impact.
    Ability<std::unique_ptr<BounceLog>> bounceLog;
    Ability<std::vector<Advice>> advise;
    /// The other of two typical starts; see ModelInfo::switchLabel.
    Ability<std::optional<Parameters>> switchStart;
    /// Given the values before a choice or a flag and after it, the latter with other values changed to suit.
    Ability<std::optional<Parameters>, const Parameters&> suitChoice;

    /// The same experiment with walls that the user can edit: parameters of the system that has pieces.
    /// Throws InputError if this experiment has no such form.
    Ability<std::optional<Parameters>> asDrawing;

    /// Where ModelInfo::ensembleKey does not always tell.
    Ability<std::size_t> bodyCount;
    /// Where setting that key to 1 does not do it: parameters whose only body is the middle one.
    Ability<std::optional<Parameters>> middleAlone;
    /// Where bodies ignore each other: only the listed ones, as Model::startBodies() promises.
    Ability<std::unique_ptr<Simulation>, std::span<const std::size_t>> startApart;

    /// Whether bodies act on each other, so that following one costs as much as running all.
    Ability<bool> interacts;
    /// Where they do: the whole world, with one body's start shifted by this many metres. Null if none has
    /// room to move.
    Ability<std::unique_ptr<Simulation>, double> startTwin;
    Ability<GasTheory> gasTheory;          ///< Likewise where they do.
    Ability<std::vector<WallGroup>> walls; ///< In the order of their first pieces.
    /// Whether Energy::rotational can be above 0.
    Ability<bool> spins;
    /// The same run, with every velocity and spin reversed at this time. Reversals after it are dropped.
    Ability<std::optional<Parameters>, double> reversedAt;

    /// One body from exactly the same start, in higher precision, for the trust horizon.
    Ability<std::unique_ptr<Simulation>, std::size_t> startFiner;

    /// One body with a deviation from its start, for Lyapunov exponents.
    Ability<std::unique_ptr<TangentFlow>, std::size_t, const State&> tangentFlow;
    Ability<std::unique_ptr<Section>> section;
    /// If the system has a section at times but not now: why, and what to change, in whole sentences.
    Ability<std::string> whyNoSection;
    Ability<std::unique_ptr<DropMap>> dropMap;
    Ability<std::shared_ptr<const OrbitFinder>> orbitFinder;
    /// In seconds.
    Ability<double> drivePeriod;
    /// A valid scenario that starts from a state, which was taken at a multiple of the drive's period.
    Ability<std::optional<Parameters>, const State&> resume;
    /// As relaunched() promises, where `resume` will not do.
    Ability<std::unique_ptr<Simulation>, const State&, double> relaunch;
    /// By how much each body's gravitational energy rises in a metre. The last holds for all further bodies.
    Ability<std::vector<double>> weights;
    /// For a column of the state.
    Ability<Prediction, Response, std::size_t> predict;

    /// Whether lone bodies gain by sharing vectors, when their parameters range from these to those.
    Ability<bool, const Parameters&> sharesVectors;
    /// Takes separate runs of one body towards their goals, by at most so many steps each, and lets them
    /// share vectors. Each must then be advanced to its goal. No result changes, and how far a run gets does
    /// not depend on the others. Events on the way are not listed, but no body leaves. Returns whether any
    /// run took all its steps.
    bool (*stepTogether)(std::span<const Goal>, std::size_t steps) = nullptr;
    /// The same, but only through steps that vectors can take.
    void (*deviateTogether)(std::span<const FlowGoal>, std::size_t steps) = nullptr;
};

} // namespace bouncelab
