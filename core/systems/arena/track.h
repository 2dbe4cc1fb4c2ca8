#pragma once

#include "core/systems/arena/contact.h"
#include "core/systems/arena/terms.h"

namespace bouncelab::arena {

/// The line on which the centre of a ball lies while it touches one face, as series in time. They are built
/// term by term, in turn with the ball's speed along the line.
class Track {
public:
    Track(const Contact& contact, Tolerance tolerance);

    /// The length over which the track is smooth.
    [[nodiscard]] double scale() const { return scale_; }
    /// 1 if the ball is on the left of the tangent, or else −1.
    [[nodiscard]] double side() const { return side_; }
    [[nodiscard]] const PointTerms& tangent() const { return tangent_; }
    /// The tangent's turn for each metre.
    [[nodiscard]] const Terms& curvature() const { return curvature_; }

    /// Sets term k of those two.
    void shape(std::size_t k);
    /// Takes term k of the speed, in metres for each unit of time.
    void move(std::size_t k, const Terms& speed);
    /// How long the series hold and the ball stays beside the face, up to `longest`.
    [[nodiscard]] double duration(double longest) const;

private:
    Jet jet_;
    bool isStraight_ = false;
    bool isCircle_ = false;
    bool isPeriodic_ = true;
    double side_;
    double offset_ = 0; ///< From the curve of the jet to the track, to the left.
    double scale_ = 0;
    Interval range_{-HUGE_VAL, HUGE_VAL};

    Terms shift_{}; ///< Of the curve's parameter.
    Terms shiftRate_{};
    Terms sine_{};
    Terms cosine_{};
    PointTerms first_;
    PointTerms second_;
    Terms square_{}; ///< Of the first derivative.
    Terms inverse_{};
    Terms turn_{};    ///< Of the tangent, for each unit of the parameter.
    Terms stretch_{}; ///< The track's length for each unit of the parameter.
    Terms curvature_{};
    PointTerms tangent_;
};

} // namespace bouncelab::arena
