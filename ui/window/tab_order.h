#pragma once

class QMainWindow;

namespace bouncelab {

/// Moves the focus to the next or the previous control in reading order. Qt's own order is that in which
/// they were made. Returns false, for Qt to choose, if the focus is on nothing or on what is going away.
bool tabInReadingOrder(QMainWindow& window, bool forwards);

} // namespace bouncelab
