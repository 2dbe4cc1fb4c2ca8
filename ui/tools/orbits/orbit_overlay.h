#pragma once

#include "core/engine/orbit_finder.h"
#include "ui/views/side/scene_tool.h"

#include <QObject>

namespace bouncelab {

class Document;

/// The document's chosen periodic orbit, drawn over the side view with a handle on its end point.
class OrbitOverlay : public QObject, public SceneTool {
    Q_OBJECT

public:
    OrbitOverlay(Document& document, QObject* parent);

    /// Null if the system has no periodic orbits.
    [[nodiscard]] const std::shared_ptr<const OrbitFinder>& finder() const { return finder_; }
    [[nodiscard]] bool isOpen() const { return open_; }
    [[nodiscard]] OrbitFamily family() const { return choice_.family; }
    [[nodiscard]] const std::optional<Advice>& obstacle() const { return obstacle_; }
    [[nodiscard]] const std::optional<PeriodicOrbit>& orbit() const { return orbit_; }
    [[nodiscard]] const std::vector<Interval>& stableEnds() const { return stableEnds_; }

    void choose(const OrbitChoice& choice);
    void moveEnd(double end);

    void paint(QPainter& painter, const Viewport& viewport, bool onScreen) override;
    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Viewport& viewport) const override;
    void startDrag(QPointF pixel, const Viewport& viewport) override;
    void dragTo(QPointF pixel, const Viewport& viewport) override;
    void endDrag() override {}

signals:
    /// The system or its parameters changed, so orbits found earlier may no longer exist.
    void motionChanged();
    void changed();

private:
    void followDocument();
    void rebuild(bool newFamily);

    Document& document_;
    std::optional<Parameters> parameters_; ///< Those of the finder.
    std::shared_ptr<const OrbitFinder> finder_;
    bool open_ = false;
    OrbitChoice choice_;
    std::optional<Advice> obstacle_;
    std::optional<PeriodicOrbit> orbit_;
    std::vector<Interval> stableEnds_;
    std::vector<Point> limits_; ///< End points at which stability is lost or gained.
    QPointF grip_;              ///< From the pointer to the end point.
};

} // namespace bouncelab
