#pragma once

#include <QMainWindow>

namespace bouncelab {

class Document;
class FileMenu;
class InstrumentPanel;
class MeasureMenu;
class OrbitPanel;
class Panel;
class Player;
class Recovery;
class RunMenu;
class RunPanels;
class SceneArea;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Opens on the first preset, playing.
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Document& document() const { return *document_; }
    [[nodiscard]] Player& player() const { return *player_; }
    /// Tells the user if it fails.
    bool open(const QString& path);

    /// Asks whether to restore work that a crash left unsaved, if there is any.
    void offerRecovery();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildCentre();
    void buildMenus();
    void buildToolBar();
    void arrangePanels();
    void restoreLayout();
    void showTitle();

    std::unique_ptr<Document> document_;
    std::unique_ptr<Player> player_;
    std::unique_ptr<Recovery> recovery_;
    SceneArea* scene_;
    Panel* parameters_;
    OrbitPanel* orbits_;
    RunPanels* panels_;
    InstrumentPanel* instruments_;
    FileMenu* fileMenu_;
    RunMenu* runMenu_;
    MeasureMenu* measureMenu_;
    QAction* compare_;
};

} // namespace bouncelab
