#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// How large each kind of quantity is in one motion, so that states can be compared as wholes, and rounding
/// error told from structure.
class StateScale {
public:
    /// `cycle` is a typical flight or period, which relates speeds to lengths.
    StateScale(const ModelInfo& info, std::span<const State> states, double cycle);

    /// For the units of a state: m, rad, and either for each second.
    [[nodiscard]] double of(std::string_view unit) const;
    [[nodiscard]] double ofColumn(std::size_t column) const { return of(info_.state[column].unit); }
    /// `to` less `from`, as shares of the scale. Whole turns of an angle do not count.
    [[nodiscard]] State difference(const State& to, const State& from) const;
    /// The largest of those shares.
    [[nodiscard]] double distance(const State& a, const State& b) const;

private:
    const ModelInfo& info_;
    double rate_;
    double length_ = 1e-300;
};

} // namespace bouncelab
