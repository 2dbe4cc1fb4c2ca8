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

/// Takes the columns that the options name, and guesses the others. Throws InputError.
Layout findLayout(const Table& table, const Parameters& options, std::vector<Remark>& remarks);

} // namespace bouncelab
