#include "core/instruments/catalogue.h"

#include <algorithm>

/// NAMEInstrument(), which core/instruments/NAME defines.
#define BOUNCELAB_INSTRUMENT(name)                                                                           \
    [] {                                                                                                     \
        const Instrument& name##Instrument();                                                                \
        return &name##Instrument();                                                                          \
    }()

namespace bouncelab {

const std::vector<const Instrument*>& instruments() {
    static const std::vector<const Instrument*> all{
        // clang-format off
        BOUNCELAB_INSTRUMENT(poincare),
        BOUNCELAB_INSTRUMENT(lyapunov),
        BOUNCELAB_INSTRUMENT(map),
        BOUNCELAB_INSTRUMENT(bifurcation),
        BOUNCELAB_INSTRUMENT(sweep),
        BOUNCELAB_INSTRUMENT(power),
        BOUNCELAB_INSTRUMENT(returnMap),
        BOUNCELAB_INSTRUMENT(outcomes),
        // clang-format on
    };
    return all;
}

const Instrument* instrumentNamed(std::string_view name) {
    const auto found = std::ranges::find(instruments(), name, &Instrument::name);
    return found == instruments().end() ? nullptr : *found;
}

ParameterSpec openInstrumentSpec() {
    ParameterSpec spec{.key = keys::view::instrument,
                       .label = Core::phrase("Instrument"),
                       .help = Core::phrase("The instrument that is open."),
                       .kind = ValueKind::Choice,
                       .fallback = std::string("none"),
                       .choices = {{"none", Core::phrase("None")}}};
    for (const Instrument* instrument : instruments()) {
        spec.choices.push_back({instrument->name, instrument->title});
    }
    return spec;
}

const Instrument* openInstrument(const Parameters& view) {
    return instrumentNamed(view.text(keys::view::instrument));
}

void checkInstrumentSettings(const Scenario& scenario) {
    for (const Instrument* instrument : instruments()) {
        if (instrument->check != nullptr) {
            instrument->check(scenario.analysis);
        }
    }
}

} // namespace bouncelab
