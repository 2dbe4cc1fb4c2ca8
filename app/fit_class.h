#pragma once

#include "app/command_line.h"

namespace bouncelab {

/// Fits all the files and folders on the line, with these readingOptions() and fitOptions(). Returns the exit
/// status: 2 if a file was refused, and 1 if one failed for another cause.
int fitClassCommand(const CommandLine& line, const Parameters& reading, const Parameters& options);

} // namespace bouncelab
