#pragma once

#include <QFrame>

class QLabel;
class QSpinBox;
class QToolBar;

namespace bouncelab {

class ArenaEditor;
class EditorActions;

/// Above the scene of a drawing: the tools, what the chosen one expects, and its one setting.
class EditorBar : public QFrame {
    Q_OBJECT

public:
    EditorBar(ArenaEditor& editor, const EditorActions& actions);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    /// What the chosen tool counts, if anything.
    [[nodiscard]] std::size_t* setting() const;

    ArenaEditor& editor_;
    QToolBar* tools_;
    QList<QList<QAction*>> toolsByPlainness_; ///< The order in which a narrow bar drops their words.
    QLabel* hint_;
    QLabel* countLabel_;
    QSpinBox* count_;
    std::size_t* shownSetting_ = nullptr;
};

} // namespace bouncelab
