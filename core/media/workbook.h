#pragma once

// What the module core/decoders makes of a workbook or a zip file.

#include <stdexcept>
#include <string>

namespace bouncelab {

struct Worksheet {
    std::string name;
    /// A sheet's cells with tabs between them, a line for each row; or a zipped file as it is. It ends soon
    /// after mostWorksheetBytes.
    std::string bytes;
    bool lacksFormulas = false; ///< Cells with a formula, if there are any, may have come out empty.
};

inline constexpr std::size_t mostWorksheets = 200;
inline constexpr std::size_t mostWorksheetBytes = std::size_t{8} << 20U;
inline constexpr std::size_t mostWorkbookBytes = std::size_t{32} << 20U;  ///< Of the file, and of all sheets.
inline constexpr std::size_t mostUnpackedBytes = std::size_t{128} << 20U; ///< Of the XML that is read.

/// The module cannot translate, so it names a cause.
class WorkbookError : public std::runtime_error {
public:
    enum class Cause { Damaged, Encrypted, TooLarge, TooManySheets };

    explicit WorkbookError(Cause cause, const std::string& detail = {})
        : std::runtime_error(detail), cause_(cause) {}

    [[nodiscard]] Cause cause() const { return cause_; }

private:
    Cause cause_;
};

} // namespace bouncelab
