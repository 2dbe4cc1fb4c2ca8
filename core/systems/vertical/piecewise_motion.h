#pragma once

// Motion along a vertical line, as a chain of smooth pieces. Floor, trampoline and spring are all of this
// kind.

#include "core/engine/chaos.h"
#include "core/engine/simulation.h"

#include <limits>
#include <memory>
#include <optional>

namespace bouncelab {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// A linear map of a deviation in (height, velocity), times e^logScale. `hv` is ∂height/∂velocity.
struct Jacobian {
    double hh = 1;
    double hv = 0;
    double vh = 0;
    double vv = 1;
    double logScale = 0;
};

/// `second` applied after `first`.
Jacobian operator*(const Jacobian& second, const Jacobian& first);

/// The present piece of a motion. Pieces end where the physics says, never where a sample is wanted.
class PiecewiseMotion {
public:
    virtual ~PiecewiseMotion() = default;

    /// When the piece ends; may be `never`.
    [[nodiscard]] virtual double end() const = 0;
    /// The state at a time within the piece.
    [[nodiscard]] virtual Sample at(double t) const = 0;
    /// Moves on to the next piece in bounded work, and returns the event between the two, if any. Sets
    /// `across`, if given, to the map from the start of one piece to the next. Changes nothing if it throws.
    virtual std::optional<Event> next(Jacobian* across) = 0;
    /// The map from the start of the piece to `t`. Only physical models have one.
    [[nodiscard]] virtual Jacobian flow(double /*t*/) const { return {}; }
    /// Whether the body lies on something throughout the piece, which erases every deviation.
    [[nodiscard]] virtual bool isCarried() const { return false; }
    [[nodiscard]] virtual std::unique_ptr<PiecewiseMotion> clone() const = 0;

protected:
    PiecewiseMotion() = default;
    PiecewiseMotion(const PiecewiseMotion&) = default;
    PiecewiseMotion& operator=(const PiecewiseMotion&) = default;
};

std::unique_ptr<Simulation> simulate(std::unique_ptr<PiecewiseMotion> motion);
/// Null unless simulate() made it.
PiecewiseMotion* motionOf(Simulation& simulation);
std::unique_ptr<TangentFlow> followDeviation(std::unique_ptr<PiecewiseMotion> motion, const State& deviation);

} // namespace bouncelab
