#pragma once

class QMainWindow;

namespace bouncelab {

class Document;

/// Has the panels' places and the charts' zooms saved with the scenario, and restored when it is opened.
void rememberPanels(QMainWindow& window, const Document& document);

} // namespace bouncelab
