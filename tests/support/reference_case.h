#pragma once

#include <string>
#include <vector>

namespace bouncelab::testing {

/// The names of the cases in tests/data/reference that are for the system `system`.
std::vector<std::string> referenceCases(const std::string& system);

/// Runs a case, and describes the first event or sample that is off by more than its tolerance.
/// Empty if there is none. An error counts against the largest value of the same unit in the case.
std::string referenceFault(const std::string& name);

} // namespace bouncelab::testing
