#pragma once

#include <QImage>
#include <QWidget>

#include <functional>

namespace bouncelab {

/// A frame of a film, with marks over it. The wheel or + and − zoom, and the middle button pans.
/// Places are in the film's own pixels.
class FrameView : public QWidget {
    Q_OBJECT

public:
    /// The transform takes places to the widget.
    using Marks = std::function<void(QPainter&, const QTransform&)>;

    explicit FrameView(QWidget* parent = nullptr);

    void setFrame(const QImage& image, QSize filmSize);
    void setMarks(Marks marks) { marks_ = std::move(marks); }
    void resetZoom();

    [[nodiscard]] QTransform toWidget() const;
    [[nodiscard]] QPointF placeAt(QPointF position) const;
    [[nodiscard]] QSize sizeHint() const override { return {480, 420}; }

signals:
    // Of the left button.
    void pressed(QPointF place);
    void dragged(QPointF place);
    void released(QPointF place);
    void doubleClicked(QPointF place);
    /// By Shift and an arrow: one pixel of the widget, or ten with Ctrl too.
    void nudged(QPointF shift);
    void stepped(int direction);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void zoomAbout(QPointF position, double factor);
    void centreOn(QPointF place);

    QImage image_;
    QSizeF size_{1, 1};
    Marks marks_;
    double zoom_ = 1;
    QPointF centre_;
    QPointF held_; ///< The place under the middle button.
};

/// A line in a dark casing, which shows on any picture.
void drawCased(QPainter& painter, const QPainterPath& path, const QColor& colour, double width);
/// Four ticks that point at `centre`, and leave `gap` around it free.
QPainterPath crosshair(QPointF centre, double gap);

} // namespace bouncelab
