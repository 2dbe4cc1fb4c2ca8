#pragma once

#include "core/measure/fit.h"

namespace bouncelab {

/// Adds to the fit of a film whether the impacts in its sound agree, and their restitution. It does nothing
/// for other data, or a silent film.
void compareWithSound(FitResult& film, const Readings& readings);

} // namespace bouncelab
