#pragma once

#include "ui/views/side/viewport.h"

class QPainter;

namespace bouncelab {

/// Something drawn over the side view, with handles that can be dragged.
class SceneTool {
public:
    virtual ~SceneTool() = default;

    /// `onScreen` is false in an exported picture, which has no use for handles.
    virtual void paint(QPainter& painter, const Viewport& viewport, bool onScreen) = 0;
    [[nodiscard]] virtual bool hasHandleAt(QPointF pixel, const Viewport& viewport) const = 0;
    /// Whether it paints a warning along the foot of the scene, which nothing may cover.
    [[nodiscard]] virtual bool warns() const { return false; }

    // Called only for a drag that starts on a handle. `viewport` stays the same throughout.
    virtual void startDrag(QPointF pixel, const Viewport& viewport) = 0;
    virtual void dragTo(QPointF pixel, const Viewport& viewport) = 0;
    virtual void endDrag() = 0;
};

} // namespace bouncelab
