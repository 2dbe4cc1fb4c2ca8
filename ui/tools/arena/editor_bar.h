#pragma once

#include <QFrame>

class QLabel;
class QSpinBox;

namespace bouncelab {

class ArenaEditor;
class EditorActions;

/// Above the scene of a drawing: the tools, what the chosen one expects, and its one setting.
class EditorBar : public QFrame {
    Q_OBJECT

public:
    EditorBar(ArenaEditor& editor, const EditorActions& actions);

private:
    void refresh();
    /// What the chosen tool counts, if anything.
    [[nodiscard]] std::size_t* setting() const;

    ArenaEditor& editor_;
    QLabel* hint_;
    QLabel* countLabel_;
    QSpinBox* count_;
    std::size_t* shownSetting_ = nullptr;
};

} // namespace bouncelab
