#pragma once

#include "core/math/box_tree.h"
#include "core/systems/arena/faces.h"
#include "core/systems/arena/impact_law.h"
#include "core/systems/arena/piece.h"
#include "core/systems/arena/shake.h"
#include "core/systems/arena/tolerance.h"

#include <memory>

namespace bouncelab::arena {

/// The whole numbers from `first` to `last`.
struct IndexRange {
    std::int64_t first = 0;
    std::int64_t last = -1;

    /// Those within `wanted` and below `count`.
    static IndexRange within(Interval wanted, std::int64_t count) {
        const auto most = static_cast<double>(count);
        // Conversion rounds towards 0, and is much faster than std::floor on the baseline instruction set.
        return {count - static_cast<std::int64_t>(most - std::clamp(wanted.low, 0.0, most)),
                static_cast<std::int64_t>(std::clamp(wanted.high + 1, 0.0, most)) - 1};
    }
};

/// Repeats a circle as a field of pegs.
struct Lattice {
    Point pitch;
    std::int64_t rows = 1;
    std::int64_t columns = 1;
    bool staggered = false;

    [[nodiscard]] double indentOf(std::int64_t row) const { return staggered && (row & 1) != 0 ? 0.5 : 0; }
    /// From the first peg. The same bits as Piece::peg() adds.
    [[nodiscard]] Point offsetOf(std::int64_t row, std::int64_t column) const {
        return {(static_cast<double>(column) + indentOf(row)) * pitch.x, -static_cast<double>(row) * pitch.y};
    }
    // Both take distances from the first peg.
    [[nodiscard]] IndexRange rowsWithin(Interval y) const {
        return IndexRange::within({-y.high / pitch.y, -y.low / pitch.y}, rows);
    }
    [[nodiscard]] IndexRange columnsWithin(Interval x, std::int64_t row) const {
        return IndexRange::within({x.low / pitch.x - indentOf(row), x.high / pitch.x - indentOf(row)},
                                  columns);
    }
};

inline Lattice latticeOf(const Piece& pegs) {
    return {pegs.pitch, static_cast<std::int64_t>(pegs.rows), static_cast<std::int64_t>(pegs.columns),
            pegs.staggered};
}

/// A face, or a field of them, with what its piece says about it.
struct Element {
    Face face;
    std::optional<Lattice> lattice;
    Box box; ///< Holds it at all times.
    Shake shake;
    double restitution = 1;
    std::uint32_t piece = 0;
    std::uint32_t original = 0;        ///< Its place in World::originals.
    std::optional<std::uint32_t> exit; ///< Its place among the exits.
};

struct Excess {
    enum class Kind { Pegs, Density, Images, Elements };

    std::size_t piece = 0;
    Kind kind = Kind::Elements;
};

/// All that a ball moves among. Immutable, so that balls and threads share it.
struct World {
    static constexpr std::size_t mostElements = 500'000;
    static constexpr std::size_t mostPegsInReach = 1000;

    explicit World(const Parameters& parameters);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    double gravity;
    Point wrap;
    Roughness roughness;
    Tolerance tolerance;
    std::vector<Element> originals; ///< In the order of the outline.
    /// Those, or in a repeating plane each image that a ball in the first cell can touch.
    std::vector<Element> elements;
    std::vector<std::uint32_t> fields; ///< A few lattices that are tried first, and are not in the tree.
    BoxTree tree;
    const Element* openField = nullptr; ///< Under gravity and with no shaking, the largest wall of pegs.
    Box openRoom;                       ///< About that field, and clear of all else.
    Box box = emptyBox;
    std::size_t exitCount = 0;
    /// The first piece that is too much to work with. It and the later ones are left out.
    std::optional<Excess> fault;

    // The greatest of any piece.
    double shakeFrequency = 0;
    double shakeSize = 0;
    double shakeSpeed = 0;
    double acceleration = 0; ///< With gravity.

    /// How near a ball's centre comes to an element.
    [[nodiscard]] double reachOf(const Element& element, double radius) const {
        return std::max(element.exit ? 0 : radius, tolerance.skin());
    }
    /// Within the first cell, in a repeating plane.
    [[nodiscard]] Point wrapped(Point point) const {
        const auto fold = [](double value, double period) {
            return period > 0 && (value < 0 || value > period)
                       ? std::clamp(value - period * std::floor(value / period), 0.0, period)
                       : value;
        };
        return {fold(point.x, wrap.x), fold(point.y, wrap.y)};
    }

    /// Calls `visit(element, face)` for each face and peg that may come into `region`, until it returns
    /// false.
    template <class Visit>
    void facesIn(const Box& region, Visit visit) const {
        bool wanted = true;
        const auto enters = [&](const Box& bounds) { return wanted && overlap(bounds, region); };
        const auto open = [&](std::uint32_t index) {
            const Element& element = elements[index];
            if (!element.lattice) {
                wanted = visit(element, element.face);
                return;
            }
            const auto& peg = std::get<Round>(element.face);
            const Box near =
                shifted(widened(region, swayOf(element.shake) + Point{peg.radius, peg.radius}), -peg.centre);
            const IndexRange rows = element.lattice->rowsWithin(near.y);
            for (std::int64_t row = rows.first; wanted && row <= rows.last; ++row) {
                const IndexRange columns = element.lattice->columnsWithin(near.x, row);
                for (std::int64_t column = columns.first; wanted && column <= columns.last; ++column) {
                    wanted =
                        visit(element,
                              Face(Round{peg.centre + element.lattice->offsetOf(row, column), peg.radius}));
                }
            }
        };
        for (const std::uint32_t index : fields) {
            if (enters(elements[index].box)) {
                open(index);
            }
        }
        tree.search({}, enters, open);
    }

    static Point swayOf(const Shake& shake) {
        return {std::abs(shake.amplitude.x), std::abs(shake.amplitude.y)};
    }
};

/// Each thread keeps the last one, since an instrument starts thousands of balls in the same drawing.
std::shared_ptr<const World> worldOf(const Parameters& parameters);
/// For a caller that has read the starts already.
std::shared_ptr<const World> worldOf(const Parameters& parameters, double largestRadius);

} // namespace bouncelab::arena
