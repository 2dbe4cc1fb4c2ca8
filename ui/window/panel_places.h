#pragma once

#include "core/scenario/panel_place.h"

class QMainWindow;

namespace bouncelab {

class Panel;

/// Of the open panels.
std::vector<PanelPlace> placesOfPanels(const QMainWindow& window);

/// Moves the open panels to their places. Those that have none are put beside them.
void placePanels(QMainWindow& window, const std::vector<PanelPlace>& places);

} // namespace bouncelab
