#pragma once

#include <string>

namespace bouncelab {

/// A text that Core::tr() gave earlier, in the language of the moment. A model keeps its labels as they were
/// first translated, but a CSV file needs them in English.
std::string retranslated(const std::string& text);

} // namespace bouncelab
