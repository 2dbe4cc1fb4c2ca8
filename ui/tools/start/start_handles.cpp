#include "ui/tools/start/start_handles.h"

#include "ui/document/player.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/scene_tool.h"
#include "ui/views/side/view2d.h"

#include <QMouseEvent>
#include <QPainter>

namespace bouncelab {
namespace {

Projection flatProjection(const Viewport& viewport) {
    return {[viewport](const Vector3& point) { return viewport.pixel({point.x(), point.y()}); },
            [viewport](QPointF pixel, const Vector3& point, const Vector3& /*normal*/) {
                const auto [x, y] = viewport.metres(pixel);
                return Vector3(x, y, point.z());
            }};
}

class FlatStartTool final : public QObject, public SceneTool {
public:
    FlatStartTool(StartEditor& editor, View2D& view) : QObject(&view), editor_(editor) {}

    void paint(QPainter& painter, const Viewport& viewport, bool onScreen) override {
        if (onScreen) {
            editor_.paint(painter, flatProjection(viewport));
        }
    }

    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Viewport& viewport) const override {
        return editor_.hasHandleAt(pixel, flatProjection(viewport));
    }

    void startDrag(QPointF pixel, const Viewport& viewport) override {
        editor_.startDrag(pixel, flatProjection(viewport));
    }
    void dragTo(QPointF pixel, const Viewport& viewport) override {
        editor_.dragTo(pixel, flatProjection(viewport));
    }
    void endDrag() override { editor_.endDrag(); }

private:
    StartEditor& editor_;
};

/// A clear sheet over the 3D view, which takes the drags that start on a handle before they can orbit.
class SolidStartTool final : public QWidget {
public:
    SolidStartTool(StartEditor& editor, View3D& view) : QWidget(&view), editor_(editor), view_(view) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(view.size());
        view.setMouseTracking(true);
        view.installEventFilter(this);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (view_.camera()) {
            QPainter painter(this);
            painter.setRenderHint(QPainter::Antialiasing);
            editor_.paint(painter, StartHandles::projectionOf(view_));
        }
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        switch (event->type()) {
        case QEvent::Resize:
            resize(view_.size());
            return false;
        case QEvent::MouseButtonPress:
        case QEvent::MouseMove:
        case QEvent::MouseButtonRelease:
            return takeMouse(*static_cast<QMouseEvent*>(event));
        default:
            return false;
        }
    }

private:
    bool takeMouse(const QMouseEvent& mouse) {
        if (held_ && mouse.type() == QEvent::MouseMove) {
            editor_.dragTo(mouse.position(), *held_);
        } else if (held_) {
            held_.reset();
            editor_.endDrag();
            view_.releaseFraming();
        } else if (!view_.camera() ||
                   (mouse.type() == QEvent::MouseMove && mouse.buttons() != Qt::NoButton)) {
            return false;
        } else {
            const Projection projection = StartHandles::projectionOf(view_);
            const bool onHandle = editor_.hasHandleAt(mouse.position(), projection);
            view_.setCursor(onHandle ? Qt::OpenHandCursor : Qt::ArrowCursor);
            const bool level = mouse.modifiers() == Qt::ShiftModifier && editor_.movesInDepth();
            if (!onHandle || mouse.type() != QEvent::MouseButtonPress || mouse.button() != Qt::LeftButton ||
                (mouse.modifiers() != Qt::NoModifier && !level)) {
                return mouse.type() == QEvent::MouseMove;
            }
            held_ = projection;
            view_.holdFraming();
            editor_.startDrag(mouse.position(), projection, level);
        }
        update();
        return true;
    }

    StartEditor& editor_;
    View3D& view_;
    std::optional<Projection> held_;
};

} // namespace

StartHandles::StartHandles(Document& document, Player& player, QObject* parent)
    : QObject(parent), player_(player), editor_(document, player) {}

SceneTool* StartHandles::overlayFor(View2D& view) {
    connect(&player_, &Player::playingChanged, &view, qOverload<>(&QWidget::update));
    return new FlatStartTool(editor_, view);
}

void StartHandles::attach(View3D& view) {
    auto* tool = new SolidStartTool(editor_, view);
    connect(&player_, &Player::playingChanged, tool, qOverload<>(&QWidget::update));
}

Projection StartHandles::projectionOf(const View2D& view) {
    return flatProjection(view.viewport().value());
}

Projection StartHandles::projectionOf(const View3D& view) {
    const Camera camera = view.camera().value();
    return {[camera](const Vector3& point) { return camera.pixel(point); },
            [camera](QPointF pixel, const Vector3& point, const Vector3& normal) {
                return camera.onPlane(pixel, point, normal);
            },
            camera.right(), camera.back(), true};
}

} // namespace bouncelab
