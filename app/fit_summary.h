#pragma once

#include "app/json_summary.h"
#include "core/measure/fit.h"

#include <string>

namespace bouncelab {

/// `options` are fitOptions().
Json fitSummary(const Measurement& data, const Parameters& options, const FitResult& fit);

/// Tells standard error those that are warnings, each after `subject`.
void printWarnings(const std::vector<Remark>& remarks, const std::string& subject = {});

} // namespace bouncelab
