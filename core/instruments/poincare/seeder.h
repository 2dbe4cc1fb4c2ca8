#pragma once

#include "core/engine/chaos.h"

namespace bouncelab {

/// Chooses where the orbits of a section start: always as far as possible from all that is drawn so far.
/// An island is a hole in the chaotic sea, so this finds the islands, and wastes few orbits on the sea.
class Seeder {
public:
    /// The section must outlive it.
    explicit Seeder(const Section& section);

    void mark(Point drawn);
    /// A point at which an orbit can start; nothing if there is none anywhere.
    std::optional<Point> next();

private:
    static constexpr int side = 96;

    [[nodiscard]] Point pointIn(std::size_t cell) const;
    /// For each cell, about how far it is from the nearest drawn one.
    [[nodiscard]] std::vector<int> clearances() const;

    const Section& section_;
    Box bounds_;
    std::vector<bool> drawn_;
    std::vector<bool> barred_; ///< No orbit starts in these cells.
    int sweeps_ = 0;           ///< How often the whole picture has been filled.
};

} // namespace bouncelab
