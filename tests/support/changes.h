#pragma once

#include "core/engine/parameters.h"

#include <initializer_list>
#include <utility>

namespace bouncelab::testing {

using Changes = std::initializer_list<std::pair<const char*, Value>>;

/// Not checked, so that faults can be tested.
inline Parameters changed(Parameters parameters, Changes changes) {
    for (const auto& [key, value] : changes) {
        parameters.set(key, value);
    }
    return parameters;
}

} // namespace bouncelab::testing
