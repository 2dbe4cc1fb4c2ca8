#pragma once

#include "core/engine/stage.h"

namespace bouncelab {

/// Exits that lie side by side, and so make the bins of a histogram.
class ExitRow {
public:
    static constexpr std::size_t fewestExits = 3;

    struct Bin {
        std::size_t exit = 0; ///< Its place in the census.
        Interval sides;       ///< Along the row, in metres.
        std::size_t count = 0;
    };

    /// Nothing unless there are enough, and they lie in a level row or an upright one.
    static std::optional<ExitRow> of(std::span<const ExitPlace> exits, const Census& census);

    /// From left to right, or upwards.
    [[nodiscard]] const std::vector<Bin>& bins() const { return bins_; }
    [[nodiscard]] bool isUpright() const { return isUpright_; }
    [[nodiscard]] bool hasEqualBins() const { return hasEqualBins_; }
    [[nodiscard]] Interval ends() const { return {bins_.front().sides.low, bins_.back().sides.high}; }

    /// These take each ball to be in the middle of its exit. The spread is the standard deviation, and is 0
    /// until two exits have counted.
    [[nodiscard]] double mean() const { return mean_; }
    [[nodiscard]] double spread() const { return spread_; }
    /// What a normal distribution of that mean and spread gives at `place`, for each metre of exit.
    [[nodiscard]] double normalAt(double place) const;

private:
    ExitRow(std::vector<Bin> bins, bool isUpright);

    std::vector<Bin> bins_;
    bool isUpright_;
    bool hasEqualBins_ = false;
    double total_ = 0;
    double covered_ = 1; ///< The share of the row that is exit and not gap.
    double mean_ = 0;
    double spread_ = 0;
};

} // namespace bouncelab
