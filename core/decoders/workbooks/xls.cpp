// The cells of Excel's older format, through FreeXL. It passes over formulas, and fractions of a second.

#include "core/decoders/workbooks/workbook_formats.h"

#include <freexl.h>

#ifdef Q_OS_UNIX
#include <cerrno>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace bouncelab::decoding {
namespace {

void requireXls(int status) {
    if (status != FREEXL_OK) {
        throw WorkbookError(status == FREEXL_INSUFFICIENT_MEMORY ? WorkbookError::Cause::TooLarge
                                                                 : WorkbookError::Cause::Damaged);
    }
}

/// FreeXL crashes on some damaged files, which would take the user's unsaved work along. So a copy of the
/// process opens the file first.
bool crashesFreeXl([[maybe_unused]] const std::string& path) {
    int status = 0;
#ifdef Q_OS_UNIX
    const pid_t copy = fork();
    if (copy == 0) {
        std::signal(SIGSEGV, [](int) { _exit(1); });
        alarm(10); // seconds
        const void* book = nullptr;
        freexl_open(path.c_str(), &book);
        freexl_close(book);
        _exit(0);
    }
    while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) {
    }
#endif
    return status != 0;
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
    if (crashesFreeXl(path)) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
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
