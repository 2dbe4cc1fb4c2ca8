#include "core/io/scenario_format.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"
#include "core/measure/options.h"

namespace bouncelab {

const ParameterTable& measurementTable() {
    static const ParameterTable table = [] {
        ParameterTable all = readingOptions();
        for (const char* key : {"name", "text"}) {
            all.push_back({.key = key, .kind = ValueKind::Text, .fallback = std::string()});
        }
        return all;
    }();
    return table;
}

void checkLength(const std::string& key, const Value& value) {
    constexpr std::size_t mostBytes = std::size_t{256} << 10U;
    const auto* text = std::get_if<std::string>(&value);
    if (text != nullptr && text->size() > mostBytes && key != "text") { // a table has limits of its own
        throw InputError(
            Core::tr("\"{}\" is longer than the limit of {} KiB; shorten it", key, mostBytes >> 10U));
    }
}

} // namespace bouncelab
