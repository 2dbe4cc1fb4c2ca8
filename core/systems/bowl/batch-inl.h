// The kernel's working copy of the balls that have something to do, packed so that every lane is busy.

#include "core/systems/bowl/kernel.h"

#include <array>
#include <bit>
#include <utility>

#if defined(BOUNCELAB_BOWL_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_BOWL_BATCH_INL_H
#undef BOUNCELAB_BOWL_BATCH_INL_H
#else
#define BOUNCELAB_BOWL_BATCH_INL_H
#endif

#include "core/math/lanes-inl.h"
#include "core/systems/bowl/guess-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

/// Passes only steps that convergeOnEllipse() would find settled and steep. It is cheaper, since it puts
/// the greatest values that an energy allows in place of each ball's own.
class QuickTest {
public:
    QuickTest() = default;
    QuickTest(const Vessel<double>& vessel, double energy) {
        const double speed = std::sqrt(2 * energy * std::max(vessel.k, 1.0));
        const double weight = vessel.gravity * vessel.depth;
        const double curvature = speed * speed + weight;
        strictness_ = 1.01 * (curvature * curvature + speed * speed * weight) / vessel.tolerance;
        steep_ = 1.01 * std::sqrt(curvature * vessel.shallowGap);
    }

    [[nodiscard]] HWY_INLINE Flags passes(const Lanes& back, const Lanes& slope) const {
        return back * back * (magnitude(back) * strictness_) < slope - steep_;
    }

private:
    double strictness_ = never;
    double steep_ = never;
};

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
        double most = 0;
        for (std::size_t i = 0; i < size_; i += Lanes::width) {
            const Kinematics<Lanes> m = motion(i);
            std::array<double, Lanes::width> energies{};
            ((m.vx * m.vx + m.vy * m.vy) * 0.5 + m.y * vessel_.gravity).store(energies.data());
            most = std::max(most, std::ranges::max(energies));
            isMixed_ = isMixed_ || any(!load(Code, i).equals(codeOf(Next::Bowl)));
        }
        most *= 1 + 1e-4; // No impact adds energy, and the margin is far beyond what rounding can.
        top_ = most >= vessel_.ceiling * vessel_.gravity ? Reach::Ceiling
               : most >= vessel_.depth * vessel_.gravity ? Reach::Walls
                                                         : Reach::Bowl;
        quickTest_ = QuickTest(vessel_, most);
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
        const Reach top = std::exchange(isMixed_, false) ? std::max(top_, Reach::Walls) : top_;
        if (top == Reach::Bowl) {
            advance<Reach::Bowl>(t, observe);
        } else if (top == Reach::Walls) {
            advance<Reach::Walls>(t, observe);
        } else {
            advance<Reach::Ceiling>(t, observe);
        }
        // From the back, so that a ball that moves into a gap has been seen already.
        for (std::size_t n = exceptionCount_; n-- > 0;) {
            const auto [first, unsure, idle] = exceptions_[n];
            for (unsigned bits = unsure | idle; bits != 0;) {
                const auto lane = static_cast<std::size_t>(std::bit_width(bits)) - 1;
                bits ^= 1U << lane;
                const std::size_t i = first + lane;
                if (i < count && (((unsure >> lane) & 1U) == 0 || !replan(i, t, top))) {
                    leave(i);
                    remove(i);
                }
            }
        }
    }

private:
    using Singles = LanesOf<float>;

    /// A vector that needs more than the routine, with a bit for each lane. They are listed, since a branch
    /// for them would be mispredicted.
    struct Exception {
        unsigned first;
        unsigned unsure;
        unsigned idle;
    };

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
    HWY_INLINE Kinematics<Singles> singleMotion(std::size_t i) {
        return {Singles::load(&singles_[X][i]), Singles::load(&singles_[Y][i]),
                Singles::load(&singles_[Vx][i]), Singles::load(&singles_[Vy][i])};
    }

    /// Within Reach::Bowl every ball has the same code, which is then neither read nor written.
    template <Reach Top>
    HWY_INLINE Contact<Lanes> contact(std::size_t i) {
        const Lanes code = load(Code, i);
        return {Top == Reach::Bowl ? Flags::firstOf(Lanes::width) : code.equals(codeOf(Next::Bowl)),
                code.equals(codeOf(Next::Wall)), code.equals(codeOf(Next::Ceiling)), load(Face, i)};
    }

    HWY_INLINE unsigned idleAt(std::size_t i, const Lanes& wait, double t) {
        return (load(Time, i) + (load(Remainder, i) + wait) > t).bits();
    }

    /// Returns how many are listed now.
    HWY_INLINE std::size_t list(std::size_t listed, std::size_t i, unsigned unsure, unsigned idle) {
        exceptions_[listed] = {static_cast<unsigned>(i), unsure, idle};
        return listed + static_cast<std::size_t>((unsure | idle) != 0);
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
        // Idle lanes would otherwise be scaled down to slow, subnormal numbers.
        for (auto& column : singles_) {
            Singles(1.0F).store(&column[count]);
        }
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            bounce<Top>(vessel, i, observe);
        }
        std::size_t listed = 0;
        for (std::size_t i = 0; i < count && (Top > Reach::Bowl || !vessel.round); i += Lanes::width) {
            const Flags sure = lookAhead<Top>(vessel, i);
            if (!vessel.round) {
                listed = list(listed, i, (!sure).bits(), idleAt(i, load(Wait, i), t));
            }
        }
        if (vessel.round) {
            guess(vessel.guessing);
            listed = converge<Top>(vessel, t);
        }
        exceptionCount_ = listed;
    }

    /// guessedWait() for all.
    HWY_INLINE void guess(const GuessUnits<float>& units) {
        const std::size_t count = size_;
        for (std::size_t i = 0; i < count; i += Singles::width) {
            Kinematics<Singles> m = inUnits(units, singleMotion(i));
            m.x.store(&singles_[X][i]);
            m.y.store(&singles_[Y][i]);
            m.vx.store(&singles_[Vx][i]);
            m.vy.store(&singles_[Vy][i]);
            firstGuess(units, m).store(&guesses_[i]);
        }
        for (int step = 1; step <= guessingSteps; ++step) {
            const float scale = step == guessingSteps ? units.time : 1;
            for (std::size_t i = 0; i < count; i += Singles::width) {
                (betterGuess(units, singleMotion(i), Singles::load(&guesses_[i])) * scale)
                    .store(&guesses_[i]);
            }
        }
    }

    /// convergeOnEllipse() for all. Returns how many exceptions there are.
    template <Reach Top>
    HWY_INLINE std::size_t converge(const Vessel<double>& vessel, double t) {
        const std::size_t count = size_;
        const QuickTest quickTest = quickTest_;
        // A step that passes moves a ball by less than the cube root of rounding, times the depth.
        const double clearOfRim = vessel.depth * (1 - 1e-5);
        // What waits for the division has a loop of its own, or it would fill the processor's queue.
        alignas(64) std::array<double, blockCapacity + 8> backs;
        alignas(64) std::array<double, blockCapacity + 8> slopes;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            const HalleyStep<Lanes> step(vessel, motion(i), loadFloats(&guesses_[i]));
            step.back.store(&backs[i]);
            (Top == Reach::Bowl ? step.slope : zeroUnless(step.at.y < clearOfRim, step.slope))
                .store(&slopes[i]);
        }
        std::size_t listed = 0;
        for (std::size_t i = 0; i < count; i += Lanes::width) {
            const Lanes back = Lanes::load(&backs[i]);
            Lanes wait = loadFloats(&guesses_[i]) - back;
            Flags found = quickTest.passes(back, Lanes::load(&slopes[i])) && wait > 0.0;
            if constexpr (Top > Reach::Bowl) {
                const Flags wanted = contact<Top>(i).bowl;
                wait = select(wanted, wait, load(Wait, i));
                found = found || !wanted;
            }
            wait.store(at(Wait, i));
            listed = list(listed, i, found.bits() ^ ((1U << Lanes::width) - 1), idleAt(i, wait, t));
        }
        for (auto& [i, unsure, idle] : std::span(exceptions_).first(listed)) {
            if (unsure != 0) {
                Lanes wait = select(Flags::of(unsure), loadFloats(&guesses_[i]), load(Wait, i));
                unsure &= ~convergeOnEllipse(vessel, motion(i), Flags::of(unsure), wait).bits();
                wait.store(at(Wait, i));
                idle = idleAt(i, wait, t);
            }
        }
        return listed;
    }

    template <Reach Top, class Observer>
    HWY_INLINE void bounce(const Vessel<double>& vessel, std::size_t i, const Observer& observe) {
        const Lanes wait = load(Wait, i);
        // Were these three const, g++ would also store them on the stack.
        SplitTime<Lanes> since = later<Lanes>({load(Time, i), load(Remainder, i)}, wait);
        since.time.store(at(Time, i));
        since.remainder.store(at(Remainder, i));

        Kinematics<Lanes> arrival = flown(vessel, motion(i), wait);
        observe(i, arrival, contact<Top>(i), wait);
        Kinematics<Lanes> m = rebounded<Top>(vessel, arrival, contact<Top>(i));
        m.x.store(at(X, i));
        m.y.store(at(Y, i));
        m.vx.store(at(Vx, i));
        m.vy.store(at(Vy, i));
        if (vessel.round) {
            storeAsFloats(m.x, &singles_[X][i]);
            storeAsFloats(m.y, &singles_[Y][i]);
            storeAsFloats(m.vx, &singles_[Vx][i]);
            storeAsFloats(m.vy, &singles_[Vy][i]);
        }
    }

    /// Returns Forecast::sure.
    template <Reach Top>
    HWY_INLINE Flags lookAhead(const Vessel<double>& vessel, std::size_t i) {
        const Forecast<Lanes> ahead = roughForecast<Top>(vessel, motion(i), contact<Top>(i));
        if constexpr (Top > Reach::Bowl) {
            static_assert(codeOf(Next::Bowl) == 1 && codeOf(Next::Wall) == 2 && codeOf(Next::Ceiling) == 3);
            Lanes code = Lanes(1.0) + zeroUnless(ahead.contact.wall, Lanes(1.0));
            if constexpr (Top == Reach::Ceiling) {
                code += zeroUnless(ahead.contact.ceiling, Lanes(2.0));
            }
            load(Code, i).store(&lastCodes_[i]);
            code.store(at(Code, i));
        }
        ahead.wait.store(at(Wait, i));
        if (vessel.shape == Shape::Wedge) {
            load(Face, i).store(&lastFaces_[i]);
            ahead.contact.face.store(at(Face, i));
        }
        return ahead.sure;
    }

    /// After a sweep within `top`. Returns whether the ball stays in the batch.
    bool replan(std::size_t i, double t, Reach top) {
        *at(Code, i) = top > Reach::Bowl ? lastCodes_[i] : *at(Code, i);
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
    bool isMixed_ = false; ///< Whether some ball does not head for the bowl, before the first sweep.
    QuickTest quickTest_;
    std::size_t exceptionCount_ = 0;
    // Left uninitialised, as clearing it would cost more than a few bounces. The odd length spreads the
    // columns over the cache's sets.
    alignas(64) std::array<std::array<double, blockCapacity + 8>, Own + Extra> columns_;
    alignas(64) std::array<std::array<float, blockCapacity + 48>, Vy + 1> singles_; ///< Of X to Vy.
    alignas(64) std::array<float, blockCapacity> guesses_;
    std::array<double, blockCapacity> lastCodes_;
    std::array<double, blockCapacity> lastFaces_;
    std::array<Exception, blockCapacity / Lanes::width> exceptions_;
    std::array<std::uint16_t, blockCapacity> origins_;
};

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
