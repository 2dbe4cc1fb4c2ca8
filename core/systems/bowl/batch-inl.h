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

    /// Fills the last vector with copies, so that its idle lanes compute with sensible numbers.
    void pad() {
        for (auto& column : columns_) {
            for (std::size_t i = size_; i % Lanes::width != 0; ++i) {
                column[i] = column[0];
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
        // One short loop for each stage keeps its values in registers, and lets the processor overlap
        // vectors.
        const std::size_t count = size_;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            bounce(i, observe);
        }
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            lookAhead(i);
        }
        for (int step = 0; vessel_.round && step < blindSteps; ++step) {
            for (std::size_t i = 0; i < count; i += Lanes::width) {
                improvedOnEllipse(vessel_, motion(i), headsForBowl(i), load(Wait, i)).store(at(Wait, i));
            }
        }
        std::array<unsigned, blockCapacity / Lanes::width> idle;
        const std::size_t vectors = (count + Lanes::width - 1) / Lanes::width;
        for (std::size_t vector = 0; vector < vectors; ++vector) {
            const std::size_t i = vector * Lanes::width;
            Lanes wait = load(Wait, i);
            if (vessel_.round) {
                unsure_[vector] &= ~convergeOnEllipse(vessel_, motion(i), headsForBowl(i), wait).bits();
                wait.store(at(Wait, i));
            }
            idle[vector] = (load(Time, i) + (load(Remainder, i) + wait) > t).bits();
        }
        // From the back, so that a ball that moves into a gap has been seen already.
        for (std::size_t vector = vectors; vector-- > 0;) {
            for (unsigned bits = unsure_[vector] | idle[vector]; bits != 0;) {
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

    template <class Observer>
    HWY_INLINE void bounce(std::size_t i, const Observer& observe) {
        const Lanes wait = load(Wait, i);
        const SplitTime<Lanes> since = later<Lanes>({load(Time, i), load(Remainder, i)}, wait);
        since.time.store(at(Time, i));
        since.remainder.store(at(Remainder, i));

        const Kinematics<Lanes> arrival = flown(vessel_, motion(i), wait);
        observe(i, arrival, contact(i), wait);
        const Kinematics<Lanes> m = rebounded(vessel_, arrival, contact(i));
        m.x.store(at(X, i));
        m.y.store(at(Y, i));
        m.vx.store(at(Vx, i));
        m.vy.store(at(Vy, i));
    }

    HWY_INLINE void lookAhead(std::size_t i) {
        load(Code, i).store(&lastCodes_[i]);
        load(Face, i).store(&lastFaces_[i]);
        const Forecast<Lanes> ahead = roughForecast(vessel_, motion(i), contact(i));
        static_assert(codeOf(Next::Bowl) == 1 && codeOf(Next::Wall) == 2 && codeOf(Next::Ceiling) == 3);
        (zeroIf(ahead.contact.bowl, Lanes(1.0)) + zeroUnless(ahead.contact.ceiling, Lanes(1.0)) + 1.0)
            .store(at(Code, i));
        ahead.wait.store(at(Wait, i));
        ahead.contact.face.store(at(Face, i));
        unsure_[i / Lanes::width] = (!ahead.sure).bits();
    }

    /// Returns whether the ball stays in the batch.
    bool replan(std::size_t i, double t) {
        *at(Code, i) = lastCodes_[i];
        *at(Face, i) = lastFaces_[i];
        Ball<double> ball = get(i);
        planClosely(vessel_, ball);
        set(i, ball);
        return isRoutine(ball.next) && ball.due() <= t;
    }

    const Vessel<double> vessel_; ///< A copy, which no store into the columns can be thought to change.
    std::size_t size_ = 0;
    // Left uninitialised, as clearing it would cost more than a few bounces. The odd length spreads the
    // columns over the cache's sets.
    alignas(64) std::array<std::array<double, blockCapacity + 8>, Own + Extra> columns_;
    std::array<double, blockCapacity> lastCodes_;
    std::array<double, blockCapacity> lastFaces_;
    std::array<unsigned, blockCapacity / Lanes::width> unsure_; ///< A bit for each lane.
    std::array<std::uint16_t, blockCapacity> origins_;
};

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
