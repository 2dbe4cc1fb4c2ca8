#pragma once

#include "core/scenario/scenario.h"

#include <QString>

#include <vector>

namespace bouncelab {

struct Preset {
    QString name; ///< The file's name without its number and extension, such as "classic-table".
    Scenario scenario;
};

/// The scenarios of resources/presets, which are built into the program, in the order of their numbers.
const std::vector<Preset>& presets();

} // namespace bouncelab
