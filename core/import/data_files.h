#pragma once

// From a user's file of any kind to a measurement. All of it is slow work, and throws InputError with a
// message that does not name the file.

#include "core/film/tracking.h"
#include "core/measure/measurement.h"

#include <span>

namespace bouncelab {

enum class DataKind { Text, Workbook, Film, Sound };

/// In lower case, without the dot.
std::span<const std::string_view> suffixesOf(DataKind kind);
/// By its suffix; nothing if that is unknown.
std::optional<DataKind> dataKindOf(const std::string& path);

/// `options` are readingOptions(). A file of no known kind is read as text. Throws OpenQuestion where an
/// option would help, and BallNotFound where a hint may.
std::shared_ptr<const Measurement> importData(const std::string& path, const Parameters& options,
                                              const std::optional<BallHint>& hint = {});

} // namespace bouncelab
