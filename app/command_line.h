#pragma once

#include "app/idle_settings.h"
#include "core/base/parallel.h"
#include "core/scenario/scenario.h"

#include <QCommandLineParser>

#include <optional>

namespace bouncelab {

/// The options that every command on a scenario has: --set, --until, --threads and --help.
/// Whatever is wrong with the arguments throws InputError.
class CommandLine {
public:
    /// A command that reads data has no use for --set and --until.
    enum class Input { Scenario, Data };

    /// `synopsis` is what follows the program's name in the usage line.
    CommandLine(QString synopsis, const QList<QCommandLineOption>& ownOptions, Input input = Input::Scenario);

    /// Also limits the threads while this object lives. False if help was asked for, and has been printed.
    /// With `orMore`, any number of further arguments may follow.
    bool parse(const QStringList& arguments, qsizetype positionalCount, bool orMore = false);

    [[nodiscard]] QString positional(qsizetype index) const {
        return parser_.positionalArguments().at(index);
    }
    [[nodiscard]] QStringList positionals() const { return parser_.positionalArguments(); }
    [[nodiscard]] QStringList values(const char* option) const {
        return parser_.values(QString::fromLatin1(option));
    }
    [[nodiscard]] bool isSet(const char* option) const { return parser_.isSet(QString::fromLatin1(option)); }
    [[nodiscard]] bool offers(const char* option) const;
    /// The value of an option that may be given once.
    [[nodiscard]] std::optional<QString> value(const char* option) const;
    [[nodiscard]] std::optional<double> number(const char* option, Interval limits,
                                               ValueKind kind = ValueKind::Real) const;

    /// The scenario in the file, with --set and --until applied.
    [[nodiscard]] Scenario scenario(const QString& path) const;
    /// Warns of the model's doubts, and of each --set that can have no effect.
    void review(const Scenario& scenario, const ScenarioUse& use);
    /// Tells standard error at once, and keeps the sentence for the summary. A repeat is left out.
    void warn(const std::string& sentence);
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    /// Refuses outputs that would overwrite the input or each other.
    static void checkOutputs(const QString& input, const QStringList& outputs) {
        checkOutputs(QStringList{input}, outputs);
    }
    static void checkOutputs(const QStringList& inputs, const QStringList& outputs);

private:
    QString synopsis_;
    QCommandLineParser parser_;
    QList<QCommandLineOption> options_;
    std::optional<ThreadLimit> threadLimit_;
    std::vector<std::string> warnings_;
};

/// "time-unit" for the key "time_unit".
std::string optionName(std::string key);

/// Sets `key` from the text given for --`option`, which a refusal names.
void assignOption(Parameters& target, const std::string& key, std::string_view option, const QString& text);

} // namespace bouncelab
