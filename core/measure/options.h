#pragma once

#include "core/base/errors.h"
#include "core/engine/parameters.h"

namespace bouncelab {

namespace keys::reading {
inline constexpr NumberKey frameRate{"frame_rate"};
inline constexpr NumberKey pixelsPerMetre{"pixels_per_metre"};
inline constexpr NumberKey slowMotion{"slow_motion"};
inline constexpr NumberKey from{"from"};
inline constexpr NumberKey to{"to"};
inline constexpr TextKey model{"model"};
inline constexpr TextKey sheet{"sheet"};
inline constexpr TextKey timeColumn{"time_column"};
inline constexpr TextKey heightColumn{"height_column"};
inline constexpr TextKey dropColumn{"drop_column"};
inline constexpr TextKey timeUnit{"time_unit"};
inline constexpr TextKey heightUnit{"height_unit"};
inline constexpr TextKey direction{"direction"};
inline constexpr TextKey separator{"separator"};
inline constexpr TextKey decimal{"decimal"};
} // namespace keys::reading

namespace keys::fit {
inline constexpr NumberKey floor{"floor"};
inline constexpr NumberKey gravity{"gravity"};
inline constexpr NumberKey dropHeight{"drop_height"};
inline constexpr NumberKey ballSize{"ball_size"};
inline constexpr NumberKey timeOrigin{"time_origin"};
inline constexpr NumberKey heightOrigin{"height_origin"};
inline constexpr NumberKey timeScale{"time_scale"};
inline constexpr NumberKey heightScale{"height_scale"};
inline constexpr TextKey scale{"scale"};
inline constexpr TextKey drag{"drag"};
inline constexpr TextKey restitution{"restitution"};
inline constexpr FlagKey linedUp{"lined_up"};
} // namespace keys::fit

/// How a table is read. Whatever is left at its default is guessed.
const ParameterTable& readingOptions();
/// What is fitted, and where the simulation's zero lies in the data.
const ParameterTable& fitOptions();

/// Whether a choice of `model` is a table with no clock: of separate drops, or of the peaks of one.
bool isKeptByHand(std::string_view model);
/// Whether it is one of those that time each drop.
bool isTimedByHand(std::string_view model);

/// Something that the user should know about a file or a fit.
struct Remark {
    std::string text;     ///< A sentence without its full stop.
    KeyName option;       ///< The key of the option that changes it, if any.
    bool warning = false; ///< The result may be wrong.
};

/// Whether the option differs from its default.
bool isGiven(const Parameters& options, KeyName key);
/// The warning for an option that was given, but can have no effect.
Remark idleOption(const ParameterSpec& option);
/// Adds that warning for each option that was given, and is paired with false.
void warnOfIdleOptions(std::vector<Remark>& remarks, const Parameters& options,
                       std::initializer_list<std::pair<KeyName, bool>> applying);

/// Whether a key of fitOptions() holds a result, which lines the data up with the simulation.
bool isAlignment(std::string_view key);
/// `options` with those keys at their defaults.
Parameters withoutAlignment(Parameters options);

/// The data cannot be read until an option is given. The command line and the window each add their own
/// name for that option to the message.
class OpenQuestion : public InputError {
public:
    /// `answer` is a literal: the choice that the data suggest, if any, or several with | between them.
    OpenQuestion(const std::string& message, KeyName option, const char* answer = nullptr)
        : InputError(message), option_(option), answer_(answer) {}

    [[nodiscard]] KeyName option() const { return option_; }
    [[nodiscard]] const char* answer() const { return answer_; }

private:
    KeyName option_;
    const char* answer_;
};

} // namespace bouncelab
