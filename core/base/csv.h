#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouncelab {

/// Builds delimited text cell by cell.
class CsvText {
public:
    explicit CsvText(char separator = ',', char decimalMark = '.')
        : separator_(separator), decimalMark_(decimalMark) {}

    /// With digits that read back exactly. NaN is an empty cell.
    void number(double value);
    /// Quoted where needed, and kept from being taken for a formula by a spreadsheet.
    void text(std::string_view value);
    void endRow();

    [[nodiscard]] const std::string& content() const { return content_; }
    void clear() { content_.clear(); }

private:
    void startCell();

    std::string content_;
    char separator_;
    char decimalMark_;
    bool inRow_ = false;
};

/// Numbers under headers. Columns may differ in length.
struct DataTable {
    std::vector<std::string> headers;
    std::vector<std::vector<double>> columns;
    std::vector<std::string> names; ///< If there are any, they make a last column of text.
};

std::string delimited(const DataTable& table, char separator = ',', char decimalMark = '.');

} // namespace bouncelab
