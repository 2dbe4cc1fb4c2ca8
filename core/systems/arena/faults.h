#pragma once

#include "core/engine/parameters.h"

namespace bouncelab::arena {

struct Setup;

struct Fault {
    Problem problem;
    std::optional<std::size_t> piece; ///< The one to mark in the drawing.
};

/// As Model::check.
std::vector<Fault> faultsOf(const Parameters& parameters);
/// The first of them, for a run that cannot begin; empty if there is none.
std::string faultSentence(const Parameters& parameters);
std::string faultSentence(const Setup& setup);

} // namespace bouncelab::arena
