#pragma once

#include <QScreen>
#include <QWidget>

namespace bouncelab {

/// Gives a window the size that it wants, as far as its screen has room for that and for a frame.
inline void resizeWithinScreen(QWidget& window, QSize wanted) {
    window.resize(wanted.boundedTo(window.screen()->availableSize() - QSize(40, 70)));
}

} // namespace bouncelab
