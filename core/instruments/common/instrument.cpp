#include "core/instruments/common/instrument.h"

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

const char* ignoredByExponents(const Scenario& scenario, const ParameterSpec& spec) {
    return spec.key == scenario.model->info.precisionKey ? "exponents are always computed in double precision"
                                                         : nullptr;
}

} // namespace bouncelab
