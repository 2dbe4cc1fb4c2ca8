#pragma once

#include "core/systems/paddle/setup.h"

namespace bouncelab::paddle {

/// The tether's pull per unit mass. That of a held tether is what keeps its length, so it depends on the
/// whole state and not on the length alone.
double tetherTension(const Setup& setup, const Sample& sample);

} // namespace bouncelab::paddle
