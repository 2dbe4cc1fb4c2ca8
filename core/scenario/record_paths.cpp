#include "core/scenario/record_paths.h"

#include "core/base/printable.h"

#include <charconv>

namespace bouncelab {

const Parameters* recordAt(const Parameters& values, std::string_view path) {
    const std::size_t first = path.find('.');
    const std::size_t last = path.rfind('.');
    const ParameterSpec* list = first == last ? nullptr : values.find(path.substr(0, first));
    if (list == nullptr || list->kind != ValueKind::Records) {
        return nullptr;
    }
    const std::span<const Parameters> records = values.records(list->key);
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(&path[first + 1], &path[last], index);
    const bool exists = error == std::errc() && end == &path[last] && index < records.size();
    return exists && records[index].find(path.substr(last + 1)) != nullptr ? &records[index] : nullptr;
}

std::string recordLabel(const Parameters& values, std::string_view list, std::size_t index) {
    const Parameters& record = values.records(std::string(list))[index];
    const std::string label = fmt::format("{} {}", labelOf(values, list), index);
    return record.find(keys::record::name) == nullptr || record.text(keys::record::name).empty()
               ? label
               : fmt::format("{} ({})", label, printable(record.text(keys::record::name), 40));
}

std::string namedLabelOf(const Parameters& values, std::string_view path) {
    const Parameters* record = recordAt(values, path);
    if (record == nullptr) {
        return labelOf(values, path);
    }
    const std::string list(path.substr(0, path.find('.')));
    const auto index = static_cast<std::size_t>(record - values.records(list).data());
    return Core::tr("{}: {}", recordLabel(values, list, index), values.spec(path).label.translated());
}

} // namespace bouncelab
