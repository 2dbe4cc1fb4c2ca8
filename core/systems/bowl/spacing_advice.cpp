#include "core/systems/bowl/spacing_advice.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/bowl/setup.h"

#include <array>

namespace bouncelab::bowl {

std::vector<Advice> adviceOnSpacing(const Parameters& parameters) {
    const Setup setup(parameters);
    // A few rounding errors, as a share of the radius, in each precision.
    constexpr std::array finestShare{1e-15, 1e-31, 1e-99};
    // A drop down the axis is an exception: x stays as small as the spacing, and is rounded in proportion.
    const bool onAxis = setup.x == 0 && setup.vx == 0;
    const auto finest = [&](std::size_t precision) {
        return onAxis ? 1e-250 : finestShare.at(precision) * setup.radius;
    };
    auto precision = static_cast<std::size_t>(setup.precision);
    if (setup.balls < 2 || setup.spacing == 0 || setup.spacing >= finest(precision)) {
        return {};
    }

    const std::vector<Choice>& choices = parameters.spec(keys::bowl::precision).choices;
    Advice advice{keys::bowl::spacing,
                  Core::tr("A spacing of {} m is lost in rounding at {}, so the balls' "
                           "distances would show rounding error and not the spacing.",
                           roundedText(setup.spacing), choices[precision].label.translated())};
    while (precision < choices.size() && setup.spacing < finest(precision)) {
        ++precision;
    }
    Parameters remedy = parameters;
    if (precision < choices.size()) {
        remedy.set(keys::bowl::precision, choices[precision].key);
        advice.remedyLabel = Core::tr("Use {}", choices[precision].label.translated());
        if (setup.balls > mostLongFloatBalls) {
            remedy.set(keys::bowl::balls, 256.0);
            advice.remedyLabel = Core::tr("Use {} and 256 balls", choices[precision].label.translated());
        }
    } else {
        const double spacing = 100 * finest(static_cast<std::size_t>(setup.precision));
        remedy.set(keys::bowl::spacing, spacing);
        advice.remedyLabel = Core::tr("Use a spacing of {} m", roundedText(spacing));
    }
    if (problemsOf(Setup(remedy)).empty()) {
        advice.remedy = remedy;
    }
    return {advice};
}

} // namespace bouncelab::bowl
