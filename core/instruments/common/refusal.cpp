#include "core/instruments/common/refusal.h"

#include "core/base/errors.h"
#include "core/base/translation.h"
#include "core/instruments/common/wording.h"
#include "core/systems/catalogue.h"

#include <fmt/ranges.h>

namespace bouncelab {
namespace {

struct Change {
    std::string words;
    Parameters parameters;
};

/// Another choice, something switched on that is now 0, or a part of the start switched off.
std::vector<Change> changesOf(const Model& model, const Parameters& parameters) {
    std::vector<Change> changes;
    for (const ParameterSpec& spec : parameters.table()) {
        const std::string name = settingName(spec);
        for (const Choice& choice : spec.choices) {
            if (choice.key != parameters.text(spec.key)) {
                changes.push_back(
                    {Core::tr("{} to \"{}\"", name, choice.key), parameters.with(spec.key, choice.key)});
            }
        }
        if (spec.kind == ValueKind::Real && spec.slider && spec.slider->high > 0 &&
            parameters.number(spec.key) == 0) {
            changes.push_back(
                {Core::tr("{} above 0", name), parameters.with(spec.key, spec.slider->high / 2)});
        }
    }
    if (const auto depth = model.info.depthColumn) {
        const std::string& place = model.info.state[*depth].key;
        const std::string velocity = "v" + place;
        changes.push_back({Core::tr(R"("{}" and "{}" to 0)", place, velocity),
                           parameters.with(place, 0.0).with(velocity, 0.0)});
    }
    return changes;
}

std::optional<std::string> remedyWithin(const Model& model, const Parameters& parameters,
                                        const Requirement& ability) {
    const auto works = [&](const Change& change) {
        return model.check(change.parameters).empty() && ability(model, change.parameters);
    };
    const std::vector<Change> changes = changesOf(model, parameters);
    for (const Change& change : changes) {
        if (works(change)) {
            return change.words;
        }
    }
    for (const Change& first : changes) {
        for (const Change& second : changesOf(model, first.parameters)) {
            if (works(second)) {
                return Core::tr("{} and {}", first.words, second.words);
            }
        }
    }
    return std::nullopt;
}

} // namespace

void refuse(const Scenario& scenario, std::string_view reason, const Requirement& ability) {
    if (const auto remedy = remedyWithin(*scenario.model, scenario.parameters, ability)) {
        throw InputError(Core::tr("{} Set {}.", reason, *remedy));
    }
    std::vector<std::string> systems;
    for (const Model* model : catalogue()) {
        if (ability(*model, model->defaults()) || remedyWithin(*model, model->defaults(), ability)) {
            systems.push_back(model->info.name);
        }
    }
    throw InputError(Core::tr("{} Use a system that has one: {}.", reason, fmt::join(systems, ", ")));
}

} // namespace bouncelab
