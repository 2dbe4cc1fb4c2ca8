#include "core/instruments/common/divisible.h"

#include <algorithm>

namespace bouncelab {

void Divisible::add(std::size_t item, std::span<const double> numbers) {
    places_.resize(std::max(places_.size(), item + 1));
    places_[item] = {numbers_.size(), numbers.size()};
    numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
}

void Divisible::keep(std::size_t item, std::span<const double> numbers) {
    if (part_) {
        const std::scoped_lock guard(keeping_);
        add(item, numbers);
    }
}

std::vector<double> Divisible::kept() const {
    std::vector<double> all;
    for (std::size_t item = 0; item < places_.size(); ++item) {
        if (const auto [start, count] = places_[item]; count > 0) {
            all.insert(all.end(), {static_cast<double>(item), static_cast<double>(count)});
            std::ranges::copy(std::span(numbers_).subspan(start, count), std::back_inserter(all));
        }
    }
    return all;
}

bool Divisible::adopt(std::span<const double> kept) {
    constexpr double mostItems = 2048.0 * 2048;
    while (kept.size() > 2 && kept[0] >= 0 && kept[0] < mostItems && kept[1] >= 1 &&
           kept[1] <= static_cast<double>(kept.size() - 2)) {
        const auto count = static_cast<std::size_t>(kept[1]);
        add(static_cast<std::size_t>(kept[0]), kept.subspan(2, count));
        kept = kept.subspan(2 + count);
    }
    return kept.empty();
}

std::span<const double> Divisible::adopted(std::size_t item) const {
    return !part_ && item < places_.size()
               ? std::span(numbers_).subspan(places_[item].first, places_[item].second)
               : std::span<const double>();
}

} // namespace bouncelab
