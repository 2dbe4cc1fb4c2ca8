#pragma once

#include <array>
#include <vector>

namespace bouncelab::testing {

/// The unit of speed: Ferrari's formula for a bounce in a unit circle without walls, at unit gravity.
class UnitBounces {
public:
    static constexpr int count = 4096;

    UnitBounces();

    /// Once for each ball.
    void bounce();
    /// The largest, which shows that the bounces were real.
    [[nodiscard]] double energyError() const;

private:
    std::vector<std::array<double, 4>> balls_;
};

} // namespace bouncelab::testing
