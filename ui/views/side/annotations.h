#pragma once

#include "core/run/frame.h"
#include "core/scenario/scenario.h"
#include "ui/views/side/viewport.h"

#include <QStringList>

class QPainter;

namespace bouncelab {

/// Faint lines at round coordinates, labelled in metres along the left and bottom edges.
void paintGrid(QPainter& painter, const Viewport& viewport);

/// What a scene says in its corner about the followed body.
QStringList readoutLines(const Frame& frame, const Scenario& scenario);

/// Lines of text in the top left corner of a scene.
void paintReadout(QPainter& painter, const QStringList& lines, theme::Style style = theme::Style::Dark);
/// The same, with a bar of a round length in the top right corner if they leave it room. With `inOneLine`,
/// they are joined if that leaves it room too.
void paintReadoutAndScale(QPainter& painter, const Viewport& viewport, const QStringList& lines,
                          bool inOneLine);
/// Keeps text readable where it lies over a line of the scene.
void paintBacking(QPainter& painter, const QRectF& box, theme::Style style);

} // namespace bouncelab
