#pragma once

#include "core/math/plane.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace bouncelab {

/// A binary tree of boxes, in which a search costs the logarithm of their number.
class BoxTree {
public:
    struct Item {
        Box box;
        std::uint32_t name = 0;
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Item> items);

    /// Calls `visit(name)` just after `enters(box)` has said yes to that item's box, as it must have to all
    /// boxes around it. What lies earlier along `way` tends to come first.
    template <class Enters, class Visit>
    void search(Point way, Enters enters, Visit visit) const {
        std::array<std::uint32_t, 40> waiting; // deeper than a balanced tree of 2³² items
        std::size_t count = 0;
        for (std::uint32_t index = 0; !nodes_.empty();) {
            const Node& node = nodes_[index];
            if (enters(node.box)) {
                if (node.split != Split::None) {
                    const bool backwards = (node.split == Split::X ? way.x : way.y) < 0;
                    waiting[count++] = backwards ? index + 1 : node.link;
                    index = backwards ? node.link : index + 1;
                    continue;
                }
                visit(node.link);
            }
            if (count == 0) {
                return;
            }
            index = waiting[--count];
        }
    }

private:
    enum class Split : std::uint32_t { None, X, Y };

    /// Its lower child follows it.
    struct Node {
        Box box;
        std::uint32_t link = 0; ///< The upper child, or a leaf's name.
        Split split = Split::None;
    };

    void add(std::span<Item> items);

    std::vector<Node> nodes_;
};

} // namespace bouncelab
