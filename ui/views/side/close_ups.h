#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"
#include "ui/views/side/viewport.h"

class QPainter;

// What the side view adds for a body whose turning matters; see Stage::bodyRadius().

namespace bouncelab {

/// Of the strip under the scene in a picture of this size; 0 if there is none.
double closeUpHeight(const Scenario& scenario, const Stage& stage, QSizeF picture);

struct LastImpact {
    Sample after;
    ImpactFigure figure;
};

/// Up to the frame's time; nothing if the record holds none.
std::optional<LastImpact> lastImpactOf(const Frame& frame, const BodyRecord& record);

/// Fills `strip` with the body and its twin from nearby, and with its last impact.
void paintCloseUps(QPainter& painter, const QRectF& strip, theme::Style style, const Scenario& scenario,
                   const Frame& frame, const BodyRecord& record);

/// Stage::key(), under the readout.
void paintKey(QPainter& painter, const Viewport& viewport, const Scenario& scenario, const Frame& frame);

} // namespace bouncelab
