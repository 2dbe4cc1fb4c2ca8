#include "core/api/bridge.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace bouncelab::v1 {

std::size_t columnIndex(const ModelInfo& info, std::string_view column) {
    const auto found = std::ranges::find(info.state, column, &Quantity::key);
    if (found == info.state.end()) {
        std::vector<std::string> known;
        std::ranges::transform(info.state, std::back_inserter(known), &Quantity::key);
        throw InputError(unknownWord("column", column, known));
    }
    return static_cast<std::size_t>(found - info.state.begin());
}

double numberIn(const ParameterSpec& spec, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    throw InputError(fmt::format("\"{}\" is not a number; it is {}", spec.key, allowedValues(spec)));
}

} // namespace bouncelab::v1
