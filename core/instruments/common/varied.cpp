#include "core/instruments/common/varied.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/instruments/common/following.h"
#include "core/scenario/record_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// Whether the drive stops when this parameter is 0, but keeps its period when it is halved.
bool isDriveStrength(const Scenario& scenario, const ParameterSpec& spec) {
    const Model& model = *scenario.model;
    const auto periodAt = [&](double value) -> std::optional<double> {
        if (objection(spec, value)) {
            return std::nullopt;
        }
        const Parameters changed = scenario.parameters.with(spec.key, value);
        return model.check(changed).empty() ? std::optional(model.abilities.drivePeriod(changed))
                                            : std::nullopt;
    };
    const double period = model.abilities.drivePeriod(scenario.parameters);
    return period > 0 && periodAt(0) == 0 && periodAt(scenario.parameters.number(spec.key) / 2) == period;
}

bool isSweptKind(const ParameterSpec& spec) {
    return (spec.kind == ValueKind::Real || spec.kind == ValueKind::Integer) && !spec.looksOnly;
}

ParameterSpec specAtPath(const Scenario& scenario, const std::string& path) {
    ParameterSpec spec = scenario.parameters.spec(path);
    spec.key = path;
    return spec;
}

std::optional<ParameterSpec> strengthInPieces(const Scenario& scenario) {
    constexpr std::size_t mostSearched = 50; // each number that is tried costs a check of all the pieces
    const std::span<const Parameters> pieces = sweptPieces(scenario);
    if (pieces.size() > mostSearched || !(scenario.model->abilities.drivePeriod(scenario.parameters) > 0)) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        for (const ParameterSpec* own : sweepableInPiece(pieces[index])) {
            ParameterSpec spec =
                specAtPath(scenario, pathTo(scenario.model->info.piecesKey.name(), index, own->key));
            if (isDriveStrength(scenario, spec)) {
                return spec;
            }
        }
    }
    return std::nullopt;
}

ParameterSpec chosenParameter(const Scenario& scenario, const VariedSetting& setting) {
    const std::vector<const ParameterSpec*> specs = sweepableParameters(scenario);
    const std::string& wanted = scenario.analysis.text(setting.parameter);
    if (specs.empty()) {
        throw InputError(Core::tr("This system has no number that can be swept."));
    }
    if (wanted.empty() || isSweepable(scenario, wanted)) {
        return specAtPath(scenario, wanted.empty() ? setting.usualParameter(scenario) : wanted);
    }
    if (scenario.parameters.find(wanted.substr(0, wanted.find('.'))) == nullptr) {
        std::vector<std::string> keys;
        std::ranges::transform(specs, std::back_inserter(keys), &ParameterSpec::key);
        throw InputError(fmt::format("\"{}\": {}", setting.parameter.name(),
                                     unknownWord(Core::tr("parameter"), wanted, keys)));
    }
    try {
        specAtPath(scenario, wanted);
    } catch (const InputError& noSuchPath) {
        throw InputError(fmt::format("\"{}\": {}", setting.parameter.name(), noSuchPath.what()));
    }
    throw InputError(Core::tr("\"{}\" cannot be swept: it is not a number that changes this motion. "
                              "Choose another parameter.",
                              wanted));
}

Interval withinLimits(Interval range, const ParameterSpec& spec) {
    if (spec.kind == ValueKind::Integer) {
        range = {std::floor(range.low), std::ceil(range.high)};
    }
    return {std::max(range.low, spec.limits.low), std::min(range.high, spec.limits.high)};
}

double presentValue(const Scenario& scenario, const ParameterSpec& spec) {
    return scenario.parameters.isSet(spec.key) ? scenario.parameters.number(spec.key) : 0;
}

} // namespace

std::vector<double> Varied::values(std::size_t count) const {
    std::vector<double> all;
    for (std::size_t i = 0; i < count; ++i) {
        const double value = std::lerp(from, to, static_cast<double>(i) / static_cast<double>(count - 1));
        all.push_back(parameter->kind == ValueKind::Integer ? std::round(value) : value);
    }
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

Varied VariedSetting::of(const Scenario& scenario) const {
    const auto spec = std::make_shared<const ParameterSpec>(chosenParameter(scenario, *this));
    const std::vector<double>& given = scenario.analysis.numbers(range);
    if (given.size() != 2) {
        const Interval usual = withinLimits(usualRange(scenario, *spec), *spec);
        return {spec, usual.low, usual.high};
    }
    for (const double end : given) {
        if (const auto reason = objection(*spec, end)) {
            throw InputError(Core::tr("An end of the range for \"{}\" {}.", spec->key, *reason));
        }
    }
    if (given[0] == given[1]) {
        throw InputError(Core::tr("The range for \"{}\" starts and ends at {}; its ends must differ.",
                                  spec->key, describe(given[0])));
    }
    return {spec, given[0], given[1]};
}

Parameters VariedSetting::pinnedIn(const Parameters& settings, const Varied& varied) const {
    return settings.with(parameter, varied.key()).with(range, std::vector{varied.from, varied.to});
}

void VariedSetting::check(const Parameters& settings) const {
    if (const std::size_t count = settings.numbers(range).size(); count != 0 && count != 2) {
        throw InputError(
            Core::tr("\"{}\" has a length of {}; it must be empty, or hold the first and the last value",
                     range.name(), count));
    }
}

bool VariedSetting::suitOptions(Parameters& settings, const Parameters& inFile,
                                std::span<const KeyName> given) const {
    const auto changed = [&](KeyName key) { return settings.value(key) != inFile.value(key); };
    if (changed(parameter) && !inFile.text(parameter).empty() &&
        std::ranges::count(given, KeyName(range)) == 0) {
        settings.set(range, std::vector<double>());
    }
    return changed(parameter) || changed(range);
}

bool VariedSetting::overrides(const Scenario& scenario, const ParameterSpec& spec) const {
    return scenario.parameters.ownerOf(of(scenario).key()) == spec.key &&
           !scenario.analysis.numbers(range).empty();
}

std::vector<Parameters> VariedSetting::ends(const Scenario& scenario) const {
    const Varied varied = of(scenario);
    return {scenario.parameters.with(varied.key(), varied.from),
            scenario.parameters.with(varied.key(), varied.to)};
}

Scenario withPinned(Scenario scenario, std::initializer_list<const VariedSetting*> axes) {
    try {
        for (const VariedSetting* axis : axes) {
            scenario.analysis = axis->pinnedIn(scenario.analysis, axis->of(scenario));
        }
    } catch (const InputError&) {
        return scenario; // starting it will tell the user
    }
    return scenario;
}

std::vector<const ParameterSpec*> sweepableParameters(const Scenario& scenario) {
    std::vector<const ParameterSpec*> specs;
    const Parameters lone = alone(*scenario.model, scenario.parameters);
    for (const ParameterSpec& spec : scenario.parameters.table()) {
        if (isSweptKind(spec) && spec.key != scenario.model->info.ensembleKey && spec.appliesTo(lone) &&
            spec.appliesTo(scenario.parameters)) {
            specs.push_back(&spec);
            if (spec.alternative && !spec.alternative->spec->key.empty()) {
                specs.push_back(spec.alternative->spec.get());
            }
        }
    }
    return specs;
}

std::vector<const ParameterSpec*> sweepableInPiece(const Parameters& piece) {
    std::vector<const ParameterSpec*> specs;
    for (const ParameterSpec& spec : piece.table()) {
        if (isSweptKind(spec) && spec.appliesTo(piece)) {
            specs.push_back(&spec);
        }
    }
    return specs;
}

std::span<const Parameters> sweptPieces(const Scenario& scenario) {
    const RecordsKey key = scenario.model->info.piecesKey;
    return key.empty() ? std::span<const Parameters>() : scenario.parameters.records(key);
}

bool isSweepable(const Scenario& scenario, const std::string& path) {
    const Parameters* record = recordAt(scenario.parameters, path);
    if (record == nullptr) {
        return std::ranges::count(sweepableParameters(scenario), path, &ParameterSpec::key) > 0;
    }
    return path.substr(0, path.find('.')) == scenario.model->info.piecesKey.name() &&
           std::ranges::count(sweepableInPiece(*record), &scenario.parameters.spec(path)) > 0;
}

std::string firstSweepable(const Scenario& scenario, const std::vector<std::string>& keys) {
    const std::vector<const ParameterSpec*> specs = sweepableParameters(scenario);
    const auto found = std::ranges::find_first_of(keys, specs, {}, {}, &ParameterSpec::key);
    return found != keys.end() ? *found : specs.front()->key;
}

std::string startKeyOf(const Scenario& scenario, std::optional<std::size_t> column) {
    const ParameterSpec* spec = column ? scenario.model->info.startOf(*column) : nullptr;
    return spec != nullptr ? spec->key : std::string();
}

std::string strengthOrHeight(const Scenario& scenario) {
    if (const std::optional<ParameterSpec> strength = strengthInPieces(scenario)) {
        return strength->key;
    }
    for (const ParameterSpec* spec : sweepableParameters(scenario)) {
        if (isDriveStrength(scenario, *spec)) {
            return spec->key;
        }
    }
    return firstSweepable(scenario, {startKeyOf(scenario, scenario.model->info.heightColumn)});
}

Interval aroundValue(const Scenario& scenario, const ParameterSpec& spec) {
    const double value = presentValue(scenario, spec);
    return value != 0 ? Interval{value - std::abs(value) / 2, value + std::abs(value) / 2} : Interval{0, 1};
}

Interval naturalRange(const Scenario& scenario, const ParameterSpec& spec) {
    if (const auto& slider = spec.slider; slider && !isDriveStrength(scenario, spec)) {
        const Interval usual{slider->low, slider->high};
        const double value = presentValue(scenario, spec);
        if (value == 0 || (usual.contains(value) && std::abs(value) > usual.length() / 100)) {
            return usual;
        }
    }
    return aroundValue(scenario, spec);
}

std::optional<Parameters> aloneAt(const Scenario& scenario,
                                  std::initializer_list<std::pair<const Varied*, double>> values) {
    Parameters parameters = scenario.parameters;
    try {
        // An alternative form goes last, since it depends on the other values.
        for (const bool isLast : {false, true}) {
            for (const auto& [varied, value] : values) {
                if ((parameters.ownerOf(varied->key()) != varied->key()) == isLast) {
                    parameters.set(varied->key(),
                                   varied->parameter->kind == ValueKind::Integer ? std::round(value) : value);
                }
            }
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    parameters = alone(*scenario.model, parameters);
    return scenario.model->check(parameters).empty() ? std::optional(std::move(parameters)) : std::nullopt;
}

void requireSomeValid(const Scenario& scenario, const Varied& varied, std::span<const double> values) {
    const Model& model = *scenario.model;
    // Each throws if an alternative form takes its parameter past a limit.
    const std::array ends{scenario.parameters.with(varied.key(), varied.from),
                          scenario.parameters.with(varied.key(), varied.to)};
    if (std::ranges::none_of(
            values, [&](double value) { return aloneAt(scenario, {{&varied, value}}).has_value(); })) {
        const Problem problem = model.check(alone(model, ends.back())).front();
        throw InputError(Core::tr("No value of \"{}\" from {} to {} fits the other parameters: \"{}\" {}.",
                                  varied.key(), exactText(varied.from), exactText(varied.to), problem.key,
                                  problem.message));
    }
}

bool sweepsTheStart(const Scenario& scenario, const Varied& varied) {
    const Model& model = *scenario.model;
    const std::string& key = varied.key();
    const Parameters own = alone(model, scenario.parameters);
    const Parameters other = own.with(key, varied.from != own.number(key) ? varied.from : varied.to);
    // Resuming sets the whole start, and nothing else.
    const auto resumed = model.abilities.resume(other, model.start(own)->sample(0).state);
    return resumed && resumed->number(key) != other.number(key);
}

std::optional<std::string> obstacleToContinuing(const Scenario& scenario, const Varied& varied) {
    const Model& model = *scenario.model;
    const Parameters own = alone(model, scenario.parameters);
    if (!model.abilities.resume(own, model.start(own)->sample(0).state)) {
        return Core::tr("This model cannot go on from a given state.");
    }
    if (sweepsTheStart(scenario, varied)) {
        return Core::tr("\"{}\" is part of the start, so each of its values must start afresh.",
                        varied.key());
    }
    return std::nullopt;
}

} // namespace bouncelab
