#pragma once

class QMainWindow;
class QMenu;

namespace bouncelab {

/// The list of keys and gestures, and what the program is.
QMenu* newHelpMenu(QMainWindow& window);

} // namespace bouncelab
