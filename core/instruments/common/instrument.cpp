#include "core/instruments/common/instrument.h"
#include "core/base/errors.h"
#include "core/base/letter_case.h"

#include <algorithm>

namespace bouncelab {

ParameterSpec wholeSetting(NumberKey key, Phrase label, Phrase help, double fallback, Interval limits) {
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Integer,
            .fallback = fallback,
            .limits = limits};
}

ParameterSpec listSetting(NumbersKey key, Phrase label, Phrase help) {
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Numbers,
            .fallback = std::vector<double>(),
            .limits = {-1e200, 1e200}};
}

ParameterSpec wordSetting(TextKey key, Phrase label, Phrase help) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
}

ParameterSpec automatic(ParameterSpec spec) {
    spec.fallback = -1.0;
    spec.whenUnset = Core::phrase("auto");
    return spec;
}

std::size_t countOr(const Parameters& settings, NumberKey key, std::size_t whenUnset) {
    return settings.isSet(key) ? settings.count(key) : whenUnset;
}

std::size_t chosenQuantity(const Parameters& settings, TextKey key, std::span<const Quantity> offered) {
    const std::string wanted = lowerCase(settings.text(key));
    const auto found = wanted.empty() ? offered.begin() : std::ranges::find(offered, wanted, &Quantity::key);
    if (found == offered.end()) {
        std::vector<std::string> keys;
        std::ranges::transform(offered, std::back_inserter(keys), &Quantity::key);
        throw InputError(Core::tr("\"{}\" is {}; for this motion it must be one of {}", key.name(),
                                  describe(settings.value(key)), fmt::join(keys, ", ")));
    }
    return static_cast<std::size_t>(found - offered.begin());
}

const char* ignoredByExponents(const Scenario& scenario, const ParameterSpec& spec) {
    return spec.key == scenario.model->info.precisionKey ? "exponents are always computed in double precision"
                                                         : nullptr;
}

} // namespace bouncelab
