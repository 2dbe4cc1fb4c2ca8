#pragma once

#include "core/engine/simulation.h"

namespace bouncelab::arena {

/// Adds weights to the cells in which places lie.
class CellFiller {
public:
    explicit CellFiller(Cells& cells)
        : cells_(cells), side_(static_cast<double>(cells.side)),
          scale_{side_ / cells.region.x.length(), side_ / cells.region.y.length()} {}

    void add(Point place, double weight) const {
        const double column = (place.x - cells_.region.x.low) * scale_.x;
        const double row = (place.y - cells_.region.y.low) * scale_.y;
        if (column >= 0 && column < side_ && row >= 0 && row < side_) {
            cells_.values[static_cast<std::size_t>(row) * cells_.side + static_cast<std::size_t>(column)] +=
                weight;
        }
    }

private:
    Cells& cells_;
    double side_;
    Point scale_;
};

} // namespace bouncelab::arena
