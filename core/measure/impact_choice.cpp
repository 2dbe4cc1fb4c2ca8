#include "core/measure/impact_choice.h"

#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/hand_laws.h"
#include "core/measure/options.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {

const ImpactLaw& LawsByShape::of(ImpactLaw::Shape shape) {
    if (!fitted_.contains(shape)) {
        fitted_.emplace(shape, fitImpactLaw(numbering_, shape, timing_));
    }
    return fitted_.at(shape);
}

bool comesClose(const ImpactLaw& law, Points impacts) {
    constexpr double mostScatter = 0.08; // of the mean flight
    const double meanFlight = (impacts.back().y - impacts.front().y) / (impacts.back().x - impacts.front().x);
    return std::min(law.fit.scatter, law.evenScatter) <= mostScatter * meanFlight;
}

ImpactLaw chosenLaw(const Numbering& numbering, const std::string& wish, LawsByShape& laws) {
    if (wish == "speed" && numbering.impacts.size() < 4) {
        throw OpenQuestion(Core::tr("a restitution that depends on speed needs at least 4 impacts"),
                           keys::fit::restitution);
    }
    // Two bounces always lie on a line, and three are 5 impacts.
    const std::size_t count = numbering.impacts.size();
    const ImpactLaw& constant = laws.of(ImpactLaw::Shape::Constant);
    if (wish == "speed" || (wish == "auto" && count >= 5)) {
        const ImpactLaw& straight = laws.of(ImpactLaw::Shape::Straight);
        // A strongly bent law scatters so much about a straight one that it can hide its own slope. A
        // straight one may even have no fall that gives the first flight.
        const bool isBeyondStraight =
            !errorOf(straight.fit, ImpactLaw::FallTime) && !comesClose(constant, numbering.impacts);
        if (count >= 7 && (wish == "speed" || isBeyondStraight || straight.chance < hintingChance ||
                           straight.fit.scatter < 0.6 * constant.fit.scatter)) {
            if (const ImpactLaw& bent = laws.of(ImpactLaw::Shape::Bent);
                bent.chance < rareChance || (isBeyondStraight && errorOf(bent.fit, ImpactLaw::FallTime) &&
                                             bent.evenScatter < constant.evenScatter / 5)) {
                return bent;
            }
        }
        if (wish == "speed" || straight.chance < rareChance) {
            return straight;
        }
    }
    return constant;
}

void allowForUnshown(ImpactLaw& law, const ImpactLaw& richer) {
    for (const ImpactLaw::Index index : {ImpactLaw::FallTime, ImpactLaw::Release}) {
        const double shift = richer.fit.values[index] - law.fit.values[index];
        law.fit.covariance[index][index] += std::isfinite(shift) ? shift * shift / 2 : 0;
    }
}

void allowForMisreadFlights(ImpactLaw& law, Points impacts) {
    constexpr std::size_t mostFlights = 100;
    Values flights;
    for (std::size_t i = 1; i < impacts.size() && impacts[i].x == static_cast<double>(i) && i <= mostFlights;
         ++i) {
        flights.push_back(impacts[i].y - impacts[i - 1].y);
    }
    if (flights.size() < 3) {
        return;
    }
    const auto [ofFall, ofRestitution] = sharesOfErrorInFlights(flights);
    for (const auto& [index, share] :
         {std::pair{ImpactLaw::FallTime, ofFall}, {ImpactLaw::Restitution, ofRestitution}}) {
        law.fit.covariance[index][index] = std::pow(share * law.fit.values[index], 2);
    }
}

} // namespace bouncelab
