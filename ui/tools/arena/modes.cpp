#include "ui/tools/arena/modes.h"

#include <QCoreApplication>

namespace bouncelab {
namespace {

struct Modes {
    Q_DECLARE_TR_FUNCTIONS(Modes)

public:
    static std::vector<ModeWords> all() {
        using enum sketch::Mode;
        const QString corner = tr("Now the opposite corner. Shift makes both sides equal.");
        return {{Select,
                 "draw-select",
                 Qt::Key_Q,
                 tr("&Select"),
                 {},
                 {tr("Choose a tool above to draw. Click a piece, or drag around several, to change them.")}},
                {Pan,
                 "draw-pan",
                 Qt::Key_H,
                 tr("Pa&n"),
                 {},
                 {tr("Drag to pan, and turn the wheel to zoom. The middle button pans with any tool.")}},
                {Line,
                 "draw-line",
                 Qt::Key_L,
                 tr("&Line"),
                 tr("Draw Lines"),
                 {tr("Drag to draw one line, or click point after point for a chain."),
                  tr("Click the next point. Double-click or Esc ends the chain; Shift keeps to 15°.")}},
                {Rectangle,
                 "draw-rectangle",
                 Qt::Key_B,
                 tr("&Rectangle"),
                 tr("Draw Rectangle"),
                 {tr("Drag from one corner to the opposite one."), corner}},
                {Polygon,
                 "draw-polygon",
                 Qt::Key_Y,
                 tr("Pol&ygon"),
                 tr("Draw Polygon"),
                 {tr("Click each corner."),
                  tr("Click the next corner. Double-click or Esc closes the polygon.")}},
                {Circle,
                 "draw-circle",
                 Qt::Key_I,
                 tr("C&ircle"),
                 tr("Draw Circle"),
                 {tr("Drag from the centre to the rim."), tr("Now a point of the rim.")}},
                {Arc,
                 "draw-arc",
                 Qt::Key_U,
                 tr("&Arc"),
                 tr("Draw Arc"),
                 {tr("Drag from one end to the other, then bend it."), tr("Now the other end."),
                  tr("Bend the arc, and click.")}},
                {Ellipse,
                 "draw-ellipse",
                 Qt::Key_E,
                 tr("&Ellipse"),
                 tr("Draw Ellipse"),
                 {tr("Drag across the box that holds the ellipse."), corner}},
                {Curve,
                 "draw-curve",
                 Qt::Key_K,
                 tr("&Curve"),
                 tr("Draw Curve"),
                 {tr("Click points for a smooth curve to pass through."),
                  tr("Click the next point. Double-click or Esc ends the curve.")}},
                {Freehand,
                 "draw-freehand",
                 Qt::Key_W,
                 tr("&Freehand"),
                 tr("Draw Freehand"),
                 {tr("Drag to draw. The stroke becomes a few smooth curves.")}},
                {Pegs,
                 "draw-pegs",
                 Qt::Key_G,
                 tr("&Pegs"),
                 tr("Draw Pegs"),
                 {tr("Drag across the area to fill with pegs."), corner}},
                {Exits,
                 "draw-exits",
                 Qt::Key_X,
                 tr("E&xits"),
                 tr("Draw Exits"),
                 {tr("Drag a line where balls are to be counted, for a histogram."),
                  tr("Now the other end of the row.")}},
                {Start,
                 "draw-balls",
                 Qt::Key_Z,
                 tr("&Balls"),
                 tr("Pour Balls"),
                 {tr("Drag a box to pour. For single balls, set Start to Listed. A click moves the start."),
                  tr("Now the opposite corner of the box to pour from.")}}};
    }
};

} // namespace

std::vector<ModeWords> modeWords() {
    return Modes::all();
}

ModeWords wordsOf(sketch::Mode mode) {
    return modeWords()[static_cast<std::size_t>(mode)];
}

} // namespace bouncelab
