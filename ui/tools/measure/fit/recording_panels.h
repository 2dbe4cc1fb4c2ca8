#pragma once

// What the panels of a film and of a sound have in common.

#include <string>

class QMainWindow;
class QString;
class QWidget;

namespace bouncelab {

class Document;
class Panel;

/// `path`, unless the file is gone and one of its name lies beside the document, as when both were moved.
std::string whereItIsNow(const std::string& path, const Document& document);

/// Differs once the file is written anew, gone, or back again.
std::string editionOf(const std::string& path);

/// Asks where the file that was at `path` is now, and whether one of another name is really meant. Empty if
/// the user gives up.
std::string askWhereItIs(QWidget* parent, const QString& title, const std::string& path);

/// Opens a hidden panel as a tab in front of the others on its side, with this share of the window's width.
void openInFront(Panel& panel, QMainWindow& window, int percent);

} // namespace bouncelab
