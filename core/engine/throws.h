#pragma once

#include "core/engine/model.h"

// A lone body can be picked up and thrown. Each throw is a record among the parameters, so the run stays a
// pure function of them.

namespace bouncelab {

namespace keys::thrown {
inline constexpr RecordsKey throws{"throws"};
inline constexpr NumberKey t{"t"};
inline constexpr std::array place{NumberKey("x"), NumberKey("y"), NumberKey("z")};
inline constexpr std::array velocity{NumberKey("vx"), NumberKey("vy"), NumberKey("vz")};
} // namespace keys::thrown

inline constexpr std::size_t mostThrows = 1000;

struct Throw {
    double t = 0;
    std::array<double, 3> place{}; ///< Sideways, up, and towards the viewer.
    std::array<double, 3> velocity{};

    /// `state` with this place and velocity. An angle and a spin stay.
    [[nodiscard]] State appliedTo(State state, const ModelInfo& info) const;
};

/// Those that have an effect, in the order of time.
std::vector<Throw> throwsOf(const Parameters& parameters);
/// With this throw as the last: later ones are dropped. Nothing if it, or their count, is past a limit.
std::optional<Parameters> withThrow(const Parameters& parameters, const Throw& thrown);
Parameters withoutThrows(Parameters parameters);

/// The body of `parameters` from `state`, with any drive where it is at time `t`. The result's time() stands
/// for `t`. Null if the body has no room there, or cannot be thrown.
std::unique_ptr<Simulation> relaunched(const Model& model, const Parameters& parameters, const State& state,
                                       double t);
/// Whether relaunched() takes at least the body's own start. It starts two runs to find out.
bool canBeThrown(const Model& model, const Parameters& parameters);

/// Energy::work just after a throw. The hand does the work, and a sheet's waves die away while the ball is
/// held.
inline double workAfterThrow(const Energy& before, const Energy& after) {
    return before.work + after.total() - (before.total() - before.waves);
}

/// For throwable().
namespace throwing {
Model extended(Model plain, bool (*applies)(const Parameters&));
std::unique_ptr<Simulation> start(const Model& plain, const Parameters& parameters);
/// The start or the throw that has the most energy, as a start. A scene that holds its motion holds the rest.
Parameters widestStart(const Model& plain, const Parameters& parameters);
} // namespace throwing

/// The described model with the parameter "throws". It needs Abilities::relaunch, or else Abilities::resume.
template <Model (*Describe)()>
Model throwable() {
    static const Model plain = Describe();
    Model model = throwing::extended(plain, [](const Parameters& p) { return plain.bodyCount(p) == 1; });
    model.start = [](const Parameters& p) { return throwing::start(plain, p); };
    model.stage = [](const Parameters& p, double duration) {
        return plain.stage(throwing::widestStart(plain, p), duration);
    };
    if (plain.abilities.startApart) {
        model.abilities.startApart = [](const Parameters& p, std::span<const std::size_t> bodies) {
            return throwsOf(p).empty() ? plain.abilities.startApart(p, bodies) : nullptr;
        };
    }
    return model;
}

} // namespace bouncelab
