#pragma once

namespace bouncelab {

/// A number for a new drag or burst of typing, by which its edits undo as one. Never 0.
inline int newGesture() {
    static int latest = 0;
    return ++latest;
}

} // namespace bouncelab
