#pragma once

#include "core/base/translation.h"

#include <QString>

namespace bouncelab {

/// In the user's language.
inline QString translated(Phrase phrase) {
    return QString::fromStdString(phrase.translated());
}

} // namespace bouncelab
