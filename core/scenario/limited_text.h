#pragma once

#include "core/engine/parameters.h"

#include <QString>

namespace bouncelab {

/// An entry for a text of at most so many characters, which `limit` says in words.
template <qsizetype Most>
ParameterSpec limitedText(TextKey key, Phrase label, Phrase help, Phrase limit) {
    const auto fits = [](std::string_view text) { return QString::fromUtf8(text).size() <= Most; };
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Text,
            .fallback = std::string(),
            .pattern = TextPattern{limit, fits}};
}

} // namespace bouncelab
