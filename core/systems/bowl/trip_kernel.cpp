#include "core/systems/bowl/trips.h"

#include "core/math/vector_targets.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/bowl/trip_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/dual_lanes-inl.h"
#include "core/systems/bowl/guess-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

/// As many trips in bowls of one shape as fill a vector.
template <class Real>
class Party {
public:
    HWY_INLINE Party() : busy_(Flags::firstOf(0)) {}

    HWY_INLINE void begin(std::span<Trip<Real>* const> trips) {
        trips_ = trips;
        gatherVessels();
        m_ = {ofBalls(&Kinematics<Real>::x, &Ball<Real>::motion),
              ofBalls(&Kinematics<Real>::y, &Ball<Real>::motion),
              ofBalls(&Kinematics<Real>::vx, &Ball<Real>::motion),
              ofBalls(&Kinematics<Real>::vy, &Ball<Real>::motion)};
        since_ = {ofBalls(&SplitTime<Real>::time, &Ball<Real>::since),
                  ofBalls(&SplitTime<Real>::remainder, &Ball<Real>::since)};
        wait_ = numbers([](const Trip<Real>* trip) { return trip->ball.wait; });
        code_ = gathered(trips, [](const Trip<Real>* trip) { return codeOf(trip->ball.next); });
        face_ = gathered(trips, [](const Trip<Real>* trip) { return static_cast<double>(trip->ball.face); });
        until_ = gathered(trips, [](const Trip<Real>* trip) { return trip->until; });
        stepsLeft_ =
            gathered(trips, [](const Trip<Real>* trip) { return static_cast<double>(trip->stepsLeft); });
        busy_ = Flags::firstOf(trips.size()) && code_ <= codeOf(Next::Ceiling) && goesOn();
    }

    /// As takeStep(). False once no ball goes on.
    HWY_INLINE bool step() {
        if (!any(busy_)) {
            return false;
        }
        const Contact<V> from{code_.equals(codeOf(Next::Bowl)), code_.equals(codeOf(Next::Wall)),
                              code_.equals(codeOf(Next::Ceiling)), face_};
        const Kinematics<V> m = rebounded(vessel_, flown(vessel_, m_, wait_), from);
        const Forecast<V> ahead = forecast(m, from);
        const SplitTime<V> since = HWY_NAMESPACE::later(since_, wait_);
        const Flags done = busy_ && ahead.sure;
        m_ = {select(done, m.x, m_.x), select(done, m.y, m_.y), select(done, m.vx, m_.vx),
              select(done, m.vy, m_.vy)};
        since_ = {select(done, since.time, since_.time), select(done, since.remainder, since_.remainder)};
        wait_ = select(done, ahead.wait, wait_);
        const Lanes code =
            select(ahead.contact.bowl, Lanes(codeOf(Next::Bowl)),
                   select(ahead.contact.wall, Lanes(codeOf(Next::Wall)), Lanes(codeOf(Next::Ceiling))));
        code_ = select(done, code, code_);
        face_ = select(done, rough(ahead.contact.face), face_);
        stepsLeft_ = stepsLeft_ - zeroUnless(done, Lanes(1.0));
        busy_ = done && goesOn() && isInScale();
        return true;
    }

    HWY_INLINE void end() const {
        for (std::size_t lane = 0; Trip<Real> * trip : trips_) {
            const auto left = static_cast<std::size_t>(laneOf(stepsLeft_, lane));
            trip->events +=
                trip->stepsLeft - left - (trip->ball.next == Next::Start && left < trip->stepsLeft ? 1 : 0);
            trip->stepsLeft = left;
            trip->ball = {{number(m_.x, lane), number(m_.y, lane), number(m_.vx, lane), number(m_.vy, lane)},
                          {number(since_.time, lane), number(since_.remainder, lane)},
                          number(wait_, lane),
                          static_cast<Next>(static_cast<int>(laneOf(code_, lane))),
                          static_cast<std::int8_t>(laneOf(face_, lane))};
            ++lane;
        }
    }

private:
    static constexpr bool isDual = std::is_same_v<Real, Dual>;
    using V = std::conditional_t<isDual, DualLanes, Lanes>;
    using Singles = LanesOf<float>;

    template <class Reader>
    [[nodiscard]] HWY_INLINE V numbers(const Reader& read) const {
        if constexpr (isDual) {
            return {gathered(trips_, [&](const Trip<Real>* trip) { return read(trip).value; }),
                    gathered(trips_, [&](const Trip<Real>* trip) { return read(trip).change; })};
        } else {
            return gathered(trips_, read);
        }
    }

    static HWY_INLINE Real number(const V& values, std::size_t lane) {
        if constexpr (isDual) {
            return {laneOf(values.value, lane), laneOf(values.change, lane)};
        } else {
            return laneOf(values, lane);
        }
    }

    template <class Part>
    [[nodiscard]] HWY_INLINE V ofBalls(Real Part::* member, Part Ball<Real>::* part) const {
        return numbers([=](const Trip<Real>* trip) { return trip->ball.*part.*member; });
    }

    [[nodiscard]] HWY_INLINE Lanes ofVessels(Real Vessel<Real>::* member) const {
        return gathered(trips_, [=](const Trip<Real>* trip) { return rough(trip->vessel->*member); });
    }

    [[nodiscard]] HWY_INLINE Singles ofUnits(float GuessUnits<float>::* member) const {
        return gathered<float>(trips_,
                               [=](const Trip<Real>* trip) { return trip->vessel->guessing.*member; });
    }

    [[nodiscard]] HWY_INLINE Singles ofUnits(float Kinematics<float>::* member) const {
        return gathered<float>(
            trips_, [=](const Trip<Real>* trip) { return trip->vessel->guessing.inverse.*member; });
    }

    HWY_INLINE void gatherVessels() {
        using Own = Vessel<Real>;
        vessel_ = {.shape = trips_.front()->vessel->shape,
                   .round = trips_.front()->vessel->round,
                   .radius = ofVessels(&Own::radius),
                   .depth = ofVessels(&Own::depth),
                   .ceiling = ofVessels(&Own::ceiling),
                   .gravity = ofVessels(&Own::gravity),
                   .halfGravity = ofVessels(&Own::halfGravity),
                   .restitution = ofVessels(&Own::restitution),
                   .kick = ofVessels(&Own::kick),
                   .slope = ofVessels(&Own::slope),
                   .k = ofVessels(&Own::k),
                   .bend = ofVessels(&Own::bend),
                   .guessing = {}, // units_ stands for it
                   .faintSpeed = ofVessels(&Own::faintSpeed),
                   .faintHeight = ofVessels(&Own::faintHeight),
                   .faintRise = ofVessels(&Own::faintRise),
                   .shallowGap = ofVessels(&Own::shallowGap),
                   .tolerance = ofVessels(&Own::tolerance)};
        using Inverse = Kinematics<float>;
        units_ = {{ofUnits(&Inverse::x), ofUnits(&Inverse::y), ofUnits(&Inverse::vx), ofUnits(&Inverse::vy)},
                  ofUnits(&GuessUnits<float>::time),
                  ofUnits(&GuessUnits<float>::gravity)};
    }

    static HWY_INLINE Singles singles(const V& values) {
        std::array<float, Singles::width> floats{};
        storeAsFloats(rough(values), floats.data());
        return Singles::load(floats.data());
    }

    /// The routine part of planFlight().
    [[nodiscard]] HWY_INLINE Forecast<V> forecast(const Kinematics<V>& m, const Contact<V>& from) const {
        Forecast<V> ahead = roughForecast(vessel_, m, from);
        if (vessel_.round) {
            std::array<float, Singles::width> guesses;
            guessedWait(units_, {singles(m.x), singles(m.y), singles(m.vx), singles(m.vy)})
                .store(guesses.data());
            V wait = loadFloats(guesses.data());
            ahead.sure = ahead.sure || convergeOnEllipse(vessel_, m, busy_ && ahead.contact.bowl, wait);
            if constexpr (isDual) {
                wait.change = wait.change - HalleyStep<V>(vessel_, m, wait).back.change;
            }
            ahead.wait = select(ahead.contact.bowl, wait, ahead.wait);
        }
        return ahead;
    }

    [[nodiscard]] HWY_INLINE Flags goesOn() const {
        return stepsLeft_ > 0.0 && rough(since_.time) + (rough(since_.remainder) + rough(wait_)) <= until_;
    }

    /// A sum of seven is at least the greatest, and under eight times it.
    [[nodiscard]] HWY_INLINE Flags isInScale() const {
        if constexpr (isDual) {
            Lanes sum;
            for (const V* part : {&m_.x, &m_.y, &m_.vx, &m_.vy, &since_.time, &since_.remainder, &wait_}) {
                sum += magnitude(part->change);
            }
            return sum < greatestDerivative && sum > 8 / greatestDerivative;
        } else {
            return busy_;
        }
    }

    Vessel<Lanes> vessel_{};
    GuessUnits<Singles> units_{};
    Kinematics<V> m_{};
    SplitTime<V> since_{};
    V wait_;
    Lanes code_;
    Lanes face_;
    Lanes until_;
    Lanes stepsLeft_;
    Flags busy_;
    std::span<Trip<Real>* const> trips_;
};

template <class Real>
HWY_INLINE void travel(std::span<Trip<Real>* const> trips) {
    // They take turns, so that one's latency hides behind another's work.
    std::array<Party<Real>, 4> parties{};
    while (!trips.empty()) {
        std::size_t count = 0;
        for (; count < parties.size() && !trips.empty(); ++count) {
            std::size_t size = 1;
            while (size < std::min(trips.size(), Lanes::width) &&
                   trips[size]->vessel->shape == trips[0]->vessel->shape) {
                ++size;
            }
            parties[count].begin(trips.first(size));
            trips = trips.subspan(size);
        }
        for (bool isBusy = true; std::exchange(isBusy, false);) {
            for (std::size_t n = 0; n < count; ++n) {
                isBusy = parties[n].step() || isBusy;
            }
        }
        for (std::size_t n = 0; n < count; ++n) {
            parties[n].end();
        }
    }
}

void travelPlainly(std::span<Trip<double>* const> trips) {
    travel(trips);
}

void travelWithDerivatives(std::span<Trip<Dual>* const> trips) {
    travel(trips);
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::bowl {

HWY_EXPORT(travelPlainly);
HWY_EXPORT(travelWithDerivatives);

void bounceTrips(std::span<Trip<double>* const> trips) {
    HWY_DYNAMIC_DISPATCH(travelPlainly)(trips);
}

void bounceTrips(std::span<Trip<Dual>* const> trips) {
    HWY_DYNAMIC_DISPATCH(travelWithDerivatives)(trips);
}

} // namespace bouncelab::bowl
#endif
