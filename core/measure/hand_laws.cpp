#include "core/measure/hand_laws.h"

#include "core/math/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

/// The sources of scatter that all these tables have. A reading errs by a like amount whatever its size,
/// which `effects` turn into the fitted quantity. Repeats may share an error, as of a drop height that was
/// set once.
void addReadingErrors(MixedProblem& problem, const HandValues& values, const Values& effects) {
    const Points points = values.points;
    problem.sources.insert(problem.sources.begin(), [effects](std::size_t i, std::size_t j) {
        return i == j ? effects[i] * effects[i] : 0;
    });
    if (points.front().x != points.back().x &&
        std::ranges::adjacent_find(points, {}, &Point::x) != points.end()) {
        problem.sources.emplace_back([effects, points](std::size_t i, std::size_t j) {
            return points[i].x == points[j].x ? effects[i] * effects[j] : 0;
        });
    }
    problem.rounding = [effects, points, variance = values.step * values.step / 12](std::size_t i,
                                                                                    std::size_t j) {
        return points[i] == points[j] ? variance * effects[i] * effects[j] : 0;
    };
}

/// ln(e/e₀), for e = e₀·(1 + share).
double logGain(double share) {
    return std::log(std::max(1 + share, 0.01));
}

/// The logarithms of the peaks from the release on, as each bounce multiplies the height by e², with
/// e = exp(loss)·(1 + change·(speed − reference)).
Values logPeaks(double release, double loss, double change, double reference, const HandValues& values) {
    Values logs{release};
    while (static_cast<double>(logs.size()) <= values.points.back().x + 1) {
        const double speed = std::sqrt(2 * values.gravity * std::exp(logs.back()));
        logs.push_back(
            std::clamp(logs.back() + 2 * (loss + logGain(change * (speed - reference))), -100.0, 100.0));
    }
    return logs;
}

} // namespace

/// Each drop gives a restitution of its own: √(rebound/drop), or flight·g/2 over the speed of impact.
HandLaw lawOfDrops(const HandValues& values, bool sloping) {
    const auto speedFrom = [g = values.gravity](double height) { return std::sqrt(2 * g * height); };
    const std::function<double(double)> rough = roughDrops(values.points, values.timed);
    HandLaw law{.height = {values.points.back().x}, .terms = sloping ? 2U : 1U};
    MixedProblem problem{.terms = {Values(values.points.size(), 1)}};
    Values effects;
    for (const auto [height, y] : values.points) {
        const double speed = speedFrom(height);
        problem.measured.push_back(values.timed ? y * values.gravity / (2 * speed) : std::sqrt(y / height));
        effects.push_back(values.timed ? values.gravity / (2 * speed)
                                       : 0.5 / std::sqrt(rough(height) * height));
        law.bounces.push_back({speed, problem.measured.back()});
        law.reference += speed / static_cast<double>(values.points.size());
    }
    if (sloping) {
        std::ranges::transform(law.bounces, std::back_inserter(problem.terms.emplace_back()),
                               [&](const OwnBounce& bounce) { return bounce.speed - law.reference; });
    }
    problem.sources = {[](std::size_t i, std::size_t j) { return i == j ? 1.0 : 0.0; }}; // uneven bounces
    addReadingErrors(problem, values, effects);
    const std::vector<Coefficient> fitted = fitMixed(problem);
    law.restitution = fitted.front();
    law.slope = sloping ? fitted.back() : Coefficient();
    law.at = [speedFrom, timed = values.timed, g = values.gravity, e0 = law.restitution.value,
              slope = law.slope.value, reference = law.reference](double height) {
        const double e = e0 + slope * (speedFrom(height) - reference);
        return timed ? 2 * e * speedFrom(height) / g : e * e * height;
    };
    return law;
}

HandLaw lawOfPeaks(const HandValues& values, bool sloping) {
    const Points points = values.points;
    const auto numberOf = [points](std::size_t i) { return static_cast<std::size_t>(points[i].x); };
    const auto speedAt = [&](double logHeight) {
        return std::sqrt(2 * values.gravity * std::exp(logHeight));
    };
    HandLaw law{.terms = sloping ? 3U : 2U};
    std::vector<std::size_t> trials(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        trials[i] = i > 0 && points[i].x == points[i - 1].x ? trials[i - 1] + 1 : 0;
        for (std::size_t j = 0; j < i; ++j) {
            if (trials[j] == trials[i] && points[j].x + 1 == points[i].x) {
                law.bounces.push_back({speedAt(std::log(points[j].y)), std::sqrt(points[i].y / points[j].y)});
            }
        }
    }
    const std::function<double(double)> rough = roughPeaks(points);
    const double first = points.front().x;
    const double loss = std::log(rough(first + 1) / rough(first)) / 2;
    Values logs = logPeaks(std::log(rough(first)) - 2 * loss * first, loss, 0, 0, values);
    // The high peaks tell most, so the mean speed leans to them.
    double weights = 0;
    for (std::size_t n = numberOf(0); n < numberOf(points.size() - 1); ++n) {
        law.reference += speedAt(logs[n]) * speedAt(logs[n]);
        weights += speedAt(logs[n]);
    }
    law.reference /= weights;

    // The speeds and the weights come from the fit before.
    std::vector<Coefficient> fitted;
    double change = 0;
    for (int round = 0; round < 5; ++round) {
        MixedProblem problem{.terms = std::vector<Values>(law.terms)};
        Values effects;
        for (std::size_t i = 0; i < points.size(); ++i) {
            problem.measured.push_back(std::log(points[i].y));
            effects.push_back(std::exp(-logs[numberOf(i)]));
            double excess = 0;
            for (std::size_t n = 0; n < numberOf(i); ++n) {
                const double faster = speedAt(logs[n]) - law.reference;
                excess += faster;
                problem.measured.back() -=
                    2 * (logGain(change * faster) - change * faster); // what is not linear
            }
            const std::array row{1.0, 2 * points[i].x, 2 * excess};
            for (std::size_t term = 0; term < law.terms; ++term) {
                problem.terms[term].push_back(row.at(term));
            }
        }
        // An uneven bounce shifts all later peaks of its trial.
        problem.sources = {[&](std::size_t i, std::size_t j) {
            return trials[i] == trials[j] ? std::min(points[i].x, points[j].x) : 0;
        }};
        addReadingErrors(problem, values, effects);
        fitted = fitMixed(problem);
        change = sloping ? fitted[2].value : 0;
        logs = logPeaks(fitted[0].value, fitted[1].value, change, law.reference, values);
    }
    const auto scaled = [](Coefficient coefficient, double value, double factor) {
        return Coefficient{value,
                           coefficient.error ? std::optional(*coefficient.error * factor) : std::nullopt,
                           coefficient.chanceOfZero, coefficient.worstError * factor};
    };
    const double e = std::exp(fitted[1].value);
    law.height = scaled(fitted[0], std::exp(logs[0]), std::exp(logs[0]));
    law.restitution = scaled(fitted[1], e, e);
    law.slope = sloping ? scaled(fitted[2], e * fitted[2].value, e) : Coefficient();
    law.at = [logs](double number) {
        const auto whole = std::min(static_cast<std::size_t>(number), logs.size() - 2);
        return std::exp(std::lerp(logs[whole], logs[whole + 1], number - static_cast<double>(whole)));
    };
    return law;
}

std::array<double, 2> sharesOfErrorInFlights(const Values& flights) {
    MixedProblem problem{.terms = std::vector<Values>(2),
                         .rounding = [](std::size_t, std::size_t) { return 0.0; }};
    for (const double flight : flights) {
        problem.measured.push_back(std::log(flight));
        problem.terms[0].push_back(1);
        problem.terms[1].push_back(static_cast<double>(problem.measured.size()));
    }
    // An impact may be mistimed for both its flights, a flight may be misread, and its bounce may be uneven.
    problem.sources = {
        [&](std::size_t i, std::size_t j) {
            return (i == j ? 2 : i == j + 1 || j == i + 1 ? -1 : 0) / (flights[i] * flights[j]);
        },
        [&](std::size_t i, std::size_t j) { return i == j ? 1 / (flights[i] * flights[j]) : 0; },
        [](std::size_t i, std::size_t j) { return static_cast<double>(std::min(i, j) + 1); }};
    const std::vector<Coefficient> fitted = fitMixed(problem);
    return {fitted[0].error.value_or(0), fitted[1].error.value_or(0)};
}

std::function<double(double)> roughDrops(Points points, bool timed) {
    const double power = timed ? 0.5 : 1;
    Values factors;
    std::ranges::transform(points, std::back_inserter(factors),
                           [&](Point p) { return p.y / std::pow(p.x, power); });
    return [factor = medianValue(factors), power](double height) { return factor * std::pow(height, power); };
}

/// Theil and Sen's line through the logarithms.
std::function<double(double)> roughPeaks(Points points) {
    Values slopes;
    for (const Point a : points) {
        for (const Point b : points) {
            if (a.x < b.x) {
                slopes.push_back(std::log(b.y / a.y) / (b.x - a.x));
            }
        }
    }
    const double slope = medianValue(slopes);
    Values starts;
    std::ranges::transform(points, std::back_inserter(starts),
                           [&](Point p) { return std::log(p.y) - slope * p.x; });
    return [start = medianValue(starts), slope](double number) { return std::exp(start + slope * number); };
}

} // namespace bouncelab
