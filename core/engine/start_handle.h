#pragma once

#include "core/engine/place.h"

namespace bouncelab {

/// The start of a system as a position and a velocity in space, for dragging.
class StartHandle {
public:
    StartHandle(const Model& model, Parameters parameters);

    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    [[nodiscard]] Vector3 position() const { return read(positionKeys_); }
    [[nodiscard]] Vector3 velocity() const { return read(velocityKeys_); }
    [[nodiscard]] bool movesSideways() const { return !positionKeys_[0].empty(); }
    [[nodiscard]] bool movesInDepth() const { return !positionKeys_[2].empty(); }
    [[nodiscard]] bool hasVelocity() const { return !velocityKeys_[1].empty(); }

    // Each takes the coordinates that give a valid start, rounded to a multiple of `grain`, a power of ten.
    void moveTo(const Vector3& position, double grain) { write(positionKeys_, position, grain); }
    void setVelocity(const Vector3& velocity, double grain) { write(velocityKeys_, velocity, grain); }

    /// The start, following the middle body. Of point balls it holds that one alone. Where bodies interact,
    /// it is a body at position() with velocity(), since their true start may take long to find.
    [[nodiscard]] Snapshot world() const;
    /// The middle body at equal steps of time, from its start to its first impact. Takes about a millisecond
    /// at most, so where bodies interact it is the start alone.
    [[nodiscard]] std::vector<Sample> firstFlight() const;

private:
    using Keys = std::array<std::string, 3>; ///< Of x, y and z; empty where there is no such parameter.

    [[nodiscard]] Vector3 read(const Keys& keys) const;
    void write(const Keys& keys, const Vector3& wanted, double grain);

    const Model* model_;
    Parameters parameters_;
    Keys positionKeys_;
    Keys velocityKeys_;
};

} // namespace bouncelab
