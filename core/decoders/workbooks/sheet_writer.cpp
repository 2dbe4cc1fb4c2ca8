#include "core/decoders/workbooks/sheet_writer.h"

#include <cmath>

namespace bouncelab::decoding {

Worksheet& SheetWriter::addSheet(std::string name, std::string bytes) {
    earlierBytes_ += sheets_.empty() ? 0 : sheets_.back().bytes.size();
    if (sheets_.size() == mostWorksheets) {
        throw WorkbookError(WorkbookError::Cause::TooManySheets);
    }
    if (earlierBytes_ > mostWorkbookBytes) {
        throw WorkbookError(WorkbookError::Cause::TooLarge);
    }
    row_ = column_ = 0;
    written_ = false;
    return sheets_.emplace_back(Worksheet{std::move(name), std::move(bytes)});
}

void SheetWriter::put(std::size_t row, std::size_t column, const std::string& cell) {
    if (cell.empty() || isFull()) {
        return;
    }
    if (std::pair(row, column) < std::pair(row_, column_ + (written_ ? 1 : 0))) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
    std::string& text = sheets_.back().bytes;
    text.append(std::min(row - row_, mostWorksheetBytes), '\n');
    text.append(std::min(row == row_ ? column - column_ : column, mostWorksheetBytes), '\t');
    text += cell;
    row_ = row;
    column_ = column;
    written_ = true;
}

std::string numberCell(double value) {
    // As many digits as a spreadsheet shows, which hides the rounding in its sums.
    std::string text = QByteArray::number(value, 'g', 15).toStdString();
    const bool likeThousands = std::abs(value) >= 1 && text.size() > 4 && text[text.size() - 4] == '.' &&
                               text.find('e') == text.npos;
    return likeThousands ? text + '0' : text;
}

std::string textCell(const QString& text) {
    constexpr qsizetype longestCell = 1000;
    QString line = text.left(longestCell);
    for (QChar& c : line) {
        c = c.category() == QChar::Other_Control ? u' ' : c;
    }
    line = line.simplified();
    return (line.startsWith(u'"') ? u'"' + line.replace(u'"', QStringLiteral("\"\"")) + u'"' : line)
        .toStdString();
}

std::string timeOfDayCell(double seconds) {
    constexpr double day = 86'400;
    constexpr long long tick = 10'000; // in a second; a date and time in 15 digits hold no more
    if (!std::isfinite(seconds) || seconds < 0) {
        return numberCell(seconds);
    }
    const long long ticks = std::llround(std::fmod(seconds, day) * tick);
    const long long whole = ticks / tick;
    return QString::asprintf("%02lld:%02lld:%02lld.%04lld", whole / 3600, whole / 60 % 60, whole % 60,
                             ticks % tick)
        .toStdString();
}

} // namespace bouncelab::decoding
