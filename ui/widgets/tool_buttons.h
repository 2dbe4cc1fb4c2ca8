#pragma once

class QAction;
class QMenu;
class QString;
class QToolBar;
class QToolButton;

namespace bouncelab {

/// A flat button for an action, or for its menu, which Tab reaches and a click leaves without the focus.
QToolButton* newToolButton(QAction* action, int iconPixels);

/// Adds a button that shows its text beside its icon.
QToolButton* addLabelled(QToolBar& bar, QAction* action);

/// Adds a labelled button that opens a menu.
void addMenuButton(QToolBar& bar, QMenu& menu, const QString& icon, const QString& text);

} // namespace bouncelab
