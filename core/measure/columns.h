#pragma once

#include "core/measure/table.h"

namespace bouncelab {

/// Where the measurements stand in a table.
struct Layout {
    std::string model;                 ///< A choice of that option other than "auto".
    std::optional<std::size_t> time;   ///< Without one, each row is a frame, or `across` holds the times.
    std::optional<std::size_t> height; ///< None for impacts.
    std::vector<std::size_t> across;   ///< The columns of impact times that stand in one row.
};

using Indices = std::vector<std::size_t>;

/// The names of the first few, for a message.
std::string listed(const Table& table, const Indices& columns);
/// The column that `option` names; nothing if it is empty. Throws OpenQuestion if it names none, or several.
std::optional<std::size_t> namedColumn(const Table& table, const Parameters& options, TextKey option);

/// Takes the columns that the options name, and guesses the others. Throws InputError.
Layout findLayout(const Table& table, const Parameters& options, std::vector<Remark>& remarks);

} // namespace bouncelab
