// The cells of Excel's older format, through FreeXL. It passes over formulas, and fractions of a second.

#include "core/decoders/workbooks/workbook_formats.h"

#include <freexl.h>

namespace bouncelab::decoding {
namespace {

void requireXls(int status) {
    if (status != FREEXL_OK) {
        throw WorkbookError(status == FREEXL_INSUFFICIENT_MEMORY ? WorkbookError::Cause::TooLarge
                                                                 : WorkbookError::Cause::Damaged);
    }
}

std::string xlsCell(const FreeXL_CellValue& cell) {
    switch (cell.type) {
    case FREEXL_CELL_NULL:
        return {};
    case FREEXL_CELL_INT:
        return numberCell(cell.value.int_value);
    case FREEXL_CELL_DOUBLE:
        return numberCell(cell.value.double_value);
    default:
        return textCell(QString::fromUtf8(cell.value.text_value));
    }
}

} // namespace

void readXls(const std::string& path, SheetWriter& sheets) {
    const void* book = nullptr;
    const int status = freexl_open(path.c_str(), &book);
    const std::unique_ptr<const void, int (*)(const void*)> closer(book, freexl_close);
    unsigned int protection = 0;
    if (freexl_get_info(book, FREEXL_BIFF_PASSWORD, &protection) == FREEXL_OK &&
        protection == FREEXL_BIFF_OBFUSCATED) {
        throw WorkbookError(WorkbookError::Cause::Encrypted);
    }
    requireXls(status);
    unsigned int count = 0;
    requireXls(freexl_get_info(book, FREEXL_BIFF_SHEET_COUNT, &count));
    for (unsigned int index = 0; index < count; ++index) {
        const char* name = nullptr;
        unsigned int rows = 0;
        unsigned short columns = 0;
        requireXls(freexl_get_worksheet_name(book, static_cast<unsigned short>(index), &name));
        requireXls(freexl_select_active_worksheet(book, static_cast<unsigned short>(index)));
        requireXls(freexl_worksheet_dimensions(book, &rows, &columns));
        sheets.addSheet(QString::fromUtf8(name).toStdString()).lacksFormulas = true;
        for (unsigned int row = 0; row < rows && columns > 0 && !sheets.isFull(); ++row) {
            for (unsigned short column = 0; column < columns; ++column) {
                FreeXL_CellValue cell{};
                requireXls(freexl_get_cell_value(book, row, column, &cell));
                sheets.put(row, column, xlsCell(cell));
            }
        }
    }
}

} // namespace bouncelab::decoding
