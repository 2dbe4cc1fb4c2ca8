#pragma once

#include "core/systems/arena/contact.h"

namespace bouncelab::arena {

/// The walls laid end to end in the order of their pieces, with one coordinate along them all. Pegs go row by
/// row.
class Outline {
public:
    struct Place {
        Point point;
        Point tangent;
        const Element* element = nullptr;
    };

    /// `world` must outlive it.
    explicit Outline(const World& world);

    [[nodiscard]] double length() const { return starts_.back(); }
    /// Of each of so many pieces; 0 for an exit.
    [[nodiscard]] std::vector<double> lengthsOf(std::size_t pieces) const;
    [[nodiscard]] double coordinateOf(const Contact& contact) const;
    /// `coordinate` is at least 0, and below the length.
    [[nodiscard]] Place placeAt(double coordinate) const;

private:
    const World& world_;
    std::vector<double> starts_; ///< Of each of World::originals, and then the end.
};

} // namespace bouncelab::arena
