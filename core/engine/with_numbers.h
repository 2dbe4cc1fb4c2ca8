#pragma once

#include "core/engine/parameters.h"

#include <initializer_list>

namespace bouncelab {

/// Nothing if a number is outside the limits of its key.
inline std::optional<Parameters> withNumbers(Parameters parameters,
                                             std::initializer_list<std::pair<NumberKey, double>> numbers) {
    for (const auto& [key, number] : numbers) {
        if (objection(parameters.spec(key), number)) {
            return std::nullopt;
        }
        parameters.set(key, number);
    }
    return parameters;
}

} // namespace bouncelab
