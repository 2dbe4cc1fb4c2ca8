#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"
#include "ui/views/side/viewport.h"

class QPainter;

// The followed body where it is not: as its twin, and at earlier times.

namespace bouncelab {

/// The outline of Frame::twin, if there is one.
void paintTwin(QPainter& painter, const Viewport& viewport, const Model& model, const Frame& frame);

/// Where the strobe shows the followed body: at the latest multiples of the interval, as far as the record
/// goes.
std::vector<Sample> flashesOf(const Model& model, const BodyRecord& record, double now, double interval);

/// A body that moves only up and down is moved to the left by the same step for each flash, as on a moving
/// film.
void paintStrobe(QPainter& painter, const Viewport& viewport, const Scenario& scenario, const Frame& frame,
                 const BodyRecord& record);

} // namespace bouncelab
