#include "core/analysis/analysis.h"

#include "core/analysis/bifurcation.h"
#include "core/analysis/chaos_map.h"
#include "core/analysis/lyapunov.h"
#include "core/analysis/poincare.h"
#include "core/engine/errors.h"
#include "core/io/translation.h"

#include <fmt/core.h>

#include <algorithm>

namespace bouncelab {

std::unique_ptr<Analysis> makeAnalysis(Instrument instrument, const Scenario& scenario,
                                       const Analysis* earlier) {
    switch (instrument) {
    case Instrument::Poincare:
        return std::make_unique<PoincareAnalysis>(scenario, dynamic_cast<const PoincareAnalysis*>(earlier));
    case Instrument::Lyapunov:
        return std::make_unique<LyapunovAnalysis>(scenario);
    case Instrument::Map:
        return std::make_unique<MapAnalysis>(scenario);
    case Instrument::Bifurcation:
        break;
    }
    return std::make_unique<BifurcationAnalysis>(scenario);
}

void checkPointCount(const Parameters& settings, const char* groups, const char* each,
                     std::size_t moreGroups) {
    constexpr std::size_t mostPoints = 10'000'000;
    if (const std::size_t points = (settings.count(groups) + moreGroups) * settings.count(each);
        points > mostPoints) {
        throw InputError(Core::tr(
            "These settings make {} points, and the limit is {}. Lower {} (\"{}\") or {} (\"{}\").", points,
            mostPoints, settings.spec(groups).label, groups, settings.spec(each).label, each));
    }
}

} // namespace bouncelab
