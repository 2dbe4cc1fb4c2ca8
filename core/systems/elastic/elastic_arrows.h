#pragma once

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/extent.h"
#include "core/systems/vertical/side_view.h"

namespace bouncelab {

/// The fastest speed of a motion gets the length `longest`, and the forces follow ForceScale.
ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest);

} // namespace bouncelab
