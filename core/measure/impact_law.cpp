#include "core/measure/impact_law.h"

#include "core/math/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

using Shape = ImpactLaw::Shape;

// In −2 ln(likelihood).
constexpr double plausibleLoss = 4; // a slope must hold for every unevenness this close to the best
constexpr double clearGain = 9.5;   // as rare as rareChance

struct Passage {
    Values whitened; ///< Residuals that are independent, each with the variance of the timing.
    Values expected;
    Values times;
    double logVariances = 0;
};

/// The law with one unevenness: the spread of the restitutions over the error of the timing, in 1/s.
struct Trial {
    double unevenness = 0;
    Values values;
    double squares = 0;
    double score = HUGE_VAL; ///< −2 ln of the restricted likelihood, up to a constant.
};

class Fitter {
public:
    /// No error of timing counts as less than `leastError` of the time of the fall.
    Fitter(const Numbering& numbering, Shape shape, double timing, double leastError = 0)
        : impacts_(numbering.impacts), timing_(timing) {
        const double e = numbering.restitution;
        const double before = geometricSum(e, impacts_.front().x);
        const double fall = (impacts_.back().y - impacts_.front().y) /
                            (2 * e * (geometricSum(e, impacts_.back().x) - before));
        leastTiming_ = std::max(leastError * fall, 1e-5 * meanFlight()); // no fit is better than rounding
        reference_ = fall * geometricSum(e, impacts_.back().x) / impacts_.back().x;
        scales_ = {1, fall, fall, 0, 0};
        start_ = minimise(problem(0), {e, fall, impacts_.front().y - fall * (1 + 2 * e * before), 0, 0}, 200);
        scales_[ImpactLaw::Slope] = shape != Shape::Constant ? 1 / fall : 0;
        if (shape == Shape::Bent) {
            // Without a slope, a bend changes nothing. So the slope comes first, for a bend as real balls
            // have.
            start_[ImpactLaw::Bend] = 0.8;
            start_ = minimise(problem(0), start_, 100);
            scales_[ImpactLaw::Bend] = 1;
        }
        freedom_ =
            static_cast<double>(std::ssize(impacts_) - std::ssize(scales_) + std::ranges::count(scales_, 0));
    }

    [[nodiscard]] double freedom() const { return freedom_; }
    [[nodiscard]] double meanFlight() const {
        return (impacts_.back().y - impacts_.front().y) / (impacts_.back().x - impacts_.front().x);
    }
    [[nodiscard]] RestitutionLaw lawOf(const Values& v) const {
        return {std::abs(v[ImpactLaw::Restitution]), v[ImpactLaw::Slope], reference_, v[ImpactLaw::Bend]};
    }

    /// A Kalman filter, whose state is the time of an impact and the speed on arrival.
    [[nodiscard]] Passage pass(const Values& v, double unevenness) const {
        const RestitutionLaw law = lawOf(v);
        Passage passage;
        double time = v[ImpactLaw::Release] + v[ImpactLaw::FallTime];
        double speed = v[ImpactLaw::FallTime];
        // The state's covariance, over the variance of the timing. Its growth goes by the listed times, and
        // not by `v`, so that no fit gains by shrinking it.
        double tt = 0;
        double ts = 0;
        double ss = 0;
        double usual = start_.empty() ? 0 : start_[ImpactLaw::FallTime];
        const double e = start_.empty() ? 0 : std::abs(start_[ImpactLaw::Restitution]);
        for (const Point impact : impacts_) {
            while (static_cast<double>(passage.times.size()) < impact.x) {
                passage.times.push_back(time);
                std::tie(time, speed) = bounced(law, time, speed);
                ss = e * e * ss + std::pow(unevenness * usual, 2);
                tt += 4 * e * ts + 4 * ss;
                ts = e * ts + 2 * ss;
                usual *= e;
            }
            const double variance = tt + 1;
            const double miss = impact.y - time;
            passage.expected.push_back(time);
            passage.whitened.push_back(std::abs(miss) < 1e100 ? miss / std::sqrt(variance) : 1e100);
            passage.logVariances += std::log(variance);
            time += miss * tt / variance;
            speed += miss * ts / variance;
            ss -= ts * ts / variance;
            ts /= variance;
            tt /= variance;
        }
        passage.times.push_back(time);
        return passage;
    }

    [[nodiscard]] LeastSquares problem(double unevenness) const {
        return {[this, unevenness](const Values& v, std::span<double> out) {
                    std::ranges::copy(pass(v, unevenness).whitened, out.begin());
                },
                impacts_.size(), scales_};
    }

    [[nodiscard]] Trial trial(double unevenness, const Values& start) const {
        Trial trial{unevenness, minimise(problem(unevenness), start, 100)};
        const Passage passage = pass(trial.values, unevenness);
        trial.squares = sumOfSquares(passage.whitened);

        const double variance =
            std::max(trial.squares / std::max(freedom_, 1.0), leastTiming_ * leastTiming_);
        trial.score = freedom_ * std::log(std::max(freedom_, 1.0) * variance) + passage.logVariances +
                      logInformationAt(problem(unevenness), trial.values, variance);
        if (timing_ > 0 && variance > timing_ * timing_) { // then the scatter must come from the bounces
            trial.score += std::pow(std::log(variance / (timing_ * timing_)), 2) * 2;
        }
        return trial;
    }

    /// Even bounces first, and then ever more uneven ones, until the timing no longer matters.
    [[nodiscard]] std::vector<Trial> trials() const {
        std::vector<Trial> all{trial(0, start_)};
        for (int step = -5; step <= (timing_ > 0 ? 4 : 2) && freedom_ >= 2; ++step) {
            all.push_back(trial(std::pow(3.0, step) / meanFlight(), all.back().values));
        }
        return all;
    }

    [[nodiscard]] CurveFit fitOf(const Trial& trial) const {
        CurveFit fit{.values = trial.values, .freedom = freedom_};
        fit.noise = freedom_ > 0 ? std::sqrt(trial.squares / freedom_) : 0;
        fit.covariance = covarianceAt(problem(trial.unevenness), trial.values);
        scaleCovariance(fit, fit.noise);
        return fit;
    }

private:
    static std::pair<double, double> bounced(const RestitutionLaw& law, double time, double speed) {
        const double leaving = law.at(speed) * speed;
        return {time + 2 * leaving, leaving};
    }

    std::vector<Point> impacts_;
    double timing_;
    double reference_ = 0;
    double leastTiming_ = 0;
    Values scales_;
    Values start_;
    double freedom_ = 0;
};

const Trial& likeliest(const std::vector<Trial>& trials) {
    return *std::ranges::min_element(trials, {}, &Trial::score);
}

/// The times tell the unevenness only roughly, so each one's variances count by its likelihood.
void averageVariances(CurveFit& fit, const Fitter& fitter, const std::vector<Trial>& trials,
                      const Trial& best) {
    Values sums(best.values.size());
    double weights = 0;
    for (const Trial& trial : trials) {
        if (const double weight = std::exp((best.score - trial.score) / 2); weight > 1e-3) {
            const CurveFit other = fitter.fitOf(trial);
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] += weight * (other.covariance[i][i] + std::pow(trial.values[i] - best.values[i], 2));
            }
            weights += weight;
        }
    }
    for (std::size_t i = 0; i < sums.size() && weights > 0; ++i) {
        fit.covariance[i][i] = sums[i] / weights;
    }
}

} // namespace

ImpactLaw fitImpactLaw(const Numbering& numbering, Shape shape, double timing) {
    const Fitter fitter(numbering, shape, timing);
    const std::vector<Trial> trials = fitter.trials();
    const Trial& best = likeliest(trials);
    Passage passage = fitter.pass(best.values, best.unevenness);
    ImpactLaw result{.fit = fitter.fitOf(best),
                     .law = fitter.lawOf(best.values),
                     .expected = std::move(passage.expected),
                     .times = std::move(passage.times)};
    if (best.unevenness > 0) {
        averageVariances(result.fit, fitter, trials, best);
    }
    Values misses(result.expected.size());
    std::ranges::transform(numbering.impacts, result.expected, misses.begin(), std::minus(), &Point::y);
    result.fit.scatter = fitter.freedom() > 0 ? std::sqrt(sumOfSquares(misses) / fitter.freedom()) : 0;
    result.evenScatter = fitter.fitOf(trials.front()).noise;
    if (const double spread = best.unevenness * result.fit.noise;
        best.score < trials.front().score - clearGain && spread > 1e-4) {
        result.spread = spread;
    }
    if (const Trial& most = trials.back(); most.unevenness > 0 && most.score < best.score + clearGain) {
        result.errorIfUneven = errorOf(fitter.fitOf(most), ImpactLaw::Restitution).value_or(0);
    }
    if (shape == Shape::Bent ? std::abs(result.law.bend) > 0.01
                             : std::abs(result.law.slope) * result.law.reference > 1e-4) {
        result.chance = 0;
        for (const Trial& trial : trials) {
            if (!(trial.score > best.score + plausibleLoss)) {
                result.chance = std::max(
                    result.chance, chanceOfZero(fitter.fitOf(trial),
                                                shape == Shape::Bent ? ImpactLaw::Bend : ImpactLaw::Slope));
            }
        }
    }
    return result;
}

ImpactEvidence evidenceFor(const Numbering& numbering, double gap, double timing) {
    ImpactEvidence evidence;
    const std::size_t count = numbering.impacts.size();
    for (const Shape shape : {Shape::Constant, Shape::Straight, Shape::Bent}) {
        // However well the others fit, a time that is a fraction of a millisecond off is no stray sound.
        const Fitter fitter(numbering, shape, timing, 1e-3);
        const double freedom = fitter.freedom();
        if (shape != Shape::Constant && freedom < 2) {
            break;
        }
        const std::vector<Trial> trials = fitter.trials();
        // The likelihood, integrated over the law's values and over the logarithm of the timing's error.
        const double cost = likeliest(trials).score + freedom * std::log(std::numbers::pi) -
                            2 * logGamma(freedom / 2) - 2 * static_cast<double>(count) * std::log(gap);
        if (!(cost < evidence.cost)) {
            break;
        }
        evidence = {cost, {}};
        for (const Trial* trial : {&trials.front(), &trials.back()}) {
            const Values misses = fitter.pass(trial->values, trial->unevenness).whitened;
            const auto worst = static_cast<std::size_t>(
                std::ranges::max_element(misses, {}, [](double miss) { return std::abs(miss); }) -
                misses.begin());
            // With uneven bounces, a wrong time shows most in the next one.
            evidence.suspects.push_back(trial->unevenness > 0 && worst > 0 ? worst - 1 : worst);
        }
    }
    return evidence;
}

} // namespace bouncelab
