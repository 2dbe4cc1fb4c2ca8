#pragma once

#include "ui/tools/arena/geometry/draft.h"
#include "ui/tools/arena/pointer.h"

#include <QObject>

namespace bouncelab {

class Sketchpad;

/// The tools that draw. A click and the Enter key both place a point, and a drag places two.
class Drafter : public QObject {
    Q_OBJECT

public:
    explicit Drafter(Sketchpad& pad) : pad_(pad) {}

    struct Options {
        std::size_t bins = 15;    ///< In a row of exits.
        std::size_t balls = 1000; ///< That are poured.
    };
    Options options;

    [[nodiscard]] const sketch::Draft& draft() const { return draft_; }
    [[nodiscard]] sketch::Snap aim(const Pointer& pointer) const { return draft_.aim(penAt(pointer)); }
    [[nodiscard]] sketch::Pieces preview(const Pointer& pointer) const {
        return draft_.preview(penAt(pointer));
    }
    /// Where the Balls tool would set a ball that is aimed at `point`.
    [[nodiscard]] sketch::Snap seatFor(Point point, const Pointer& pointer) const;

    /// Drops what is half drawn.
    void begin(sketch::Mode mode) { draft_ = sketch::Draft(mode); }
    void place(const Pointer& pointer);
    void move(const Pointer& pointer) { draft_.trace(penAt(pointer)); }
    void release(const Pointer& pointer, bool dragged);
    void takeBack() { draft_.takeBack(); }
    /// Keeps the points of a chain, and drops any other shape that is not complete.
    void end(const Pointer& pointer);

signals:
    void poured();
    void drewExits();

private:
    [[nodiscard]] sketch::Pen penAt(const Pointer& pointer) const;
    void finish(const Pointer& pointer);
    void placeStart(Point from, Point to);
    void placeListedBall(Point from, Point to, std::optional<std::size_t> existing);

    Sketchpad& pad_;
    sketch::Draft draft_;
};

} // namespace bouncelab
