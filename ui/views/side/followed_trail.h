#pragma once

#include "core/engine/model.h"
#include "core/run/frame.h"
#include "core/run/recording.h"
#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

/// Whether the balls collide, and are so many that only the followed one should have a trail.
inline bool isGas(const Frame& frame) {
    return frame.totals && frame.positions.size() > 32;
}

/// The way of the followed body in the last `seconds` before the frame. It comes from the recording, so it is
/// true at any speed.
void paintFollowedTrail(QPainter& painter, const Viewport& viewport, const Model& model, const Frame& frame,
                        const BodyRecord& record, double seconds);

/// The places of its latest impacts up to the frame, fading with age.
void paintImpactMarks(QPainter& painter, const Viewport& viewport, const Frame& frame,
                      const BodyRecord& record);

} // namespace bouncelab
