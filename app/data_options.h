#pragma once

// What the commands that read measured data have in common.

#include "app/command_line.h"
#include "core/film/tracking.h"

#include <functional>

namespace bouncelab {

/// The option for one of readingOptions() or fitOptions().
QCommandLineOption optionFor(const ParameterSpec& spec);
/// Those of `table` that the command offers take their values from the line; the others keep their defaults.
Parameters givenOptions(const CommandLine& line, const ParameterTable& table);

/// --ball T,X,Y, and what it says.
QCommandLineOption ballOption();
std::optional<BallHint> givenBall(const CommandLine& line);

/// The error's message, and the option that would settle it, if one would.
std::string withRemedy(const std::exception& error);

/// Does slow work on the file at `path`, and tells standard error what its checkpoints say. An InputError
/// that it throws gains the file's name and the remedy.
void workOnFile(const QString& path, const std::function<void()>& work);

} // namespace bouncelab
