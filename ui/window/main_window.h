#pragma once

#include "ui/workbench/tool.h"

#include <QMainWindow>

#include <memory>
#include <vector>

namespace bouncelab {

class ProjectorMode;
class Recovery;

/// Owns the document and its player, and lays out what the tools bring.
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
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add(ToolParts parts);
    [[nodiscard]] QList<QAction*> actionsAt(Place place) const;
    /// Adds groups of places to a menu, with a line between one group and the next.
    void fill(QMenu& menu, std::initializer_list<std::initializer_list<Place>> groups);
    void listExports(QMenu& menu) const;
    void buildMenus();
    void fillToolBar();
    void withholdFromPupils();
    void tellTools(std::function<void()> ToolParts::* news) const;
    void restoreLayout();
    void showTitle();

    std::unique_ptr<Document> document_;
    std::unique_ptr<Player> player_;
    std::unique_ptr<Recovery> recovery_;
    std::unique_ptr<DocumentFiles> files_;
    std::unique_ptr<ChartTurns> chartTurns_;
    SceneArea* scene_;
    QMenu* chartsMenu_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    ProjectorMode* projector_ = nullptr;
    std::vector<ToolParts> tools_;
};

} // namespace bouncelab
