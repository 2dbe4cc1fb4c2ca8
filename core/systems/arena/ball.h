#pragma once

#include "core/systems/arena/coulomb.h"
#include "core/systems/arena/event_kind.h"
#include "core/systems/arena/flight.h"
#include "core/systems/arena/slide.h"
#include "core/systems/arena/starts.h"

namespace bouncelab::arena {

enum class Mode : std::uint8_t { Waiting, Flying, Sliding, Resting, Escaped, Exited, Stuck };

/// Why a ball's motion has no answer.
enum class Jam : std::uint8_t { Overlap, Squeezed, Locked, Gap, Endless };

/// Anticlockwise.
struct Turn {
    double spin = 0;
    double angle = 0; ///< Since the start.
};

/// A ball at its own last step, with its next. All later motion follows from this alone.
struct Ball {
    enum class Next : std::uint8_t { Meet, Settle, SettleInPlace, Escape };

    Point position;
    Point velocity;
    Turn turn;
    Instant since;
    double due = 0;
    Hit hit;
    double work = 0; ///< Done on each kilogram by shaking pieces.
    std::shared_ptr<const Slide> slide;
    const Element* last = nullptr; ///< What it last bounced on.
    std::uint32_t carrier = 0;     ///< The piece, in lasting contact.
    std::uint32_t strikes = 0;     ///< Steps in a row that have got it nowhere.
    std::uint8_t turns =
        0; ///< In wedges, since it last went any way. A gap that narrows to both sides makes them endless.
    Mode mode = Mode::Waiting;
    Next next = Next::Meet;
    Jam jam = Jam::Overlap;
    bool hasMargin = false; ///< Its flight was planned with one.
    bool isRolling = false; ///< It is Sliding, and friction keeps it from slipping.

    [[nodiscard]] bool isInPlay() const {
        return mode == Mode::Flying || mode == Mode::Sliding || mode == Mode::Resting;
    }

    /// Whether it is between two steps at one instant.
    [[nodiscard]] bool isSettling() const { return next == Next::Settle || next == Next::SettleInPlace; }

    /// `elapsed` is at most hit.t.
    [[nodiscard]] Motion motionAfter(double elapsed, double gravity) const {
        if (mode == Mode::Flying || mode == Mode::Escaped) {
            return Flight{position, velocity, gravity}.at(elapsed);
        }
        return slide && elapsed > 0 ? slide->at(elapsed)
                                    : Motion{position, velocity, slide ? slide->at(0).acceleration : Point()};
    }
    [[nodiscard]] Turn turnAfter(double elapsed) const {
        if (slide && slide->rubbing) {
            const double s = elapsed / slide->unit;
            return {s > 0 ? valueAt(slide->rubbing->spin, s) : turn.spin,
                    turn.angle + integralTo(slide->rubbing->spin, s) * slide->unit};
        }
        const bool isFrozen = mode == Mode::Exited || mode == Mode::Stuck;
        return {turn.spin, isFrozen ? turn.angle : turn.angle + turn.spin * elapsed};
    }
    [[nodiscard]] double elapsedAt(double t) const { return std::min(timeBetween(since, t), hit.t); }

    void await(const Hit& end, Next then = Next::Meet) {
        hit = end;
        next = then;
        due = std::max(due, since.time + (since.remainder + end.t));
    }
};

/// What one step of a ball did.
struct Step {
    std::optional<EventKind> kind; ///< Nothing for a step that is no event.
    std::uint32_t piece = 0;
    Motion arrival;
    double arrivalSpin = 0;
    double arrivalWork = 0;
    Hit face; ///< Of a bounce.
};

/// Moves one ball, of a given radius and inertia, from step to step.
class Mover {
public:
    Mover(const World& world, const Body& traits, bool withNeighbourhoods = false)
        : world_(world), radius_(traits.radius), inertia_(traits.inertia),
          friction_(isRough(world, traits.radius) ? world.roughness.friction : 0),
          withNeighbourhoods_(withNeighbourhoods), field_(PegField::of(world, traits.radius)) {}

    /// Takes the ball to the time at which it is due, and plans its next step. If it `isElastic`, any impact
    /// has restitution 1.
    Step step(Ball& ball, bool isElastic = false) const;
    /// The same, for a ball that feels no friction.
    [[nodiscard]] Mover smooth() const {
        Mover copy = *this;
        copy.friction_ = 0;
        return copy;
    }
    /// Cuts the ball's path short at `now`, so that its velocity and spin can be changed.
    void interrupt(Ball& ball, Instant now) const;
    /// Plans the next step of a ball that was interrupted, or is in flight and new to this mover.
    void resume(Ball& ball) const;
    /// Plans the flight of a ball that has just bounced. If that was on the face itself and the flight ends
    /// within the skin, the ball goes back by `retreat` to where it entered the skin, where its side is sure.
    void flyOffSurface(Ball& ball, Point retreat, Point wallVelocity) const;

private:
    void fly(Ball& ball, double margin = 0) const;
    void arrive(Ball& ball, Step& step) const;
    void moveOn(Ball& ball, double wait, Step& step) const;
    void release(Ball& ball, Step& step) const;
    /// False if the approach is too slow to tell from a graze or from lasting contact.
    [[nodiscard]] bool isFirm(const Hit& hit, Point relative) const;
    void bounce(Ball& ball, const Hit& face, Point wallVelocity, bool isElastic, Step& step) const;
    /// Changes the spin, and returns the impulse along the face. `arrival` is relative to that.
    Point rub(Ball& ball, const Hit& face, Point arrival, double restitution) const;
    void settle(Ball& ball, bool isElastic, Step& step) const;
    void strike(Ball& ball, std::span<const Contact> contacts, const Contact& struck, bool isElastic,
                Step& step) const;
    /// Sets the ball on its support, and returns the margin of its next path. Nothing if it cannot go on yet.
    std::optional<double> seat(Ball& ball, std::span<const Contact> contacts, const Support& support) const;
    void goOn(Ball& ball, std::span<const Contact> contacts, const Support& support, double margin,
              Step& step) const;
    [[nodiscard]] Tread treadOf(const Ball& ball) const;
    /// Null if the face lets go within rounding of where the ball is.
    [[nodiscard]] std::shared_ptr<const Slide> slideFor(const Ball& ball, const Support& support) const;
    /// Takes a firm hit back to the face itself. From a depth of `margin`, each bounce would gain that much
    /// height.
    [[nodiscard]] Hit atTrueDepth(const Ball& ball, Hit hit, double margin) const;
    void carry(Ball& ball, const Support& support, double margin) const;

    const World& world_;
    double radius_;
    double inertia_;
    double friction_;
    bool withNeighbourhoods_;
    std::optional<PegField> field_;
};

/// The work on each kilogram, up to `elapsed` along the ball's present path.
double workUpTo(const Ball& ball, double elapsed, double gravity);

} // namespace bouncelab::arena
