#include "core/io/scenario_format.h"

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

} // namespace bouncelab
