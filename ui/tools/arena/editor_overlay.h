#pragma once

#include "ui/tools/arena/arena_editor.h"
#include "ui/tools/arena/forecast.h"
#include "ui/views/side/scene_tool.h"

namespace bouncelab {

class Player;

/// What the editor draws over the scene: the selection and its handles, the shape that is being drawn, the
/// ball's predicted path, gaps and faults. None of it goes into an exported picture.
class EditorOverlay : public QObject, public SceneTool {
    Q_OBJECT

public:
    EditorOverlay(ArenaEditor& editor, const Document& document, const Player& player);

    void paint(QPainter& painter, const Viewport& viewport, bool onScreen) override;
    [[nodiscard]] bool warns() const override;
    /// As last painted.
    [[nodiscard]] const sketch::Forecast& forecast() const { return forecast_; }

    // The editor takes its drags before the view sees them.
    [[nodiscard]] bool hasHandleAt(QPointF /*pixel*/, const Viewport& /*viewport*/) const override {
        return false;
    }
    void startDrag(QPointF /*pixel*/, const Viewport& /*viewport*/) override {}
    void dragTo(QPointF /*pixel*/, const Viewport& /*viewport*/) override {}
    void endDrag() override {}

private:
    void predict(const sketch::Pieces& draft);
    void paintStart(QPainter& painter, const Viewport& viewport) const;
    /// Marks the pieces whose force is charted.
    void paintChartedWall(QPainter& painter, const Viewport& viewport) const;
    void paintSelection(QPainter& painter, const Viewport& viewport) const;
    void paintDraft(QPainter& painter, const Viewport& viewport, const sketch::Pieces& draft) const;
    void paintFaults(QPainter& painter, const Viewport& viewport) const;

    /// What the forecast was made from.
    struct Basis {
        Parameters parameters;
        sketch::Pieces draft;
        std::size_t ball = 0;

        bool operator==(const Basis&) const = default;
    };

    ArenaEditor& editor_;
    const Document& document_;
    const Player& player_;
    std::optional<Basis> basis_;
    sketch::Forecast forecast_;
};

} // namespace bouncelab
