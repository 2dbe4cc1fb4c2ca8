#pragma once

#include "ui/tools/arena/geometry/grip.h"
#include "ui/tools/arena/pointer.h"

#include <QCoreApplication>

namespace bouncelab {

class Sketchpad;

/// The Select tool: chooses pieces, and moves them and their handles, by mouse or by keys.
class Selector {
    Q_DECLARE_TR_FUNCTIONS(Selector)

public:
    explicit Selector(Sketchpad& pad) : pad_(pad) {}

    /// Between the selection and its frame.
    static double margin(double pixel) { return 13 * pixel; }
    [[nodiscard]] std::vector<sketch::Handle> handles(double pixel) const;
    [[nodiscard]] std::optional<sketch::Handle> handleAt(const Pointer& pointer) const;
    /// That of the selected ball's velocity.
    [[nodiscard]] std::optional<Point> throwHandle(double pixel) const;
    /// A listed ball, or that handle.
    [[nodiscard]] bool hasBallAt(const Pointer& pointer) const;
    [[nodiscard]] bool hasBodyAt(const Pointer& pointer) const;

    /// False if it found nothing there; a drag then spans a band.
    bool press(const Pointer& pointer);
    void drag(const Pointer& pointer);
    void release(const Pointer& pointer, bool dragged);
    void selectJoined();

    /// Moves the focused handle, or else the selection, and says where that now is.
    Point nudge(Point step, const Pointer& pointer, bool repeated);
    /// Focuses the next handle or the one before; after the last comes the whole selection again.
    void stepHandle(int direction, double pixel);
    enum class Stepping { Replace, Extend, PassOver };
    void stepPiece(int direction, Stepping how);
    /// Adds the piece that was last stepped to, or takes it out of the selection.
    void toggleVisited();

    /// Takes back a drag, or else drops the focused handle, or else the selection. False if there was none.
    bool cancel();
    /// Forgets what is held, and changes nothing.
    void letGo();
    void forgetFocus();

    [[nodiscard]] bool isDragging() const { return pressed_ && grip_; }
    [[nodiscard]] std::optional<Box> band() const { return band_; }
    [[nodiscard]] std::optional<sketch::Snap> snap() const { return snap_; }
    [[nodiscard]] std::optional<std::size_t> focus() const { return focus_; }
    [[nodiscard]] std::optional<std::size_t> visited() const;

private:
    void toggle(std::size_t piece);
    void moveHeld(Point shift, const sketch::SnapRules& rules, bool straight);
    [[nodiscard]] Point startOfBall(std::size_t ball) const;
    [[nodiscard]] bool isOnThrowHandle(const Pointer& pointer) const;
    void moveBall(Point place, const sketch::SnapRules& rules);
    void throwBall(const Pointer& pointer);

    Sketchpad& pad_;
    std::optional<Point> pressed_;
    std::optional<sketch::Handle> taken_; ///< By the press. It becomes a grip only if a drag follows.
    bool wasSelected_ =
        false;            ///< A click on such a piece acts on release, since it may become a drag of all.
    bool throws_ = false; ///< What was taken is the selected ball's velocity.
    std::optional<sketch::Grip> grip_;
    std::optional<Parameters> beforeDrag_;
    Point nudged_; ///< How far the keys have moved the grip.
    int gesture_ = 0;
    std::optional<Box> band_;
    std::optional<sketch::Snap> snap_;
    std::optional<std::size_t> focus_; ///< Among handles().
    std::optional<std::size_t> visited_;
};

} // namespace bouncelab
