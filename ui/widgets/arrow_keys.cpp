#include "ui/widgets/arrow_keys.h"

#include <QKeyEvent>

namespace bouncelab {

std::optional<Point> arrowStep(const QKeyEvent& event) {
    const double step = event.modifiers().testFlag(Qt::ControlModifier) ? 0.01 : 0.1;
    switch (event.key()) {
    case Qt::Key_Left:
        return Point{-step, 0};
    case Qt::Key_Right:
        return Point{step, 0};
    case Qt::Key_Up:
        return Point{0, step};
    case Qt::Key_Down:
        return Point{0, -step};
    default:
        return std::nullopt;
    }
}

} // namespace bouncelab
