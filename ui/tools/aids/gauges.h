#pragma once

#include "ui/views/side/scene_tool.h"

#include <QList>

class QObject;

namespace bouncelab {

class Document;

/// The ruler, the protractor, the reference line and the zero of height, as children of `owner`. Their places
/// are in the scenario's view.
QList<SceneTool*> newGauges(Document& document, QObject& owner);

/// The angle at `centre` between the ways to two points, from 0 to 180 degrees.
double degreesAt(Point centre, Point first, Point second);

} // namespace bouncelab
