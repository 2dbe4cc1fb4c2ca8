#pragma once

class QMainWindow;

namespace bouncelab {

class ChartTurns;
class Document;
class DocumentFiles;
class Player;
class Publisher;
class SceneArea;

/// What a window lends its tools. All of it outlives their panels.
struct Workbench {
    QMainWindow& window;
    Document& document;
    DocumentFiles& files;
    Player& player;
    SceneArea& scene;
    Publisher& publisher;
    ChartTurns& chartTurns;
};

} // namespace bouncelab
