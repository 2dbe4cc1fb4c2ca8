// One deviation for each coordinate follows the body. Exponent k is the growth of the part of deviation k
// that is at right angles to those before it. All turn towards the fastest direction, so they are set at
// right angles again before rounding swamps that part (Benettin's method).

#include "core/instruments/lyapunov/spectrum.h"

#include "core/engine/mixable_flow.h"
#include "core/instruments/common/state_scale.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

// All are sines of the angle between a deviation and the span of those before it.
constexpr double squareUpBelow = 0.1;
constexpr double startAgainBelow = 1e-3; // which costs more
constexpr double swampedBelow = 1e-12;

using Direction = Eigen::Matrix<double, std::tuple_size_v<State>, 1>;

Direction directionOf(const TangentFlow& flow) {
    return Direction(flow.deviation().direction.data());
}

/// The coordinates in which a flow carries a deviation: a smooth ball's spin is not among them.
std::size_t coordinatesOf(const Model& model, const TangentFlow& fresh) {
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(fresh.deviation().direction, [](double part) { return part != 0; }));
    return count > 0 ? count : model.info.state.size();
}

class DeviationFrame {
public:
    DeviationFrame(const Model& model, const Parameters& parameters, std::size_t body, double flight)
        : model_(model), lone_(alone(model, parameters)), cycle_(cycleOf(model, parameters)),
          body_(genericFlow(model, parameters, body)), firstState_(body_->sample().state),
          axes_(coordinatesOf(model, *body_)), isMixable_(dynamic_cast<MixableFlow*>(body_.get()) != nullptr),
          // A driven motion can start again only after whole cycles.
          longestStride_(model.abilities.drivePeriod(parameters) > 0 && !isMixable_ ? 1 : 16),
          // An irrational share of a flight cannot keep falling on impacts.
          tick_(longestStride_ == 1 ? cycle_ : flight / (26 * std::numbers::phi)) {
        for (std::size_t k = 0; k < axes_.size(); ++k) {
            // The first is that of the largest exponent; the others only need to share no symmetry.
            State direction = body_->deviation().direction;
            for (std::size_t i = 0; k > 0 && i < axes_.size(); ++i) {
                direction[i] = std::sin(static_cast<double>((i + 1) * (i + 2) * k));
            }
            axes_[k].flow = model.abilities.tangentFlow(parameters, body, direction);
        }
    }

    /// False if the deviations cannot be followed that far.
    bool advanceTo(double t, Effort& effort) {
        for (; static_cast<double>(nextCheck_) * tick_ < t; nextCheck_ += stride_) {
            if (!check(static_cast<double>(nextCheck_) * tick_, effort)) {
                return false;
            }
        }
        return follow(t, effort);
    }

    /// Whether the flows, which started again from the body's state, are still where the body is.
    bool isWithBody(double t, Effort& effort) {
        if (effort.advance(*body_, t) != Ending::Complete) {
            return false;
        }
        const State state = body_->sample().state;
        const StateScale scale(model_.info, std::array{firstState_, state}, cycle_);
        return scale.distance(state, axes_.front().flow->sample().state) < 1e-3;
    }

    /// Falls when rounding swamps a deviation.
    [[nodiscard]] std::size_t size() const { return axes_.size(); }
    [[nodiscard]] double logGrowth(std::size_t k) const { return axes_[k].logGrowth; }

private:
    struct Axis {
        std::unique_ptr<TangentFlow> flow;
        Direction unit = Direction::Zero(); ///< At right angles to the axes before.
        double logAtStart = 0;
        double logGrowth = 0;
    };

    bool check(double t, Effort& effort) {
        if (!follow(t, effort)) {
            return false;
        }
        const double kept = leastSine_ / sineAfterCheck_;
        stride_ = kept < 0.03 ? (stride_ + 1) / 2 : std::min(stride_ + 1, longestStride_);
        const bool isDue = leastSine_ < (isMixable_ ? squareUpBelow : startAgainBelow);
        sineAfterCheck_ = isDue ? 1 : leastSine_;
        if (isDue && isMixable_) {
            squareUp();
        }
        return !isDue || isMixable_ || startAgain(t, effort);
    }

    bool follow(double t, Effort& effort) {
        leastSine_ = 1;
        for (std::size_t k = 0; k < axes_.size(); ++k) {
            Axis& axis = axes_[k];
            if (effort.advance(*axis.flow, t - start_) != Ending::Complete) {
                return false;
            }
            const Deviation deviation = axis.flow->deviation();
            axis.unit = Direction(deviation.direction.data()).normalized();
            for (std::size_t i = 0; i < 2 * k; ++i) { // twice, since the first pass leaves its own rounding
                axis.unit -= axes_[i % k].unit * axes_[i % k].unit.dot(axis.unit);
            }
            const double sine = axis.unit.norm();
            if (!(sine > swampedBelow)) {
                axes_.resize(k);
                break;
            }
            axis.unit /= sine;
            axis.logGrowth = axis.logAtStart + deviation.logSize() + std::log(sine);
            leastSine_ = std::min(leastSine_, sine);
        }
        return !axes_.empty();
    }

    void squareUp() {
        for (std::size_t k = 1; k < axes_.size(); ++k) {
            auto& flow = static_cast<MixableFlow&>(*axes_[k].flow);
            for (std::size_t i = 0; i < k; ++i) {
                const auto& earlier = static_cast<const MixableFlow&>(*axes_[i].flow);
                const Direction along = directionOf(earlier);
                flow.subtract(earlier, along.dot(directionOf(flow)) / along.squaredNorm());
            }
        }
    }

    bool startAgain(double t, Effort& effort) {
        if (!isWithBody(t, effort)) {
            return false;
        }
        // Where no scenario starts like this, the next check will do.
        if (const std::optional<Parameters> start = model_.abilities.resume(lone_, body_->sample().state)) {
            for (Axis& axis : axes_) {
                State direction{};
                std::ranges::copy(axis.unit, direction.begin());
                axis.flow = model_.abilities.tangentFlow(*start, 0, direction);
                axis.logAtStart = axis.logGrowth;
            }
            start_ = t;
        }
        return true;
    }

    const Model& model_;
    Parameters lone_;
    double cycle_;
    std::unique_ptr<TangentFlow> body_;
    State firstState_;
    std::vector<Axis> axes_;
    bool isMixable_;
    std::uint64_t longestStride_;
    double tick_;
    std::uint64_t stride_ = 1; ///< Ticks between checks: fewer where deviations line up fast.
    std::uint64_t nextCheck_ = 1;
    double sineAfterCheck_ = 1;
    double start_ = 0; ///< Of the axes' flows.
    double leastSine_ = 1;
};

/// Where volumes are kept, a deviation that grows in proportion to time has a partner that shrinks as much.
/// So a slow fall needs the allowance that exponentOf() makes for a slow rise.
Exponent mirroredExponentOf(std::vector<double> logs, double step, double cycle) {
    std::ranges::transform(logs, logs.begin(), std::negate());
    const Exponent mirrored = exponentOf(logs, step, cycle);
    return {-mirrored.value, mirrored.error};
}

} // namespace

Spectrum spectrumWithOnly(const Exponent& largest, const Model& model, const Parameters& parameters,
                          std::size_t body) {
    Spectrum spectrum{.exponents = {largest}};
    spectrum.exponents.resize(coordinatesOf(model, *genericFlow(model, parameters, body)));
    return spectrum;
}

std::optional<Spectrum> measuredSpectrum(const Model& model, const Parameters& parameters, std::size_t body,
                                         const SpectrumSpan& span, const std::stop_token& stop,
                                         const std::function<void()>& onStep) {
    const auto [duration, steps, flight] = span;
    const double cycle = cycleOf(model, parameters);
    const double step = duration / static_cast<double>(steps);
    DeviationFrame frame(model, parameters, body, flight);
    const std::size_t coordinates = frame.size();
    Effort effort(stop, static_cast<double>(coordinates + 1) * duration / flight, 1e7);
    std::vector<std::vector<double>> logs(coordinates);
    std::vector<double> volumes;
    for (std::size_t index = 0; index <= steps; ++index) {
        if (!frame.advanceTo(step * static_cast<double>(index), effort)) {
            return std::nullopt;
        }
        logs.resize(frame.size());
        double& volume = volumes.emplace_back();
        for (std::size_t k = 0; k < logs.size(); ++k) {
            volume += logs[k].emplace_back(frame.logGrowth(k));
        }
        onStep();
    }
    if (!frame.isWithBody(duration, effort)) {
        return std::nullopt;
    }
    Spectrum spectrum{.sum = logs.size() == coordinates ? exponentOf(volumes, step, cycle) : Exponent{},
                      .until = duration};
    for (const std::vector<double>& growth : logs) {
        const Exponent exponent = exponentOf(growth, step, cycle);
        spectrum.exponents.push_back(exponent.value < 0 && !spectrum.sum.isClearlyNegative()
                                         ? mirroredExponentOf(growth, step, cycle)
                                         : exponent);
    }
    std::ranges::sort(spectrum.exponents, std::greater(), &Exponent::value);
    spectrum.exponents.resize(coordinates);
    return spectrum;
}

Exponent kaplanYorkeDimension(const Spectrum& spectrum) {
    if (std::isfinite(spectrum.sum.value) && !spectrum.sum.isClearlyNegative()) {
        return {static_cast<double>(spectrum.exponents.size()), 0};
    }
    Exponent growing{0, 0};
    for (double whole = 0; const Exponent& exponent : spectrum.exponents) {
        if (std::isnan(exponent.value)) {
            break;
        }
        if (exponent.isClearlyNegative() && growing.value + exponent.value < 0) {
            // The errors are far from independent, so they are added in full.
            const double share = growing.value / -exponent.value;
            return {whole + share, (growing.error + share * exponent.error) / -exponent.value};
        }
        if (exponent.isClearlyPositive() || exponent.isClearlyNegative()) {
            growing = {growing.value + exponent.value, growing.error + exponent.error};
        }
        ++whole;
    }
    return {};
}

} // namespace bouncelab
