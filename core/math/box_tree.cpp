#include "core/math/box_tree.h"

#include <tuple>

namespace bouncelab {

BoxTree::BoxTree(std::vector<Item> items) {
    if (!items.empty()) {
        nodes_.reserve(2 * items.size());
        add(items);
    }
}

void BoxTree::add(std::span<Item> items) {
    Box all = emptyBox;
    Box middles = emptyBox;
    for (const Item& item : items) {
        all = joined(all, item.box);
        middles = joined(middles, middleOf(item.box));
    }
    const std::size_t index = nodes_.size();
    nodes_.push_back({all, items.front().name});
    if (items.size() == 1) {
        return;
    }
    const Split split = middles.x.length() >= middles.y.length() ? Split::X : Split::Y;
    const std::size_t half = items.size() / 2;
    // Names break ties, so that every standard library builds the same tree.
    std::ranges::nth_element(
        items, items.begin() + static_cast<std::ptrdiff_t>(half), {}, [split](const Item& item) {
            return std::tuple((split == Split::X ? item.box.x : item.box.y).middle(), item.name);
        });
    add(items.first(half));
    nodes_[index].link = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index].split = split;
    add(items.subspan(half));
}

} // namespace bouncelab
