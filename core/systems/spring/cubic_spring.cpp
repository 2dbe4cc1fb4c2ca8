#include "core/math/taylor_series.h"
#include "core/systems/spring/spring_motion.h"

namespace bouncelab {
namespace {

class CubicSpring final : public PiecewiseMotion {
public:
    explicit CubicSpring(const ElasticBody& body)
        : body_(body), linear_(body.stiffness / body.mass), cubic_(body.cubicStiffness / body.mass) {
        expand(body.startHeight, body.startVelocity);
    }

    [[nodiscard]] double end() const override { return end_.time; }

    [[nodiscard]] Sample at(double t) const override {
        const double s = timeBetween(start_, t);
        return body_.sample(t, valueAt(height_, s), slopeAt(height_, s), work_ + integralTo(power_, s));
    }

    std::optional<Event> next(Jacobian* across) override {
        const double height = valueAt(height_, step_);
        if (cubic_ < 0) {
            body_.checkEscape(end_.time, height - body_.support.height(end_));
        }
        if (across != nullptr) {
            *across = linearised(step_);
        }
        work_ += integralTo(power_, step_);
        start_ = end_;
        expand(height, slopeAt(height_, step_));
        return std::nullopt;
    }

    [[nodiscard]] Jacobian flow(double t) const override { return linearised(timeBetween(start_, t)); }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<CubicSpring>(*this);
    }

private:
    [[nodiscard]] double dampingTerm(const Series<double>& series, std::size_t k) const {
        return body_.damping * static_cast<double>(k + 1) * series[k + 1];
    }

    void expand(double height, double velocity) {
        const auto seriesOf = [this](const Drive& drive) {
            return sinusoid(drive.height(start_), drive.velocity(start_), drive.omega());
        };
        const Series<double> support = seriesOf(body_.support);
        const Series<double> push = body_.push.moves() ? seriesOf(body_.push) : Series<double>{};
        const Series<double> supportVelocity = derivative(support);
        Series<double> offset{};
        Series<double> pull{};
        height_ = {height, velocity};
        for (std::size_t k = 0; k + 2 < height_.size(); ++k) {
            offset[k] = height_[k] - support[k];
            square_[k] = productTerm(offset, offset, k);
            pull[k] = -linear_ * offset[k] - cubic_ * productTerm(square_, offset, k);
            setAcceleration(height_, k,
                            pull[k] - dampingTerm(height_, k) - (k == 0 ? body_.gravity : 0) +
                                push[k] / body_.mass);
            power_[k] = body_.support.moves() ? body_.mass * productTerm(pull, supportVelocity, k) : 0;
        }
        if (body_.push.moves()) {
            const Series<double> ownVelocity = derivative(height_);
            for (std::size_t k = 0; k + 2 < height_.size(); ++k) {
                power_[k] += productTerm(push, ownVelocity, k);
            }
        }
        // At an equilibrium the height's series says nothing, but a deviation and the work still need a
        // step that resolves the swing and the drive.
        const double rate = std::sqrt(std::abs(linear_) + 3 * std::abs(cubic_) * square_[0]) + body_.damping +
                            2 * body_.drive().omega();
        step_ = std::min(stepSize(height_), 2 / std::max(rate, 1e-3));
        end_ = exactlyLater(start_, step_);
    }

    /// Solves δ″ = −damping·δ′ − (linear + 3·cubic·u²)·δ along the present step.
    [[nodiscard]] Jacobian linearised(double s) const {
        const auto solve = [&](Series<double> deviation) {
            for (std::size_t k = 0; k + 2 < deviation.size(); ++k) {
                setAcceleration(deviation, k,
                                -linear_ * deviation[k] - 3 * cubic_ * productTerm(square_, deviation, k) -
                                    dampingTerm(deviation, k));
            }
            return deviation;
        };
        const Series<double> ofHeight = solve({1, 0});
        const Series<double> ofVelocity = solve({0, 1});
        return {valueAt(ofHeight, s), valueAt(ofVelocity, s), slopeAt(ofHeight, s), slopeAt(ofVelocity, s)};
    }

    ElasticBody body_;
    double linear_; ///< The two stiffnesses per unit of mass.
    double cubic_;
    Instant start_;
    Instant end_;
    double step_ = 0;
    double work_ = 0; ///< Up to the start of the step.
    Series<double> height_{};
    Series<double> square_{}; ///< Of the offset from the support.
    Series<double> power_{};
};

} // namespace

std::unique_ptr<PiecewiseMotion> cubicSpring(const ElasticBody& body) {
    return std::make_unique<CubicSpring>(body);
}

} // namespace bouncelab
