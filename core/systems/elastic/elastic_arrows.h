#pragma once

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/side_view.h"
#include "core/systems/vertical/survey.h"

namespace bouncelab {

/// Scales the fastest speed and the strongest force of a motion to the length `longest`.
ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest);

} // namespace bouncelab
