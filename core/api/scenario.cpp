#include "core/api/bridge.h"

#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"

#include <QString>

#include <algorithm>
#include <iterator>

namespace bouncelab::v1 {
namespace {

std::string utf8Name(const std::filesystem::path& file) {
    const std::u8string letters = file.u8string();
    std::string name(letters.begin(), letters.end());
    // Qt would replace the stray bytes, and so open another file.
    if (const std::string mended = QString::fromStdString(name).toStdString(); mended != name) {
        throw InputError(mended + ": the name is not valid UTF-8");
    }
    return name;
}

/// A changed copy. Other scenarios may share the original, and a refused value must leave it as it was.
template <class Data>
std::shared_ptr<const Data> changed(const Data& data, ScenarioPart part, std::string_view key, Value value) {
    auto copy = std::make_shared<Data>(data);
    guarded([&] { (copy->scenario.*part).set(key, std::move(value)); });
    return copy;
}

const ParameterSpec& specOf(const bouncelab::Scenario& scenario, std::string_view key) {
    return *guarded([&] { return &scenario.parameters.spec(key); });
}

} // namespace

Scenario::Scenario(std::string_view system)
    : data_(std::make_shared<Data>(guarded([&] { return Data{newScenario(modelNamed(system))}; }))) {}

Scenario Scenario::load(const std::filesystem::path& file) {
    return Scenario(std::make_shared<Data>(guarded([&] { return Data{loadScenario(utf8Name(file))}; })));
}

Scenario Scenario::parse(std::string_view content) {
    return Scenario(
        std::make_shared<Data>(guarded([&] { return Data{parseScenario(content, "scenario")}; })));
}

void Scenario::save(const std::filesystem::path& file) const {
    validate();
    const std::string name = utf8Name(file);
    try {
        saveScenario(data_->scenario, name);
    } catch (const std::runtime_error& error) {
        throw OutputError(error.what());
    }
}

std::string Scenario::toJson() const {
    validate();
    return guarded([&] { return scenarioText(data_->scenario); });
}

System Scenario::system() const {
    return System(data_->scenario.model->info.name);
}

std::string Scenario::title() const {
    return data_->scenario.title();
}

Scenario& Scenario::setTitle(std::string_view title) {
    data_ = changed(*data_, &bouncelab::Scenario::about, keys::about::title, std::string(title));
    return *this;
}

double Scenario::duration() const {
    return data_->scenario.duration();
}

Scenario& Scenario::setDuration(double seconds) {
    data_ = changed(*data_, &bouncelab::Scenario::about, keys::about::duration, seconds);
    return *this;
}

double Scenario::number(std::string_view key) const {
    const ParameterSpec& spec = specOf(data_->scenario, key);
    return numberIn(spec, data_->scenario.parameters.valueOrAlternative(key));
}

std::string Scenario::text(std::string_view key) const {
    return guarded([&] { return typedText(data_->scenario.parameters.valueOrAlternative(key)); });
}

Scenario& Scenario::set(std::string_view key, double number) {
    if (specOf(data_->scenario, key).kind == ValueKind::Choice) {
        return set(key, describe(number)); // as in a file, a count of digits may be given as a number
    }
    data_ = changed(*data_, &bouncelab::Scenario::parameters, key, number);
    return *this;
}

Scenario& Scenario::set(std::string_view key, std::string_view text) {
    auto copy = std::make_shared<Data>(*data_);
    guarded([&] { assignText(copy->scenario.parameters, key, text); });
    data_ = std::move(copy);
    return *this;
}

void Scenario::validate() const {
    guarded([&] { data_->scenario.validate(); });
}

std::vector<std::string> Scenario::warnings() const {
    validate();
    std::vector<std::string> messages;
    std::ranges::transform(data_->scenario.model->abilities.advise(data_->scenario.parameters),
                           std::back_inserter(messages), &Advice::message);
    return messages;
}

} // namespace bouncelab::v1
