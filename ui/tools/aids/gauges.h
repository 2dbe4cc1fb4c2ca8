#pragma once

#include "ui/views/side/scene_tool.h"

#include <QList>

class QAction;

namespace bouncelab {

class Document;
class View2D;

struct SceneGauges {
    QList<SceneTool*> overlays;
    QAction* byKeys; ///< Gives the view's keys to the ruler, or to the protractor in its turn.
};

/// The ruler, the protractor, the reference line and the zero of height, as children of `view`. Their places
/// are in the scenario's view.
SceneGauges newGauges(Document& document, View2D& view);
/// What the keys then do.
QString gaugeKeysHint();

/// The angle at `centre` between the ways to two points, from 0 to 180 degrees.
double degreesAt(Point centre, Point first, Point second);

} // namespace bouncelab
