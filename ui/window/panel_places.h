#pragma once

#include "core/io/window_state.h"

class QMainWindow;

namespace bouncelab {

class Panel;

/// What a scenario file calls a panel: its object name, less "Panel".
std::string savedName(const Panel* panel);
/// False for the form, whose place is the user's habit and not the scenario's.
bool hasSavedPlace(const Panel* panel);

/// Of the open panels.
std::vector<PanelPlace> placesOfPanels(const QMainWindow& window);

/// Moves the open panels to their places. Those that have none are put beside them.
void placePanels(QMainWindow& window, const std::vector<PanelPlace>& places);

} // namespace bouncelab
