#include "core/systems/trampoline/trampoline_motion.h"

#include "core/math/event_finder.h"
#include "core/systems/vertical/oscillator.h"

#include <algorithm>

namespace bouncelab {
namespace {

class TrampolineMotion final : public PiecewiseMotion {
public:
    explicit TrampolineMotion(const ElasticBody& body)
        : body_(body), stiffness_(body.stiffness / body.mass), air_(0, body.damping),
          sheet_(stiffness_, body.damping), height_(body.startHeight), velocity_(body.startVelocity),
          flying_(height_ > 0 || (height_ == 0 && velocity_ != 0)) {
        plan();
    }

    [[nodiscard]] double end() const override { return end_.time; }

    [[nodiscard]] Sample at(double t) const override {
        const auto [change, velocity] = after(timeBetween(start_, t));
        return body_.sample(t, height_ + change, velocity);
    }

    std::optional<Event> next(Jacobian* across) override {
        if (across != nullptr) {
            // The force is continuous at the sheet, so a deviation does not jump.
            *across = medium().flow(crossing_.time);
        }
        const std::size_t kind = flying_ ? trampolineTouch : trampolineRelease;
        start_ = end_;
        height_ = 0;
        velocity_ = crossing_.velocity;
        flying_ = !flying_;
        plan();
        const Sample sample = body_.sample(start_.time, 0, velocity_);
        return Event{0, kind, sample, sample};
    }

    [[nodiscard]] Jacobian flow(double t) const override { return medium().flow(timeBetween(start_, t)); }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<TrampolineMotion>(*this);
    }

private:
    struct Crossing {
        double time = never;
        double velocity = 0;
    };

    [[nodiscard]] const Oscillator& medium() const { return flying_ ? air_ : sheet_; }
    /// The acceleration without damping.
    [[nodiscard]] double pull(double height) const {
        return -body_.gravity - (flying_ ? 0 : stiffness_ * height);
    }
    [[nodiscard]] Oscillator::Change after(double s) const {
        return medium().after(s, velocity_, pull(height_));
    }

    void plan() {
        if (flying_ && velocity_ < 0 && height_ == 0) {
            crossing_ = {0, velocity_};
        } else if (body_.damping == 0) {
            crossing_ = flying_ ? undampedLanding() : undampedRelease();
        } else {
            crossing_ = flying_ ? landing() : release();
        }
        end_ = exactlyLater(start_, crossing_.time);
    }

    [[nodiscard]] Crossing undampedLanding() const {
        const double speed = std::sqrt(velocity_ * velocity_ + 2 * body_.gravity * height_);
        return {velocity_ < 0 ? 2 * height_ / (speed - velocity_) : (speed + velocity_) / body_.gravity,
                -speed};
    }

    /// Energy says whether the ball leaves, so one that only grazes the flat level stays on the sheet.
    [[nodiscard]] Crossing undampedRelease() const {
        const double square = velocity_ * velocity_ + (2 * body_.gravity + stiffness_ * height_) * height_;
        if (square <= 0) {
            return {};
        }
        const double speed = std::sqrt(square);
        const double omega = std::sqrt(stiffness_);
        const double beforeCrest = std::atan2(speed * omega, body_.gravity) / omega;
        return {std::max(sheet_.crestTime(velocity_, pull(height_)) - beforeCrest, 0.0), speed};
    }

    [[nodiscard]] Crossing landing() const {
        const double crest = velocity_ > 0 ? air_.crestTime(velocity_, -body_.gravity) : 0;
        const double peak = std::max(height_ + after(crest).height, 0.0);
        // From rest the ball falls at most g·s²/2 and at least g·s²/(2 + damping·s).
        const double freeFall = std::sqrt(2 * peak / body_.gravity);
        return crossingWithin(velocity_ < 0 ? 0 : crest + freeFall,
                              crest + freeFall + body_.damping * peak / body_.gravity);
    }

    /// Each crest is lower than the one before, so the ball leaves on the way to the first or never.
    [[nodiscard]] Crossing release() const {
        const double crest = sheet_.crestTime(velocity_, pull(height_));
        if (crest == never) {
            return {};
        }
        const double peak = height_ + after(crest).height;
        if (!(peak > 0)) {
            return {};
        }
        // The ball passes its resting depth, below the flat level, within a quarter period before the crest.
        const Crossing found = crossingWithin(std::max(crest - sheet_.halfPeriod() / 2, 0.0), crest);
        return found.velocity > 0 ? found : Crossing{};
    }

    /// The height is monotonic from `low` to `high`, and passes 0.
    [[nodiscard]] Crossing crossingWithin(double low, double high) const {
        const double side = flying_ ? 1 : -1;
        const auto gap = [&](double s) {
            const auto [change, velocity] = after(s);
            const double height = height_ + change;
            // Halley's correction to the slope, where it is small, saves about two rounds of Newton's method.
            const double bend = height * (pull(height) - body_.damping * velocity) / 2;
            const double slope =
                std::abs(bend) < velocity * velocity / 2 ? velocity - bend / velocity : velocity;
            const bool onRoot =
                std::abs(height) <= 4 * std::numeric_limits<double>::epsilon() * std::abs(velocity) * s;
            return ValueAndSlope<double>{onRoot ? 0 : side * height, side * slope};
        };
        const double s = refineCrossing(gap, low, high);
        return {s, after(s).velocity};
    }

    ElasticBody body_;
    double stiffness_; ///< Per unit of mass.
    Oscillator air_;
    Oscillator sheet_;
    Instant start_;
    Instant end_;
    double height_;
    double velocity_;
    bool flying_;
    Crossing crossing_;
};

} // namespace

std::unique_ptr<PiecewiseMotion> trampolineMotion(const ElasticBody& body) {
    return std::make_unique<TrampolineMotion>(body);
}

} // namespace bouncelab
