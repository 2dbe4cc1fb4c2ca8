#include "app/command_line.h"

#include "core/base/errors.h"
#include "core/engine/throws.h"
#include "core/format/scenario_file.h"
#include "core/instruments/catalogue.h"
#include "core/scenario/parameter_json.h"

#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {
namespace {

/// The part that has this key; for an unknown key, the part in which to look for a near one.
Parameters& partWith(Scenario& scenario, const std::string& key) {
    for (Parameters* part : {&scenario.parameters, &scenario.view, &scenario.analysis}) {
        if (part->find(key) != nullptr) {
            return *part;
        }
    }
    return instrumentNamed(key.substr(0, key.find('_'))) != nullptr ? scenario.analysis : scenario.parameters;
}

std::string keyOf(const QString& setting) {
    return setting.section(u'=', 0, 0).trimmed().toStdString();
}

std::string remedyAsOptions(const Parameters& given, const Parameters& remedy) {
    std::string options;
    for (const std::string& path : changedPaths(given, remedy)) {
        options += fmt::format(" --set {}={}", path, typedText(remedy.value(path)));
    }
    return " The remedy is" + options;
}

void applySetting(Scenario& scenario, const QString& setting) {
    const qsizetype equals = setting.indexOf(u'=');
    try {
        if (equals < 0) {
            throw InputError("it must have the form KEY=VALUE");
        }
        const std::string key = keyOf(setting);
        if (key == keys::about::duration) {
            throw InputError("the duration is not a parameter; use --until");
        }
        assignText(partWith(scenario, key), key, setting.mid(equals + 1).trimmed().toStdString());
    } catch (const InputError& error) {
        throw InputError(fmt::format("--set {}: {}", setting.left(100).toStdString(), error.what()));
    }
}

} // namespace

CommandLine::CommandLine(QString synopsis, const QList<QCommandLineOption>& ownOptions, Input input)
    : synopsis_(std::move(synopsis)),
      options_{{"set", "overrides a parameter; repeatable", "KEY=VALUE"},
               {"until", "overrides the duration, in seconds", "T"},
               {"threads", "default: all cores; the results never depend on it", "N"}} {
    options_.remove(0, input == Input::Data ? 2 : 0);
    options_ << ownOptions;
    parser_.addOptions(options_);
    parser_.addOption(QCommandLineOption(QStringList{"h", "help"}));
}

bool CommandLine::parse(const QStringList& arguments, qsizetype positionalCount, bool orMore) {
    const std::string usage = "usage: bouncelab " + synopsis_.toStdString();
    if (!parser_.parse(QStringList(QStringLiteral("bouncelab")) + arguments)) {
        std::vector<std::string> known;
        for (const QCommandLineOption& option : options_) {
            known.push_back("--" + option.names().front().toStdString());
        }
        const QStringList unknown = parser_.unknownOptionNames();
        throw InputError(unknown.isEmpty()
                             ? parser_.errorText().toStdString()
                             : unknownWord("option", "--" + unknown.front().toStdString(), known));
    }
    if (parser_.isSet(QStringLiteral("help"))) {
        fmt::print("{}\n\n", usage);
        for (const QCommandLineOption& option : options_) {
            fmt::print("  --{:<21} {}\n",
                       QString(option.names().front() + u' ' + option.valueName()).toStdString(),
                       option.description().toStdString());
        }
        return false;
    }
    const QStringList given = parser_.positionalArguments();
    if (given.size() < positionalCount) {
        throw InputError("an argument is missing; " + usage);
    }
    if (given.size() > positionalCount && !orMore) {
        throw InputError(
            fmt::format("unexpected argument \"{}\"; {}", given[positionalCount].toStdString(), usage));
    }
    if (const auto threads = number("threads", {1, 4096}, ValueKind::Integer)) {
        threadLimit_.emplace(static_cast<std::size_t>(*threads));
    }
    return true;
}

bool CommandLine::offers(const char* option) const {
    return std::ranges::any_of(options_, [name = QString::fromLatin1(option)](const QCommandLineOption& own) {
        return own.names().contains(name);
    });
}

std::optional<QString> CommandLine::value(const char* option) const {
    const QStringList given = values(option);
    if (given.size() > 1) {
        throw InputError(fmt::format("--{} is given {} times; give it once", option, given.size()));
    }
    if (!given.isEmpty() && (given.front().isEmpty() || given.front().startsWith(u"--"))) {
        throw InputError(fmt::format("--{} needs a value", option));
    }
    return given.isEmpty() ? std::nullopt : std::optional(given.front());
}

std::optional<double> CommandLine::number(const char* option, Interval limits, ValueKind kind) const {
    const auto text = value(option);
    if (!text) {
        return std::nullopt;
    }
    const ParameterSpec spec{.kind = kind, .limits = limits};
    const Value given = interpret(spec, text->toStdString());
    if (const auto reason = objection(spec, given)) {
        throw InputError(fmt::format("--{} {}", option, *reason));
    }
    return std::get<double>(given);
}

Scenario CommandLine::scenario(const QString& path) const {
    Scenario scenario = loadScenario(path.toStdString(), Validation::Later);
    // An alternative form, such as Γ, depends on the other values.
    QStringList settings = values("set");
    std::stable_partition(settings.begin(), settings.end(), [&](const QString& setting) {
        return scenario.parameters.ownerOf(keyOf(setting)) == keyOf(setting);
    });
    for (const QString& setting : settings) {
        applySetting(scenario, setting);
    }
    if (const auto until = number("until", scenario.about.spec(keys::about::duration).limits)) {
        scenario.about.set(keys::about::duration, *until);
    }
    try {
        scenario.validate();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}{}: {}", path.toStdString(),
                                     values("set").isEmpty() ? "" : " with --set", error.what()));
    }
    return scenario;
}

void CommandLine::review(const Scenario& scenario, const ScenarioUse& use) {
    for (const Advice& advice : scenario.model->abilities.advise(scenario.parameters)) {
        warn(advice.message + (advice.remedy ? remedyAsOptions(scenario.parameters, *advice.remedy) : ""));
    }
    if (scenario.bodyCount() > 1 && withoutThrows(scenario.parameters) != scenario.parameters) {
        warn("The throws have no effect, since only a lone ball can be thrown.");
    }
    for (const QString& setting : values("set")) {
        const std::string key = keyOf(setting);
        if (const auto reason = whyIdle(scenario.parameters.ownerOf(key), scenario, use)) {
            warn(fmt::format("--set {} has no effect: {}.", key, *reason));
        }
    }
}

void CommandLine::warn(const std::string& sentence) {
    if (std::ranges::find(warnings_, sentence) == warnings_.end()) {
        fmt::print(stderr, "bouncelab: note: {}\n", sentence);
        warnings_.push_back(sentence);
    }
}

void CommandLine::checkOutputs(const QStringList& inputs, const QStringList& outputs) {
    const auto identity = [](const QString& path) {
        const QFileInfo file(path);
        return file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
    };
    QStringList taken;
    std::ranges::transform(inputs, std::back_inserter(taken), identity);
    for (const QString& output : outputs) {
        if (QFileInfo::exists(output) && !QFileInfo(output).isFile()) {
            continue; // a device can take any number of outputs
        }
        if (const qsizetype earlier = taken.indexOf(identity(output)); earlier >= 0) {
            throw InputError(fmt::format("{} is {}; give each output a file of its own", output.toStdString(),
                                         earlier >= inputs.size() ? "named for two outputs"
                                         : inputs.size() == 1     ? "the input file"
                                                                  : "an input file"));
        }
        taken << identity(output);
    }
}

std::string optionName(std::string key) {
    std::ranges::replace(key, '_', '-');
    return key;
}

void assignOption(Parameters& target, const std::string& key, std::string_view option, const QString& text) {
    const Value value = interpret(target.spec(key), text.toStdString());
    if (const auto reason = objection(target.spec(key), value)) {
        throw InputError(fmt::format("--{} {}", option, *reason));
    }
    target.set(key, value);
}

} // namespace bouncelab
