#include "core/import/class_means.h"

#include "core/base/numbers.h"
#include "core/math/statistics.h"
#include "core/measure/scaling.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

struct CountedValue {
    const std::string* name;
    double value;
    double error; ///< 0 if it is not known, as of a single drop.
};

double middleOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Cochran's Q, which follows χ² if all values have one truth.
bool differBeyondErrors(const std::vector<CountedValue>& values) {
    double weights = 0;
    double weighted = 0;
    for (const CountedValue& one : values) {
        weights += std::pow(one.error, -2);
        weighted += one.value * std::pow(one.error, -2);
    }
    double q = 0;
    for (const CountedValue& one : values) {
        q += std::pow((one.value - weighted / weights) / one.error, 2);
    }
    constexpr double endless = 1e6; // degrees of freedom, with which F is χ² over its own
    const double freedom = static_cast<double>(values.size()) - 1;
    return chanceOfRatio(q / freedom, freedom, endless) < rareChance;
}

/// By the median distance from the median, which the far values themselves do not widen.
std::vector<std::string> farAmong(const std::vector<CountedValue>& values, double median) {
    constexpr std::size_t fewest = 4;
    constexpr double reach = 6;              // in standard deviations
    constexpr double perDistance = 1.482602; // a normal law's standard deviation over that distance
    std::vector<double> distances(values.size());
    std::ranges::transform(values, distances.begin(),
                           [median](const CountedValue& one) { return std::abs(one.value - median); });
    const double usual = perDistance * middleOf(distances);
    std::vector<std::string> names;
    for (std::size_t i = 0; values.size() >= fewest && i < values.size(); ++i) {
        if (const double scale = std::max(usual, values[i].error);
            scale > 0 && distances[i] > reach * scale) {
            names.push_back(*values[i].name);
        }
    }
    return names;
}

ClassMean meanOf(const ClassQuantity& quantity, const std::vector<CountedValue>& values) {
    ClassMean result{.quantity = quantity, .count = values.size()};
    if (values.size() < 2) {
        return result;
    }
    const auto count = static_cast<double>(values.size());
    std::vector<double> plain;
    double mean = 0;
    double ownVariance = 0;
    for (const CountedValue& one : values) {
        plain.push_back(one.value);
        mean += one.value / count;
        ownVariance += std::pow(one.error / count, 2);
    }
    double squares = 0;
    for (const double value : plain) {
        squares += std::pow(value - mean, 2);
    }
    result.spread = std::sqrt(squares / (count - 1));
    const double error =
        std::max(studentWidening(count - 1) * result.spread / std::sqrt(count), std::sqrt(ownVariance));
    if (error <= 1e-12 * std::abs(mean)) { // equal values without errors tell nothing of the mean's
        return result;
    }
    result.mean = {std::string(quantity.key), quantity.label.translated(), std::string(quantity.unit), mean,
                   error};
    result.median = middleOf(plain);
    result.differ =
        std::ranges::min(values, {}, &CountedValue::error).error > 0 && differBeyondErrors(values);
    result.far = farAmong(values, result.median);
    return result;
}

} // namespace

std::span<const ClassQuantity> classQuantities() {
    static constexpr std::array all{ClassQuantity{"restitution", Core::phrase("Restitution"), ""},
                                    ClassQuantity{"gravity", Core::phrase("Gravity"), "m/s²", true},
                                    ClassQuantity{"height", Core::phrase("Drop height"), "m", true},
                                    ClassQuantity{"frequency", Core::phrase("Frequency"), "Hz"},
                                    ClassQuantity{"damping", Core::phrase("Damping"), "1/s"}};
    return all;
}

bool hasFalseScale(const ClassRow& row) {
    return row.hasWarnings() && std::ranges::any_of(row.estimates, [](const Estimate& one) {
               return one.key == "gravity" && one.known && one.error && !earthlyGravity.contains(one.value);
           });
}

const Estimate* resultIn(const ClassRow& row, const ClassQuantity& quantity) {
    const auto found = std::ranges::find(row.estimates, quantity.key, &Estimate::key);
    return found != row.estimates.end() && found->known && found->unit == quantity.unit &&
                   (found->error || !quantity.hangsOnScale)
               ? &*found
               : nullptr;
}

const Estimate* countedIn(const ClassRow& row, const ClassQuantity& quantity) {
    const Estimate* result = resultIn(row, quantity);
    const bool spoilt = quantity.hangsOnScale && hasFalseScale(row);
    return row.counts && !spoilt ? result : nullptr;
}

std::vector<ClassMean> classMeans(const std::vector<ClassRow>& rows) {
    std::vector<ClassMean> means;
    for (const ClassQuantity& quantity : classQuantities()) {
        std::vector<CountedValue> values;
        for (const ClassRow& row : rows) {
            if (const Estimate* result = countedIn(row, quantity)) {
                values.push_back({&row.file.name, result->value, result->error.value_or(0)});
            }
        }
        if (std::ranges::any_of(rows, [&](const ClassRow& row) { return resultIn(row, quantity); })) {
            means.push_back(meanOf(quantity, values));
        }
    }
    return means;
}

const ClassMean* mainMean(const std::vector<ClassMean>& means) {
    return means.empty() ? nullptr : &*std::ranges::max_element(means, {}, &ClassMean::count);
}

std::vector<Remark> remarksOn(const std::vector<ClassRow>& rows, const std::vector<ClassMean>& means) {
    std::vector<Remark> remarks;
    std::vector<std::string> spoilt;
    for (const ClassRow& row : rows) {
        if (row.counts && hasFalseScale(row)) {
            spoilt.push_back(row.file.name);
        }
    }
    if (!spoilt.empty()) {
        remarks.push_back({Core::tr("Gravity and height do not count where gravity is not the Earth's: {}",
                                    fmt::format("{}", fmt::join(spoilt, ", ")))});
    }
    std::vector<std::string> differing;
    for (const ClassMean& mean : means) {
        const std::string label = mean.quantity.label.translated();
        if (!mean.far.empty()) {
            const std::string unit = mean.quantity.unit.empty() ? "" : " " + std::string(mean.quantity.unit);
            remarks.push_back(
                {Core::tr("{}: the mean includes what lies far from the median of {}: {}", label,
                          roundedText(mean.median) + unit, fmt::format("{}", fmt::join(mean.far, ", "))),
                 {},
                 true});
        } else if (mean.differ) {
            differing.push_back(label);
        }
    }
    if (!differing.empty()) {
        remarks.push_back(
            {Core::tr("{}: the values differ by more than their errors, so the class did not all "
                      "measure the same. A mean's error allows for that",
                      fmt::format("{}", fmt::join(differing, ", ")))});
    }
    std::ranges::stable_partition(remarks, &Remark::warning);
    return remarks;
}

} // namespace bouncelab
