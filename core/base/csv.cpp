#include "core/base/csv.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace bouncelab {

void CsvText::startCell() {
    if (inRow_) {
        content_ += separator_;
    }
    inRow_ = true;
}

void CsvText::number(double value) {
    startCell();
    if (std::isnan(value)) {
        return;
    }
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const last = first + digits.size();
    // The shortest form of 100000 is 1e+05, which a reader of ball numbers would not expect.
    const bool whole = std::abs(value) < 1e15 && std::floor(value) == value;
    char* const end = whole ? std::to_chars(first, last, static_cast<long long>(value)).ptr
                            : std::to_chars(first, last, value).ptr;
    if (decimalMark_ != '.') {
        std::replace(first, end, '.', decimalMark_);
    }
    content_.append(first, end);
}

void CsvText::text(std::string_view value) {
    startCell();
    const bool quoted = std::ranges::any_of(
        value, [this](char c) { return c == separator_ || c == '"' || c == '\n' || c == '\r'; });
    content_.append(quoted ? 1 : 0, '"');
    if (value.find_first_of("=+-@\t\r") == 0) {
        content_ += '\'';
    }
    for (const char c : value) {
        if (c == '"') {
            content_ += c;
        }
        content_ += c;
    }
    content_.append(quoted ? 1 : 0, '"');
}

void CsvText::endRow() {
    content_ += '\n';
    inRow_ = false;
}

std::string delimited(const DataTable& table, char separator, char decimalMark) {
    CsvText csv(separator, decimalMark);
    for (const std::string& header : table.headers) {
        csv.text(header);
    }
    csv.endRow();
    std::size_t rows = 0;
    for (const auto& column : table.columns) {
        rows = std::max(rows, column.size());
    }
    for (std::size_t row = 0; row < rows; ++row) {
        for (const auto& column : table.columns) {
            csv.number(row < column.size() ? column[row] : std::numeric_limits<double>::quiet_NaN());
        }
        if (row < table.names.size()) {
            csv.text(table.names[row]);
        }
        csv.endRow();
    }
    return csv.content();
}

} // namespace bouncelab
