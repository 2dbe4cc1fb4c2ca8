#pragma once

#include "core/systems/sheet/setup.h"

#include <vector>

namespace bouncelab::sheet {

/// The nodes of the cloth: a square lattice with a node in the middle, cut off at the frame. Rows run along
/// x. Nodes on the frame and beyond it stay at 0.
struct Grid {
    /// Rows start at multiples of this, which is the widest vector.
    static constexpr std::size_t alignment = 8;

    /// The columns from `first` up to but not including `end`.
    struct Span {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    /// A node less than a cell from the frame. An arm that the frame cuts to the share θ is 1/θ times as
    /// stiff, which keeps the error of second order (Gibou and others, 2002). Extra mass keeps it stable.
    struct RimNode {
        std::size_t index = 0;
        double arms = 0; ///< The sum of the four stiffnesses; 4 for a plain node.
        double mass = 0; ///< 1 for a plain node.
    };

    /// `cellCount` is even.
    Grid(const Setup& setup, std::size_t cellCount);

    [[nodiscard]] std::size_t nodeCount() const { return (cells + 1) * stride; }
    /// The x of a column, or the z of a row.
    [[nodiscard]] double place(std::size_t line) const {
        return (static_cast<double>(line) - static_cast<double>(cells) / 2) * spacing;
    }
    /// The columns or rows that lie within `reach` of `middle`.
    [[nodiscard]] Span linesNear(double middle, double reach) const;
    /// Of a node that moves, in masses of a plain one.
    [[nodiscard]] double massAt(std::size_t row, std::size_t column) const;

    std::size_t cells; ///< Across the frame.
    std::size_t stride;
    double spacing;
    std::vector<Span> moving; ///< In each row.
    std::vector<Span> plain;  ///< Those of them that have four whole arms.
    std::vector<RimNode> rim; ///< The others, in order.
};

} // namespace bouncelab::sheet
