#include "core/import/table_files.h"

#include "core/base/files.h"
#include "core/base/letter_case.h"
#include "core/base/task.h"
#include "core/base/translation.h"
#include "core/measure/hand_columns.h"
#include "core/measure/rows.h"
#include "core/media/decoder_module.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/ranges.h>

#include <algorithm>

namespace bouncelab {
namespace {

static_assert(mostWorksheetBytes == mostTableBytes);

using Sheets = std::vector<const Worksheet*>;

bool startsLikeAWorkbook(const std::string& path) {
    QFile file(QString::fromStdString(path));
    const QByteArray start = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) ? file.read(4) : "";
    return start == "PK\3\4" || start == "PK\5\6" || start == "\xD0\xCF\x11\xE0";
}

std::string workbookFault(const WorkbookError& error) {
    switch (error.cause()) {
    case WorkbookError::Cause::Encrypted:
        return Core::tr("the file is protected by a password; save a copy without one");
    case WorkbookError::Cause::TooLarge:
        return Core::tr(
            "the file is larger than the limit of {} MiB, or of {} MiB unpacked; save the sheet alone",
            mostWorkbookBytes >> 20U, mostUnpackedBytes >> 20U);
    case WorkbookError::Cause::TooManySheets:
        return Core::tr("the file holds more than the limit of {} sheets or tables", mostWorksheets);
    case WorkbookError::Cause::Damaged:
        break;
    }
    return Core::tr("the file is damaged, was not copied whole, or is no workbook or zip file");
}

std::string namesOf(const Sheets& sheets) {
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(sheets.size(), mostNamed); ++i) {
        names.push_back(quote(sheets[i]->name));
    }
    return fmt::format("{}{}", fmt::join(names, ", "), sheets.size() > mostNamed ? ", …" : "");
}

enum class Content { Nothing, Numbers, Measurement };

/// A sheet with a fault may still be the one that is meant, so it must not lose to another in silence.
Content contentOf(const Worksheet& sheet, const Parameters& options) {
    // What phyphox adds about the phone, or has worked out from the raw data.
    static const QRegularExpression aside(
        QStringLiteral(R"((^|/)(meta/|Metadata (Device|Time)$|(Autocorrelation|Resonance)(\.csv)?$))"));
    if (QString::fromStdString(sheet.name).contains(aside)) {
        return Content::Nothing;
    }
    Table table;
    try {
        table = readTable(tableText(sheet.bytes), options);
        takeReadings(table, options);
        return Content::Measurement;
    } catch (const InputError&) {
        if (table.lines.empty()) {
            const auto digits = std::ranges::count_if(sheet.bytes, isDigit);
            return digits > 100 && 3 * digits > std::ssize(sheet.bytes) ? Content::Measurement
                                                                        : Content::Nothing;
        }
        const bool headed =
            !columnsThat(table, [](auto& c) { return c.numbers > 2 && (isHeight(c) || isTime(c)); }).empty();
        return headed || table.lines.size() > 30 ? Content::Measurement : Content::Numbers;
    }
}

/// A name comes before a number, since a sheet may be called "2". A zipped table needs no suffix or folder.
const Worksheet& namedSheet(const Sheets& sheets, const std::string& wanted) {
    using Spelling = std::string (*)(const std::string&, std::size_t);
    for (const Spelling spelling : std::initializer_list<Spelling>{
             [](const std::string& name, std::size_t) { return name; },
             [](const std::string&, std::size_t index) { return std::to_string(index + 1); },
             [](const std::string& name, std::size_t) {
                 return QFileInfo(QString::fromStdString(name)).completeBaseName().toStdString();
             }}) {
        Sheets found;
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            if (sheets[i]->name == wanted) {
                return *sheets[i];
            }
            if (lowerCase(trimmed(spelling(sheets[i]->name, i))) == lowerCase(trimmed(wanted))) {
                found.push_back(sheets[i]);
            }
        }
        if (found.size() == 1) {
            return *found.front();
        }
    }
    throw OpenQuestion(
        Core::tr("there is no sheet {}; give a number or one of {}", quote(wanted), namesOf(sheets)),
        keys::reading::sheet);
}

} // namespace

std::vector<Worksheet> readSheets(const std::string& path) {
    if (!startsLikeAWorkbook(path)) {
        return {{{}, readFile(path, mostTableBytes)}};
    }
    try {
        std::vector<Worksheet> sheets =
            decoders().readWorkbook(path, [](double share) { checkpoint(share); });
        if (sheets.empty()) {
            throw InputError(Core::tr("the file holds no sheet, and no table in a .csv, .tsv, .txt or .dat "
                                      "file; a workbook or a film in it must first be unpacked"));
        }
        return sheets;
    } catch (const WorkbookError& error) {
        throw InputError(workbookFault(error));
    }
}

const Worksheet& chosenSheet(const std::vector<Worksheet>& sheets, const Parameters& options) {
    Sheets all;
    std::ranges::transform(sheets, std::back_inserter(all), [](const Worksheet& sheet) { return &sheet; });
    if (const std::string& wanted = options.text(keys::reading::sheet);
        !wanted.empty() && !sheets.front().name.empty()) {
        return namedSheet(all, wanted);
    }
    if (sheets.size() == 1) {
        return sheets.front();
    }
    Sheets best;
    Content most = Content::Numbers;
    for (const Worksheet* sheet : all) {
        const Content content = contentOf(*sheet, options);
        best.resize(content > most ? 0 : best.size());
        most = std::max(most, content);
        if (content == most) {
            best.push_back(sheet);
        }
    }
    if (best.size() == 1) {
        return *best.front();
    }
    throw OpenQuestion(best.empty()
                           ? Core::tr("none of the sheets {} holds a table of numbers", namesOf(all))
                           : Core::tr("the sheets {} could each hold the measurement", namesOf(best)),
                       keys::reading::sheet);
}

Measurement measureSheet(const std::string& fileName, const Worksheet& sheet, const Table& table,
                         Parameters options) {
    const bool idle = sheet.name.empty() && !options.text(keys::reading::sheet).empty();
    options.set(keys::reading::sheet, sheet.name);
    const auto empty = std::ranges::find_if(table.columns, [](const TableColumn& column) {
        return !column.fault && column.numbers <= 1 &&
               (isHeight(column) || isTime(column) || countsBounces(column)) && !namesAMean(column);
    });
    const bool lost = sheet.lacksFormulas && table.lines.size() > 1 && empty != table.columns.end();
    const std::string advice =
        lost ? Core::tr("If the column {} holds formulas, their results cannot be read from this "
                        "file; save it as .xlsx in a spreadsheet program",
                        quote(empty->label))
             : "";
    try {
        // Or its one number would pass for that of all rows.
        if (lost && empty->numbers == 1 && (isDrop(*empty) || countsBounces(*empty))) {
            throw InputError(Core::tr("there is only one value under {}", quote(empty->label)));
        }
        Readings readings = takeReadings(table, options);
        if (idle) {
            readings.remarks.push_back(idleOption(options.spec(keys::reading::sheet)));
        }
        if (lost) {
            readings.remarks.push_back({advice, {}, true});
        }
        return {fileName, tableText(sheet.bytes), options, std::move(readings)};
    } catch (const InputError& error) {
        if (!lost) {
            throw;
        }
        throw InputError(fmt::format("{}. {}", error.what(), advice));
    }
}

} // namespace bouncelab
