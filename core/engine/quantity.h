#pragma once

#include "core/base/translation.h"

#include <string>

namespace bouncelab {

/// Something measured, as a CSV column or a chart axis names it.
struct Quantity {
    std::string key;
    Phrase label;
    std::string unit;
};

} // namespace bouncelab
