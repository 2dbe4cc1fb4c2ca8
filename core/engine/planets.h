#pragma once

#include "core/engine/parameters.h"

namespace bouncelab {

/// The acceleration of free fall at the surface of each world, or at its cloud tops, in m/s².
inline std::vector<NamedValue> planets() {
    return {{Core::phrase("Earth"), 9.81},   {Core::phrase("Moon"), 1.62},   {Core::phrase("Mercury"), 3.7},
            {Core::phrase("Venus"), 8.87},   {Core::phrase("Mars"), 3.71},   {Core::phrase("Jupiter"), 24.79},
            {Core::phrase("Saturn"), 10.44}, {Core::phrase("Uranus"), 8.87}, {Core::phrase("Neptune"), 11.15},
            {Core::phrase("Pluto"), 0.62},   {Core::phrase("Sun"), 274},     {Core::phrase("Deep space"), 0}};
}

} // namespace bouncelab
