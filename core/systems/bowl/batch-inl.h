// The kernel's working copy of the balls that have something to do, packed so that every lane is busy.

#include "core/systems/bowl/kernel.h"

#include <array>
#include <bit>

#if defined(BOUNCELAB_BOWL_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_BOWL_BATCH_INL_H
#undef BOUNCELAB_BOWL_BATCH_INL_H
#else
#define BOUNCELAB_BOWL_BATCH_INL_H
#endif

#include "core/math/lanes-inl.h"
#include "core/systems/bowl/flight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

constexpr double codeOf(Next next) {
    return static_cast<double>(next);
}

/// `Extra` more columns, from index Own, travel with each ball.
template <std::size_t Extra>
class Batch {
public:
    enum Column : std::size_t { X, Y, Vx, Vy, Time, Remainder, Wait, Code, Face, Own };

    explicit Batch(const Vessel<double>& vessel) : vessel_(vessel) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t origin(std::size_t i) const { return origins_[i]; }
    HWY_INLINE double* at(std::size_t column, std::size_t i) { return &columns_[column][i]; }
    HWY_INLINE Lanes load(std::size_t column, std::size_t i) { return Lanes::load(at(column, i)); }

    HWY_INLINE void add(const Ball<double>& ball, std::size_t origin) {
        origins_[size_] = static_cast<std::uint16_t>(origin);
        set(size_++, ball);
    }

    /// Fills the last vector with copies, so that its idle lanes compute with sensible numbers. Call it after
    /// the last add().
    void close() {
        for (auto& column : columns_) {
            for (std::size_t i = size_; i % Lanes::width != 0; ++i) {
                column[i] = column[0];
            }
        }
        // No impact adds energy, and the margin is far beyond what rounding can.
        for (std::size_t i = 0; i < size_; i += Lanes::width) {
            const Kinematics<Lanes> m = motion(i);
            const Lanes energy = ((m.vx * m.vx + m.vy * m.vy) * 0.5 + m.y * vessel_.gravity) * (1 + 1e-4);
            if (any(energy >= vessel_.ceiling * vessel_.gravity)) {
                top_ = Reach::Ceiling;
            } else if (any(energy >= vessel_.depth * vessel_.gravity || load(Code, i) > codeOf(Next::Bowl))) {
                top_ = std::max(top_, Reach::Walls);
            }
        }
    }

    /// The last ball takes its place.
    HWY_INLINE void remove(std::size_t i) {
        --size_;
        origins_[i] = origins_[size_];
        for (auto& column : columns_) {
            column[i] = column[size_];
        }
    }

    HWY_INLINE Ball<double> get(std::size_t i) {
        return {{*at(X, i), *at(Y, i), *at(Vx, i), *at(Vy, i)},
                {*at(Time, i), *at(Remainder, i)},
                *at(Wait, i),
                static_cast<Next>(static_cast<int>(*at(Code, i))),
                static_cast<std::int8_t>(*at(Face, i))};
    }

    /// Takes every ball through its next event, which must be routine. `observe(i, arrival, contact, wait)`
    /// sees each vector before it rebounds. Afterwards `leave(i)` is called for each ball that has nothing
    /// routine to do by time `t`, and it is removed.
    template <class Observer, class Leaver>
    HWY_INLINE void sweep(double t, const Observer& observe, const Leaver& leave) {
        const std::size_t count = size_;
        if (top_ == Reach::Bowl) {
            advance<Reach::Bowl>(t, observe);
        } else if (top_ == Reach::Walls) {
            advance<Reach::Walls>(t, observe);
        } else {
            advance<Reach::Ceiling>(t, observe);
        }
        // From the back, so that a ball that moves into a gap has been seen already.
        for (std::size_t vector = (count + Lanes::width - 1) / Lanes::width; vector-- > 0;) {
            for (unsigned bits = unsure_[vector] | idle_[vector]; bits != 0;) {
                const auto lane = static_cast<std::size_t>(std::bit_width(bits)) - 1;
                bits ^= 1U << lane;
                const std::size_t i = vector * Lanes::width + lane;
                if (i < count && (((unsure_[vector] >> lane) & 1U) == 0 || !replan(i, t))) {
                    leave(i);
                    remove(i);
                }
            }
        }
    }

private:
    HWY_INLINE void set(std::size_t i, const Ball<double>& ball) {
        *at(X, i) = ball.motion.x;
        *at(Y, i) = ball.motion.y;
        *at(Vx, i) = ball.motion.vx;
        *at(Vy, i) = ball.motion.vy;
        *at(Time, i) = ball.since.time;
        *at(Remainder, i) = ball.since.remainder;
        *at(Wait, i) = ball.wait;
        *at(Code, i) = codeOf(ball.next);
        *at(Face, i) = ball.face;
    }

    HWY_INLINE Kinematics<Lanes> motion(std::size_t i) {
        return {load(X, i), load(Y, i), load(Vx, i), load(Vy, i)};
    }
    HWY_INLINE Flags headsForBowl(std::size_t i) { return load(Code, i).equals(codeOf(Next::Bowl)); }

    HWY_INLINE Contact<Lanes> contact(std::size_t i) {
        const Lanes code = load(Code, i);
        return {headsForBowl(i), code.equals(codeOf(Next::Wall)), code.equals(codeOf(Next::Ceiling)),
                load(Face, i)};
    }

    template <Reach Top, class Observer>
    HWY_INLINE void advance(double t, const Observer& observe) {
        if (vessel_.round && vessel_.k == 1) {
            runStages<Top, true>(t, observe);
        } else {
            runStages<Top, false>(t, observe);
        }
    }

    template <Reach Top, bool IsCircle, class Observer>
    HWY_NOINLINE void runStages(double t, const Observer& observe) {
        // What is set here the compiler knows, and it drops the code of the other shapes.
        Vessel<double> vessel = vessel_;
        if constexpr (IsCircle) {
            vessel.shape = Shape::Circle;
            vessel.round = true;
            vessel.k = 1;
        }
        // One short loop for each stage keeps its values in registers, and lets the processor overlap
        // vectors.
        const std::size_t count = size_;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            bounce<Top>(vessel, i, observe);
        }
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            lookAhead<Top>(vessel, i);
        }
        for (int step = 0; vessel.round && step < blindSteps; ++step) {
            for (std::size_t i = 0; i < count; i += Lanes::width) {
                improvedOnEllipse(vessel, motion(i), headsForBowl(i), load(Wait, i)).store(at(Wait, i));
            }
        }
        if (vessel.round) {
            converge(vessel);
        }
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            idle_[i / Lanes::width] = (load(Time, i) + (load(Remainder, i) + load(Wait, i)) > t).bits();
        }
    }

    /// convergeOnEllipse() for all. Whatever waits for a division has a loop of its own, or it would fill the
    /// processor's queue.
    HWY_INLINE void converge(const Vessel<double>& vessel) {
        const std::size_t count = size_;
        alignas(64) std::array<std::array<double, blockCapacity + 8>, 3> steps;
        std::array<unsigned, blockCapacity / Lanes::width> rightRoots;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            JudgedStep<Lanes> step = judgedStep(vessel, motion(i), load(Wait, i));
            step.back.store(&steps[0][i]);
            step.bending.store(&steps[1][i]);
            step.allowed.store(&steps[2][i]);
            rightRoots[i / Lanes::width] = step.isRightRoot.bits();
        }
        // The few vectors that need more steps are listed, since a branch for them would be mispredicted.
        std::array<std::array<unsigned, 2>, blockCapacity / Lanes::width + 1> slow;
        std::size_t slowCount = 0;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            JudgedStep<Lanes> step{
                Lanes::load(&steps[0][i]), Lanes::load(&steps[1][i]), Lanes::load(&steps[2][i]), {}};
            const Flags wanted = headsForBowl(i);
            const Lanes wait = load(Wait, i) - zeroUnless(wanted, step.back);
            wait.store(at(Wait, i));
            const Lanes left = step.left();
            unsure_[i / Lanes::width] &=
                ~(rightRoots[i / Lanes::width] & (left <= step.allowed && wait > 0.0).bits());
            const unsigned unsettled = (wanted && left > step.allowed).bits();
            slow[slowCount] = {static_cast<unsigned>(i), unsettled};
            slowCount += static_cast<std::size_t>(unsettled != 0);
        }
        for (const auto [i, unsettled] : std::span(slow).first(slowCount)) {
            Lanes wait = load(Wait, i);
            unsure_[i / Lanes::width] &=
                ~convergeOnEllipse(vessel, motion(i), Flags::of(unsettled), wait, 1).bits();
            wait.store(at(Wait, i));
        }
    }

    template <Reach Top, class Observer>
    HWY_INLINE void bounce(const Vessel<double>& vessel, std::size_t i, const Observer& observe) {
        const Lanes wait = load(Wait, i);
        // Were these three const, g++ would also store them on the stack.
        SplitTime<Lanes> since = later<Lanes>({load(Time, i), load(Remainder, i)}, wait);
        since.time.store(at(Time, i));
        since.remainder.store(at(Remainder, i));

        Kinematics<Lanes> arrival = flown(vessel, motion(i), wait);
        observe(i, arrival, contact(i), wait);
        Kinematics<Lanes> m = rebounded<Top>(vessel, arrival, contact(i));
        m.x.store(at(X, i));
        m.y.store(at(Y, i));
        m.vx.store(at(Vx, i));
        m.vy.store(at(Vy, i));
    }

    template <Reach Top>
    HWY_INLINE void lookAhead(const Vessel<double>& vessel, std::size_t i) {
        load(Code, i).store(&lastCodes_[i]);
        const Forecast<Lanes> ahead = roughForecast<Top>(vessel, motion(i), contact(i));
        static_assert(codeOf(Next::Bowl) == 1 && codeOf(Next::Wall) == 2 && codeOf(Next::Ceiling) == 3);
        Lanes code(1.0);
        if constexpr (Top >= Reach::Walls) {
            code = code + zeroUnless(ahead.contact.wall, Lanes(1.0));
        }
        if constexpr (Top == Reach::Ceiling) {
            code = code + zeroUnless(ahead.contact.ceiling, Lanes(2.0));
        }
        code.store(at(Code, i));
        ahead.wait.store(at(Wait, i));
        if (vessel.shape == Shape::Wedge) {
            load(Face, i).store(&lastFaces_[i]);
            ahead.contact.face.store(at(Face, i));
        }
        unsure_[i / Lanes::width] = (!ahead.sure).bits();
    }

    /// Returns whether the ball stays in the batch.
    bool replan(std::size_t i, double t) {
        *at(Code, i) = lastCodes_[i];
        *at(Face, i) = vessel_.shape == Shape::Wedge ? lastFaces_[i] : *at(Face, i);
        Ball<double> ball = get(i);
        planClosely(vessel_, ball);
        set(i, ball);
        top_ = std::max(top_, ball.next == Next::Wall ? Reach::Walls : Reach::Bowl);
        return isRoutine(ball.next) && ball.due() <= t;
    }

    const Vessel<double>& vessel_;
    std::size_t size_ = 0;
    Reach top_ = Reach::Bowl;
    // Left uninitialised, as clearing it would cost more than a few bounces. The odd length spreads the
    // columns over the cache's sets.
    alignas(64) std::array<std::array<double, blockCapacity + 8>, Own + Extra> columns_;
    std::array<double, blockCapacity> lastCodes_;
    std::array<double, blockCapacity> lastFaces_;
    std::array<unsigned, blockCapacity / Lanes::width> unsure_; ///< A bit for each lane.
    std::array<unsigned, blockCapacity / Lanes::width> idle_;   ///< Likewise.
    std::array<std::uint16_t, blockCapacity> origins_;
};

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
