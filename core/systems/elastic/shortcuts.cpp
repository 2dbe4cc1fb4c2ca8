#include "core/systems/elastic/shortcuts.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/elastic/elastic_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

class SteppedMotion final : public PiecewiseMotion {
public:
    explicit SteppedMotion(const Parameters& parameters)
        : body_(parameters), step_(parameters.number(keys::elastic::step)),
          friction_(parameters.number(keys::elastic::stepFriction)),
          from_(body_.sample(0, body_.startHeight, body_.startVelocity)), to_(following(from_)),
          startEnergy_(from_.energy.total()),
          energyScale_(from_.energy.kinetic + std::abs(from_.energy.elastic) + body_.wellDepth() +
                       body_.mass * body_.gravity * (std::abs(body_.startHeight) + body_.sag())) {}

    [[nodiscard]] double end() const override { return to_.t * (1 - rounding); }

    [[nodiscard]] Sample at(double t) const override {
        const double part = t <= from_.t * (1 + rounding) ? 0 : (t - from_.t) / step_;
        const auto between = [&](double from, double to) { return from + part * (to - from); };
        return body_.sample(t, between(from_.state[0], to_.state[0]), between(from_.state[1], to_.state[1]),
                            between(from_.energy.work, to_.energy.work));
    }

    std::optional<Event> next(Jacobian* /*across*/) override {
        if (blownUp()) {
            throw RunStopped(Core::tr(
                "The stepped model blew up at t = {} s, because a step of {} s is too large for this "
                "stiffness and mass. Try a step of {} s or less.",
                roundedText(to_.t), roundedText(step_), roundedText(soundStep(body_))));
        }
        if (body_.cubicStiffness < 0) {
            body_.checkEscape(to_.t, body_.offset(to_));
        }
        mostWork_ = std::max(mostWork_, std::abs(to_.energy.work));
        ++steps_;
        from_ = to_;
        to_ = following(from_);
        return std::nullopt;
    }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<SteppedMotion>(*this);
    }

private:
    /// A time this near to a multiple of the step is taken to mean that multiple.
    static constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();

    [[nodiscard]] Sample following(const Sample& now) const {
        const double support = body_.support.height({now.t});
        double velocity =
            now.state[1] + (-body_.gravity + body_.force(now.state[0] - support) / body_.mass) * step_;
        velocity -= friction_ * velocity;
        const double height = now.state[0] + velocity * step_;
        Sample then = body_.sample(static_cast<double>(steps_ + 1) * step_, height, velocity);
        // The support works by moving while the ball is held at its new height.
        then.energy.work = now.energy.work + (then.energy.elastic - body_.elasticEnergy(height - support));
        return then;
    }

    /// Whether the loop has made, out of nothing, a hundred times the energy that the true motion has.
    [[nodiscard]] bool blownUp() const {
        const double made = to_.energy.kinetic + to_.energy.gravitational + std::abs(to_.energy.elastic) -
                            startEnergy_ - to_.energy.work;
        if (!(made > 100 * (energyScale_ + mostWork_ + std::abs(to_.energy.work)))) {
            return false;
        }
        if (body_.oneSided || body_.cubicStiffness > 0) {
            return true;
        }
        // A linear loop is stable, however wild, up to this bound; past it an eigenvalue lies below −1.
        return (1 - friction_) * body_.stiffness / body_.mass * step_ * step_ >= 4 - 2 * friction_;
    }

    ElasticBody body_;
    double step_;
    double friction_;
    std::uint64_t steps_ = 0;
    Sample from_;
    Sample to_;
    double startEnergy_;
    double energyScale_;
    double mostWork_ = 0;
};

class CosineMotion final : public PiecewiseMotion {
public:
    explicit CosineMotion(const Parameters& parameters)
        : body_(parameters), period_(parameters.number(keys::elastic::period)),
          decay_(parameters.number(keys::elastic::decay)),
          rest_(parameters.number(keys::elastic::restHeight)) {}

    [[nodiscard]] double end() const override { return never; }

    [[nodiscard]] Sample at(double t) const override {
        const double omega = fullTurn / period_;
        const double angle = omega * std::fmod(t, period_);
        const double amplitude = (body_.startHeight - rest_) * std::exp(-decay_ * omega * t);
        return body_.sample(t, rest_ + amplitude * std::cos(angle),
                            -amplitude * omega * (decay_ * std::cos(angle) + std::sin(angle)));
    }

    std::optional<Event> next(Jacobian* /*across*/) override { return std::nullopt; }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<CosineMotion>(*this);
    }

private:
    ElasticBody body_;
    double period_;
    double decay_;
    double rest_;
};

} // namespace

std::unique_ptr<PiecewiseMotion> steppedMotion(const Parameters& parameters) {
    return std::make_unique<SteppedMotion>(parameters);
}

std::unique_ptr<PiecewiseMotion> cosineMotion(const Parameters& parameters) {
    return std::make_unique<CosineMotion>(parameters);
}

double soundStep(const ElasticBody& body) {
    // Some thirty steps to a swing, rounded down to one digit.
    const double wanted = 0.2 / std::max(body.swingRate(), 0.2);
    const double perSecond = std::pow(10.0, std::ceil(-std::log10(wanted)));
    return std::max(std::floor(wanted * perSecond), 1.0) / perSecond;
}

} // namespace bouncelab
