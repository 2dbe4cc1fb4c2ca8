#pragma once

#include "core/engine/errors.h"
#include "core/engine/parameters.h"

namespace bouncelab {

/// How a table is read. Whatever is left at its default is guessed.
const ParameterTable& readingOptions();
/// What is fitted, and where the simulation's zero lies in the data.
const ParameterTable& fitOptions();

/// Something that the user should know about a file or a fit.
struct Remark {
    std::string text;     ///< A sentence without its full stop.
    std::string option;   ///< The key of the option that changes it, if any.
    bool warning = false; ///< The result may be wrong.
};

/// The warning for an option that was given, but can have no effect.
Remark idleOption(const ParameterSpec& option);

/// Whether a key of fitOptions() holds a result, which lines the data up with the simulation.
bool isAlignment(std::string_view key);
/// `options` with those keys at their defaults.
Parameters withoutAlignment(Parameters options);

/// The data cannot be read until an option is given. The command line and the window each add their own
/// name for that option to the message.
class OpenQuestion : public InputError {
public:
    /// `option` is a literal, and so is the `answer` that the data suggest, if any.
    OpenQuestion(const std::string& message, const char* option, const char* answer = nullptr)
        : InputError(message), option_(option), answer_(answer) {}

    [[nodiscard]] const char* option() const { return option_; }
    [[nodiscard]] const char* answer() const { return answer_; }

private:
    const char* option_;
    const char* answer_;
};

} // namespace bouncelab
