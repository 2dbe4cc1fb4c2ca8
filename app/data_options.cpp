#include "app/data_options.h"

#include "app/progress.h"
#include "core/base/numbers.h"
#include "core/measure/options.h"

#include <QFileInfo>
#include <fmt/ranges.h>

#include <algorithm>

namespace bouncelab {
namespace {

std::string choicesOf(const ParameterSpec& spec) {
    std::vector<std::string> keys;
    keys.reserve(spec.choices.size());
    for (const Choice& choice : spec.choices) {
        keys.push_back(choice.key);
    }
    return fmt::format("{}", fmt::join(keys, "|"));
}

std::string placeholder(const ParameterSpec& spec) {
    return spec.kind == ValueKind::Choice     ? "WORD"
           : spec.key == keys::reading::sheet ? "SHEET"
           : spec.kind == ValueKind::Text     ? "COLUMN"
                                              : "N";
}

std::string usageOf(const OpenQuestion& question) {
    const std::string key = question.option();
    if (question.answer() != nullptr) {
        return fmt::format("--{} {}", optionName(key), question.answer());
    }
    const Parameters reading(readingOptions());
    const Parameters fit(fitOptions());
    const ParameterSpec& spec = (reading.find(key) != nullptr ? reading : fit).spec(key);
    return fmt::format("--{} {}", optionName(key),
                       spec.choices.empty() ? placeholder(spec) : choicesOf(spec).substr(sizeof "auto"));
}

} // namespace

QCommandLineOption optionFor(const ParameterSpec& spec) {
    return {QString::fromStdString(optionName(spec.key)),
            QString::fromStdString(spec.help.translated() + " " + choicesOf(spec)).trimmed(),
            QString::fromStdString(placeholder(spec))};
}

Parameters givenOptions(const CommandLine& line, const ParameterTable& table) {
    Parameters options(table);
    for (const ParameterSpec& spec : table) {
        const std::string name = optionName(spec.key);
        if (const auto text = line.offers(name.c_str()) ? line.value(name.c_str()) : std::nullopt) {
            assignOption(options, spec.key, name, *text);
        }
    }
    return options;
}

QCommandLineOption ballOption() {
    return {"ball", "Where the ball is in a film at T seconds: X and Y pixels from the top left.", "T,X,Y"};
}

std::optional<BallHint> givenBall(const CommandLine& line) {
    const auto text = line.value("ball");
    if (!text) {
        return std::nullopt;
    }
    std::vector<double> numbers;
    for (const QString& part : text->split(u',')) {
        numbers.push_back(plainNumber(part.trimmed().toStdString()).value_or(-1));
    }
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0) {
        throw InputError(fmt::format("--ball must be a time and a place, none below 0, as in 1.5,640,200; "
                                     "found \"{}\"",
                                     text->left(100).toStdString()));
    }
    return BallHint{numbers[0], {numbers[1], numbers[2]}};
}

std::string withRemedy(const std::exception& error) {
    if (const auto* question = dynamic_cast<const OpenQuestion*>(&error)) {
        return fmt::format("{}. Settle it with {}", error.what(), usageOf(*question));
    }
    if (dynamic_cast<const BallNotFound*>(&error) != nullptr) {
        return fmt::format("{}. Say where the ball is with --ball T,X,Y: a time in seconds, and its pixels "
                           "from the top left",
                           error.what());
    }
    return error.what();
}

void workOnFile(const QString& path, const std::function<void()>& work) {
    try {
        withProgress([name = QFileInfo(path).fileName().toStdString()] { return name; }, work);
    } catch (const InputError& error) {
        // The cause for a file that cannot be read begins with the path already.
        const std::string start = path.toStdString() + ": ";
        const std::string cause = withRemedy(error);
        throw InputError(cause.starts_with(start) ? cause : start + cause);
    }
}

} // namespace bouncelab
