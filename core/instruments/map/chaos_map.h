#pragma once

#include "core/instruments/common/analysis.h"
#include "core/instruments/common/divisible.h"
#include "core/instruments/common/value_grid.h"
#include "core/instruments/map/map_instrument.h"

namespace bouncelab {

/// The finite-time exponent of a drop from each point of a grid, over the zoomed region or the whole map.
class MapAnalysis final : public Analysis, public Divisible {
public:
    explicit MapAnalysis(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    /// Only the cells that have their own value.
    void writeRows(const RowSink& sink) const override;
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;

    /// The whole map, whatever the zoom.
    [[nodiscard]] Box bounds() const { return map_->bounds(); }
    [[nodiscard]] ValueGrid grid() const;
    /// With 0 for each exponent that cannot be told from it. Over a finite time even a regular drop reads
    /// above 0, and the more so the quicker its bounces are.
    [[nodiscard]] ValueGrid clearGrid() const;

private:
    struct Tally {
        double drops = 0;
        double chaotic = 0;
        double mean = 0;
        Interval range;
    };

    void computeCells(std::span<const std::size_t> cells, std::size_t stride);
    [[nodiscard]] Tally tally() const;

    std::unique_ptr<DropMap> map_;
    std::size_t bounces_;
    ValueGrid grid_;
    ValueGrid errors_;
    std::vector<bool> computed_;
};

} // namespace bouncelab
