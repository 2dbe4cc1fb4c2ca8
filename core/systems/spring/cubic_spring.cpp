#include "core/systems/spring/cubic_step.h"
#include "core/systems/spring/spring_motion.h"

namespace bouncelab {
namespace {

class CubicSpring final : public PiecewiseMotion {
public:
    explicit CubicSpring(const ElasticBody& body)
        : body_(body), step_{.start = {.linear = body.stiffness / body.mass,
                                       .cubic = body.cubicStiffness / body.mass,
                                       .damping = body.damping,
                                       .gravity = body.gravity,
                                       .mass = body.mass,
                                       .omega = body.drive().omega()},
                             .driven = {body.support.moves(), body.push.moves()}} {
        startFrom(body.startHeight, body.startVelocity);
        expand();
    }

    [[nodiscard]] double end() const override { return end_.time; }

    [[nodiscard]] Sample at(double t) const override {
        const double s = timeBetween(start_, t);
        return body_.sample(t, valueAt(height(), s), slopeAt(height(), s),
                            work_ + integralTo(step_.series.power, s));
    }

    std::optional<Event> next(Jacobian* across) override {
        if (step_.start.cubic < 0) {
            body_.checkEscape(end_.time, offsetAtEnd());
        }
        if (across != nullptr) {
            *across = linearised(length_);
        }
        leaveStep();
        expand();
        return std::nullopt;
    }

    [[nodiscard]] Jacobian flow(double t) const override { return linearised(timeBetween(start_, t)); }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<CubicSpring>(*this);
    }

    [[nodiscard]] bool escapesNext() const {
        return step_.start.cubic < 0 && body_.hasEscaped(offsetAtEnd());
    }

    // The two halves of next(), between which the step is expanded.
    CubicStep& leaveStep() {
        work_ += integralTo(step_.series.power, length_);
        start_ = end_;
        startFrom(valueAt(height(), length_), slopeAt(height(), length_));
        return step_;
    }

    void chooseLength() {
        // At an equilibrium the height's series says nothing, but a deviation and the work still need a
        // step that resolves the swing and the drive.
        const CubicStart<double>& law = step_.start;
        const double rate =
            std::sqrt(std::abs(law.linear) + 3 * std::abs(law.cubic) * step_.series.square[0]) + law.damping +
            2 * law.omega;
        length_ = std::min(stepSize(height()), 2 / std::max(rate, 1e-3));
        end_ = exactlyLater(start_, length_);
    }

private:
    [[nodiscard]] const Series<double>& height() const { return step_.series.height; }
    [[nodiscard]] double offsetAtEnd() const {
        return valueAt(height(), length_) - body_.support.height(end_);
    }

    void startFrom(double place, double velocity) {
        CubicStart<double>& start = step_.start;
        start.height = place;
        start.velocity = velocity;
        start.support = body_.support.height(start_);
        start.supportRate = body_.support.velocity(start_);
        start.push = body_.push.height(start_);
        start.pushRate = body_.push.velocity(start_);
    }

    void expand() {
        expandCubic(step_.start, step_.driven, step_.series);
        chooseLength();
    }

    /// Solves δ″ = −damping·δ′ − (linear + 3·cubic·u²)·δ along the present step.
    [[nodiscard]] Jacobian linearised(double s) const {
        const CubicStart<double>& law = step_.start;
        const auto solve = [&](Series<double> deviation) {
            for (std::size_t k = 0; k + 2 < deviation.size(); ++k) {
                setAcceleration(deviation, k,
                                -law.linear * deviation[k] -
                                    3 * law.cubic * productTerm(step_.series.square, deviation, k) -
                                    law.damping * static_cast<double>(k + 1) * deviation[k + 1]);
            }
            return deviation;
        };
        const Series<double> ofHeight = solve({1, 0});
        const Series<double> ofVelocity = solve({0, 1});
        return {valueAt(ofHeight, s), valueAt(ofVelocity, s), slopeAt(ofHeight, s), slopeAt(ofVelocity, s)};
    }

    ElasticBody body_;
    CubicStep step_;
    Instant start_;
    Instant end_;
    double length_ = 0;
    double work_ = 0; ///< Up to the start of the step.
};

} // namespace

std::unique_ptr<PiecewiseMotion> cubicSpring(const ElasticBody& body) {
    return std::make_unique<CubicSpring>(body);
}

bool stepCubicSprings(std::span<const Goal> goals, std::size_t most) {
    std::vector<std::pair<CubicSpring*, double>> springs;
    for (const auto [run, t] : goals) {
        if (auto* spring = dynamic_cast<CubicSpring*>(motionOf(*run))) {
            springs.emplace_back(spring, t);
        }
    }
    std::vector<CubicStep*> steps;
    for (; most > 0 && !springs.empty(); --most) {
        std::erase_if(springs, [](const auto& one) {
            return !(one.first->end() <= one.second) || one.first->escapesNext();
        });
        steps.clear();
        for (const auto& [spring, t] : springs) {
            steps.push_back(&spring->leaveStep());
        }
        expandTogether(steps);
        for (const auto& [spring, t] : springs) {
            spring->chooseLength();
        }
    }
    return !springs.empty();
}

} // namespace bouncelab
