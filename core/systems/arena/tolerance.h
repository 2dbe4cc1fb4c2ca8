#pragma once

namespace bouncelab::arena {

/// Lengths that tell rounding from geometry, in metres. The same for the whole of a drawing.
struct Tolerance {
    double size = 1; ///< A power of two that no coordinate exceeds.

    /// The rounding error of a position.
    [[nodiscard]] double noise() const { return size * 0x1p-50; }
    /// A face stops a ball that is in contact, or has just left it, only at this depth. A hop of a few times
    /// this height is contact.
    [[nodiscard]] double margin() const { return size * 0x1p-46; }
    /// How far a sliding ball goes past the end of a face before the next one takes it.
    [[nodiscard]] double overrun() const { return 2 * margin(); }
    /// The least radius of a ball. It keeps a point's side beyond doubt in corners and in lasting contact,
    /// and seals ends that meet only to rounding. An ordinary bounce is taken on the face itself.
    [[nodiscard]] double skin() const { return size * 0x1p-43; }
};

} // namespace bouncelab::arena
