#pragma once

#include "core/engine/throws.h"
#include "core/math/meshes/vector3.h"
#include "core/run/frame.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <deque>

namespace bouncelab {

class Document;
class Player;

/// Holds the ball in mid-run, and puts the throw into the document. The run waits meanwhile.
class Thrower {
    Q_DECLARE_TR_FUNCTIONS(Thrower)

public:
    Thrower(Document& document, Player& player) : document_(document), player_(player) {}

    [[nodiscard]] bool canThrow();
    [[nodiscard]] bool isHolding() const { return grabbed_ != nullptr; }

    /// Returns the ball's place, as its state counts it.
    Vector3 grab();
    /// As near to `place` as the ball has room.
    void moveTo(const Vector3& place);
    /// With the pointer's velocity; from rest if that has stopped.
    void release();

private:
    bool tryPlace(const Vector3& place);

    Document& document_;
    Player& player_;
    std::optional<Parameters> judged_; ///< What `isThrowable_` holds for. Every move of the pointer asks.
    bool isThrowable_ = false;
    std::shared_ptr<const Frame> grabbed_;
    bool wasPlaying_ = false;
    Vector3 place_;
    std::optional<Throw> throw_;
    QElapsedTimer clock_;
    std::deque<std::pair<qint64, Vector3>> lately_; ///< Where the pointer was, by milliseconds.
};

} // namespace bouncelab
