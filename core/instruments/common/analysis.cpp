#include "core/instruments/common/analysis.h"

#include "core/base/errors.h"
#include "core/instruments/common/wording.h"

namespace bouncelab {

Analysis::Analysis(const Instrument& instrument, Scenario scenario, Needs needs)
    : instrument_(instrument), scenario_(std::move(scenario)) {
    if (needs == Needs::WholeState && model().info.hasWaves) {
        throw InputError(Core::tr(
            "This instrument needs a motion that the ball's place and velocity settle, and here "
            "the sheet's waves take part too. Use a system without waves, or the divergence chart."));
    }
    if (needs != Needs::Nothing && scenario_.interacts()) {
        throw InputError(
            Core::tr("This instrument follows one ball alone, and here the balls hit each other. "
                     "Turn collisions off, or use the divergence chart."));
    }
}

void checkPointCount(const Parameters& settings, NumberKey groups, NumberKey each, std::size_t moreGroups) {
    constexpr std::size_t mostPoints = 10'000'000;
    if (const std::size_t points = (settings.count(groups) + moreGroups) * settings.count(each);
        points > mostPoints) {
        throw InputError(Core::tr("These settings make {} points, and the limit is {}. Lower {} or {}.",
                                  countText(points), countText(mostPoints),
                                  settingName(settings.spec(groups)), settingName(settings.spec(each))));
    }
}

} // namespace bouncelab
