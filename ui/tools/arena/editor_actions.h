#pragma once

#include "ui/tools/arena/arena_editor.h"

class QAction;
class QMenu;

namespace bouncelab {

/// The editor's commands. All are hidden, and so have no keys, unless the document is a drawing.
class EditorActions : public QObject {
    Q_OBJECT

public:
    EditorActions(ArenaEditor& editor, QWidget& window);

    /// The tools, snapping, and the ways to select and to transform.
    [[nodiscard]] QMenu& drawMenu() const { return *draw_; }
    [[nodiscard]] QMenu& snapMenu() const { return *snap_; }
    [[nodiscard]] const QList<QAction*>& tools() const { return tools_; }
    /// Cut, copy and their like.
    [[nodiscard]] const QList<QAction*>& edits() const { return edits_; }
    /// Of selecting and of transforming. The scene's menu must hold these and edits(), or their keys are
    /// dead.
    [[nodiscard]] const QList<QAction*>& submenus() const { return submenus_; }

    /// Those that deserve a button beside the selection's numbers.
    [[nodiscard]] const QList<QAction*>& frequent() const { return frequent_; }

signals:
    void numbersWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addTools();
    void addSnapping();
    void addEdits();
    void addSelecting();
    void addTransforms();
    void refresh();
    void paste();
    /// Adds them beside any piece that is just the same, so that they can be seen.
    void addCopies(sketch::Pieces pieces, const QString& text);
    /// `make` is given the middle of the selection.
    void transform(const std::function<sketch::Transform(Point)>& make, const QString& text);

    ArenaEditor& editor_;
    Sketchpad& pad_;
    QMenu* draw_;
    QMenu* snap_ = nullptr;
    QList<QAction*> submenus_;
    QList<QAction*> frequent_;
    QList<QAction*> tools_;
    QList<QAction*> edits_;
    QList<QAction*> needPieces_; ///< Enabled only while some are selected.
    QList<QAction*> needAnything_;
    bool shown_ = true;
};

} // namespace bouncelab
