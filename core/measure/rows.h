#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouncelab {

inline constexpr std::size_t mostTableBytes = std::size_t{8} << 20U;
inline constexpr std::size_t mostTableRows = 200'000;
inline constexpr std::size_t mostTableColumns = 1000;
inline constexpr std::size_t mostTableCells = 2'000'000; ///< Rows times columns.

/// A line that is not blank. Its cells are trimmed, without their quotes, and refer to the text.
struct Row {
    std::size_t line = 0;
    std::vector<std::string_view> cells; ///< The last is never empty.
    std::size_t places = 0;              ///< With the empty cells at its end, where it was cut from a line.

    /// Empty past the end of the row.
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column < cells.size() ? cells[column] : std::string_view();
    }
};

/// Turns a file's bytes into UTF-8. What is not Unicode is taken for Windows-1252, which can garble a header
/// but never a number. Throws InputError if it is no text, or too large.
std::string tableText(std::string_view bytes);

/// `separator` is a choice of the option of that name. Throws InputError past the limits.
std::vector<Row> splitRows(std::string_view text, std::string_view separator);

/// `decimal` is a choice of the option of that name. Throws OpenQuestion if a comma could be either.
std::string guessSeparator(std::string_view text, std::string_view decimal);

} // namespace bouncelab
