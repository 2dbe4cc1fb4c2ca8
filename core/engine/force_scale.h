#pragma once

#include "core/base/numbers.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace bouncelab {

/// The one scale of a scene's force arrows. However strong the other force gets, the weight stays long
/// enough to be read as an arrow. A force that then outgrows the picture is cut short, and its label says
/// how strong it is.
class ForceScale {
public:
    ForceScale() = default;
    /// `longest` is the length in metres that suits the strongest force of the motion.
    ForceScale(double weight, double strongest, double longest) : weight_(weight), cutAt_(2 * longest) {
        const double full = weight > 0 ? std::clamp(strongest, weight, 3.5 * weight) : strongest;
        metresPerForce_ = full > 0 ? longest / full : 0;
    }

    /// In metres, with the sign of the force.
    [[nodiscard]] double length(double force) const {
        return std::clamp(force * metresPerForce_, -cutAt_, cutAt_);
    }

    [[nodiscard]] std::string label(const std::string& name, double force) const {
        const bool cut = weight_ > 0 && std::abs(force) * metresPerForce_ > cutAt_;
        return cut ? name + " = " + roundedText(std::abs(force) / weight_, 2) + " mg" : name;
    }

private:
    double weight_ = 0;
    double cutAt_ = 0;
    double metresPerForce_ = 0;
};

} // namespace bouncelab
