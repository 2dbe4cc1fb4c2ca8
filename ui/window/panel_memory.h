#pragma once

class QMainWindow;

namespace bouncelab {

class Document;
class Publisher;

/// Has the panels' places and the charts' zooms saved with the scenario, and restored when it is opened.
void rememberPanels(QMainWindow& window, const Document& document, const Publisher& publisher);

} // namespace bouncelab
