#include "core/instruments/bifurcation/sweep.h"

#include "core/base/errors.h"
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

ParameterSpec chosenParameter(const Scenario& scenario) {
    const std::vector<const ParameterSpec*> specs = sweepableParameters(scenario);
    const std::string& wanted = scenario.analysis.text(keys::bifurcation::parameter);
    const ModelInfo& info = scenario.model->info;
    if (specs.empty()) {
        throw InputError(Core::tr("This system has no number that can be swept."));
    }
    if (wanted.empty()) {
        if (std::optional<ParameterSpec> strength = strengthInPieces(scenario)) {
            return std::move(*strength);
        }
        auto found =
            std::ranges::find_if(specs, [&](auto* spec) { return isDriveStrength(scenario, *spec); });
        for (const std::string& start : {std::string("height"), info.state[info.heightColumn].key}) {
            found = found != specs.end() ? found : std::ranges::find(specs, start, &ParameterSpec::key);
        }
        return found == specs.end() ? *specs.front() : **found;
    }
    if (isSweepable(scenario, wanted)) {
        return specAtPath(scenario, wanted);
    }
    if (scenario.parameters.find(wanted.substr(0, wanted.find('.'))) == nullptr) {
        std::vector<std::string> keys;
        std::ranges::transform(specs, std::back_inserter(keys), &ParameterSpec::key);
        throw InputError("\"bifurcation_parameter\": " + unknownWord(Core::tr("parameter"), wanted, keys));
    }
    try {
        specAtPath(scenario, wanted);
    } catch (const InputError& noSuchPath) {
        throw InputError(fmt::format("\"bifurcation_parameter\": {}", noSuchPath.what()));
    }
    throw InputError(Core::tr("\"{}\" cannot be swept: it is not a number that changes this motion. "
                              "Choose another parameter.",
                              wanted));
}

Interval naturalRange(const Scenario& scenario, const ParameterSpec& spec) {
    const double value = scenario.parameters.isSet(spec.key) ? scenario.parameters.number(spec.key) : 0;
    Interval range =
        value != 0 ? Interval{value - std::abs(value) / 2, value + std::abs(value) / 2} : Interval{0, 1};
    // A slider's range is of use only if the scenario is on its scale.
    if (const auto& slider = spec.slider; slider && !isDriveStrength(scenario, spec)) {
        const Interval usual{slider->low, slider->high};
        if (value == 0 || (usual.contains(value) && std::abs(value) > usual.length() / 100)) {
            range = usual;
        }
    }
    if (spec.kind == ValueKind::Integer) {
        range = {std::floor(range.low), std::ceil(range.high)};
    }
    return {std::max(range.low, spec.limits.low), std::min(range.high, spec.limits.high)};
}

} // namespace

std::vector<double> Sweep::values(std::size_t count) const {
    std::vector<double> all;
    for (std::size_t i = 0; i < count; ++i) {
        const double value = std::lerp(from, to, static_cast<double>(i) / static_cast<double>(count - 1));
        all.push_back(parameter->kind == ValueKind::Integer ? std::round(value) : value);
    }
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

Parameters Sweep::pinnedIn(Parameters settings) const {
    settings.set(keys::bifurcation::parameter, parameter->key);
    settings.set(keys::bifurcation::range, std::vector{from, to});
    settings.set(keys::bifurcation::channel, channel.quantity.key);
    return settings;
}

std::vector<const ParameterSpec*> sweepableParameters(const Scenario& scenario) {
    std::vector<const ParameterSpec*> specs;
    const Parameters lone = alone(*scenario.model, scenario.parameters);
    for (const ParameterSpec& spec : scenario.parameters.table()) {
        if (isSweptKind(spec) && spec.key != scenario.model->info.ensembleKey && spec.appliesTo(lone) &&
            spec.appliesTo(scenario.parameters)) {
            specs.push_back(&spec);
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

Sweep sweptRange(const Scenario& scenario) {
    const auto parameter = std::make_shared<const ParameterSpec>(chosenParameter(scenario));
    const ParameterSpec& spec = *parameter;
    const std::vector<double>& ends = scenario.analysis.numbers(keys::bifurcation::range);
    if (ends.size() != 2) {
        const Interval range = naturalRange(scenario, spec);
        return {parameter, range.low, range.high};
    }
    for (const double end : ends) {
        if (const auto reason = objection(spec, end)) {
            throw InputError(Core::tr("An end of the range for \"{}\" {}.", spec.key, *reason));
        }
    }
    if (ends[0] == ends[1]) {
        throw InputError(Core::tr("The range for \"{}\" starts and ends at {}; its ends must differ.",
                                  spec.key, describe(ends[0])));
    }
    return {parameter, ends[0], ends[1]};
}

std::vector<SweepChannel> channelsOf(const Scenario& scenario, const Sweep& range) {
    const Model& model = *scenario.model;
    const ModelInfo& info = model.info;
    std::vector<SweepChannel> channels;
    std::size_t leading = info.heightColumn;
    // The sweep itself may switch on the drive that a section needs.
    const std::string& key = range.parameter->key;
    for (const Parameters& tried : {scenario.parameters, scenario.parameters.with(key, range.to),
                                    scenario.parameters.with(key, range.from)}) {
        const Parameters parameters = alone(model, tried);
        if (const auto section =
                model.check(parameters).empty() ? model.abilities.section(parameters) : nullptr) {
            if (section->period() == 0) { // otherwise it only repeats the state
                channels = {{section->vertical(), SweepChannel::Source::SectionVertical},
                            {section->horizontal(), SweepChannel::Source::SectionHorizontal}};
            } else if (info.sidewaysColumn &&
                       section->horizontal().key == info.state[*info.sidewaysColumn].key) {
                leading = *info.sidewaysColumn;
            }
            break;
        }
    }
    channels.push_back({info.state[leading], SweepChannel::Source::Column, leading});
    for (std::size_t column = 0; column < info.state.size(); ++column) {
        if (column != leading) {
            channels.push_back({info.state[column], SweepChannel::Source::Column, column});
        }
    }
    channels.push_back(
        {{"energy", Core::phrase("Energy"), info.energyUnit}, SweepChannel::Source::TotalEnergy});
    return channels;
}

bool sweepsTheStart(const Scenario& scenario, const Sweep& sweep) {
    const Model& model = *scenario.model;
    const std::string& key = sweep.parameter->key;
    const Parameters own = alone(model, scenario.parameters);
    const double other = sweep.from != own.number(key) ? sweep.from : sweep.to;
    // Resuming sets the whole start, and nothing else.
    const auto resumed = model.abilities.resume(own.with(key, other), model.start(own)->sample(0).state);
    return resumed && resumed->number(key) != other;
}

std::optional<std::string> obstacleToContinuing(const Scenario& scenario, const Sweep& sweep) {
    const Model& model = *scenario.model;
    const Parameters own = alone(model, scenario.parameters);
    if (!model.abilities.resume(own, model.start(own)->sample(0).state)) {
        return Core::tr("This model cannot go on from a given state.");
    }
    if (sweepsTheStart(scenario, sweep)) {
        return Core::tr("\"{}\" is part of the start, so each of its values must start afresh.",
                        sweep.parameter->key);
    }
    return std::nullopt;
}

Sweep sweepOf(const Scenario& scenario) {
    Sweep sweep = sweptRange(scenario);
    const std::string& wanted = scenario.analysis.text(keys::bifurcation::channel);
    std::vector<std::string> keys;
    for (const SweepChannel& channel : channelsOf(scenario, sweep)) {
        if (wanted.empty() || channel.quantity.key == wanted) {
            sweep.channel = channel;
            return sweep;
        }
        keys.push_back(channel.quantity.key);
    }
    throw InputError("\"bifurcation_channel\": " + unknownWord(Core::tr("channel"), wanted, keys));
}

} // namespace bouncelab
