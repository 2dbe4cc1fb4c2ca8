#pragma once

#include "ui/tools/arena/forecast.h"
#include "ui/tools/arena/geometry/handles.h"
#include "ui/tools/arena/geometry/loose_ends.h"
#include "ui/tools/arena/geometry/snapper.h"
#include "ui/views/side/viewport.h"

#include <QCoreApplication>

class QPainter;

namespace bouncelab::marks {

/// The look of each thing that the editor draws. Colours are those of the dark scene.
class Marker {
    Q_DECLARE_TR_FUNCTIONS(Marker)

public:
    Marker(QPainter& painter, const Viewport& viewport) : painter_(painter), viewport_(viewport) {}

    /// A broad stroke along a piece, through which it shows.
    void halo(const sketch::Piece& piece, QColor colour, int alpha) const;
    void preview(const sketch::Piece& piece) const;
    void box(const Box& box, QColor colour, bool filled) const;
    /// Around a ball of this radius.
    void ring(Point centre, double radius, QColor colour) const;
    /// A ball at its true size, through which the scene shows.
    void ball(Point centre, double radius, QColor colour) const;
    void throwHandle(Point place) const;
    void dot(Point place, QColor colour) const;
    void handle(const sketch::Handle& handle, const sketch::Piece& piece, bool focused) const;
    void cursor(Point place, bool byKeys) const;
    void snap(const sketch::Snap& snap) const;
    void forecast(const sketch::Forecast& forecast) const;
    void gaps(const std::vector<sketch::Gap>& gaps) const;
    /// Along the bottom of the scene.
    void warning(const QString& text) const;

private:
    [[nodiscard]] QColor ink(QColor colour, int alpha = 255) const;
    [[nodiscard]] bool shows(Point place) const;
    void line(const std::vector<Point>& points) const;
    void outline(const sketch::Piece& piece) const;
    void label(Point place, QPointF offset, const QString& text, QColor colour) const;

    QPainter& painter_;
    const Viewport& viewport_;
};

} // namespace bouncelab::marks
