#include "core/api/bridge.h"

#include "core/systems/catalogue.h"

#include <algorithm>
#include <iterator>

namespace bouncelab::v1 {

std::string version() {
    return BOUNCELAB_VERSION;
}

std::string Parameter::key() const {
    return data_->spec->key;
}

std::string Parameter::unit() const {
    return data_->spec->unit;
}

std::string Parameter::help() const {
    return data_->spec->help.english();
}

std::string Parameter::defaultText() const {
    return typedText(data_->spec->fallback);
}

std::vector<std::string> Parameter::choices() const {
    std::vector<std::string> keys;
    std::ranges::transform(data_->spec->choices, std::back_inserter(keys), &Choice::key);
    return keys;
}

bool Parameter::isNumber() const {
    return std::holds_alternative<double>(data_->spec->fallback);
}

double Parameter::defaultNumber() const {
    return numberIn(*data_->spec, data_->spec->fallback);
}

double Parameter::minimum() const {
    return numberIn(*data_->spec, isNumber() ? data_->spec->limits.low : data_->spec->fallback);
}

double Parameter::maximum() const {
    return numberIn(*data_->spec, isNumber() ? data_->spec->limits.high : data_->spec->fallback);
}

System::System(std::string_view name)
    : data_(std::make_shared<Data>(Data{guarded([&] { return &modelNamed(name).info; })})) {}

std::vector<System> System::all() {
    std::vector<System> systems;
    for (const Model* model : catalogue()) {
        systems.emplace_back(model->info.name);
    }
    return systems;
}

std::string System::name() const {
    return data_->info->name;
}

std::vector<Parameter> System::parameters() const {
    std::vector<Parameter> all;
    std::ranges::transform(data_->info->parameters, std::back_inserter(all),
                           [&](const ParameterSpec& spec) { return parameter(spec.key); });
    return all;
}

Parameter System::parameter(std::string_view key) const {
    const ParameterSpec* spec = guarded([&] { return &Parameters(data_->info->parameters).spec(key); });
    return Parameter(std::make_shared<Parameter::Data>(Parameter::Data{spec}));
}

std::vector<std::string> System::columns() const {
    std::vector<std::string> keys;
    std::ranges::transform(data_->info->state, std::back_inserter(keys), &Quantity::key);
    return keys;
}

std::string System::columnUnit(std::string_view column) const {
    return data_->info->state[columnIndex(*data_->info, column)].unit;
}

std::string System::energyUnit() const {
    return data_->info->energyUnit;
}

std::vector<std::string> System::eventKinds() const {
    return data_->info->eventKinds;
}

} // namespace bouncelab::v1
