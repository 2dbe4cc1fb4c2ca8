#include "core/import/data_files.h"

#include "core/import/recordings.h"
#include "core/import/table_files.h"
#include "core/measure/rows.h"
#include "core/measure/table.h"

#include <QFileInfo>

#include <algorithm>
#include <array>

namespace bouncelab {

std::span<const std::string_view> suffixesOf(DataKind kind) {
    static const std::array<std::vector<std::string_view>, 4> suffixes{
        {{"csv", "tsv", "txt", "dat", "log"},
         {"xlsx", "xls", "ods", "zip"},
         {"mp4", "mov", "m4v", "avi", "webm", "mkv", "3gp", "mts", "m2ts", "mpg", "mpeg", "wmv", "ogv"},
         {"wav", "m4a", "mp3", "ogg", "oga", "opus", "flac", "aac", "aif", "aiff", "caf", "amr", "wma"}}};
    return suffixes.at(static_cast<std::size_t>(kind));
}

std::optional<DataKind> dataKindOf(const std::string& path) {
    const std::string suffix = QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
    for (const DataKind kind : {DataKind::Text, DataKind::Workbook, DataKind::Film, DataKind::Sound}) {
        if (std::ranges::count(suffixesOf(kind), suffix) > 0) {
            return kind;
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Measurement> importData(const std::string& path, const Parameters& options,
                                              const std::optional<BallHint>& hint) {
    if (const auto kind = dataKindOf(path); kind == DataKind::Film || kind == DataKind::Sound) {
        return measureRecording(path, options, hint);
    }
    const std::vector<Worksheet> sheets = readSheets(path);
    const Worksheet& sheet = chosenSheet(sheets, options);
    return std::make_shared<const Measurement>(
        measureSheet(QFileInfo(QString::fromStdString(path)).fileName().toStdString(), sheet,
                     readTable(tableText(sheet.bytes), options), options));
}

} // namespace bouncelab
