#pragma once

namespace bouncelab {

/// Makes a closed stream, a broken pipe or a limit on file size into a write that fails, and not a silent
/// end or a write into another file. Call it before any file is opened.
void prepareStandardStreams();

/// Throws std::runtime_error with the cause if anything that was printed has not arrived.
void flushStandardOutput();

} // namespace bouncelab
