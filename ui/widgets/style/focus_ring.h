#pragma once

class QWidget;

namespace bouncelab {

/// Frames a widget that paints itself while it has the focus, unless the focus came by the mouse.
void addFocusRing(QWidget& widget);

} // namespace bouncelab
