// A measurement as part of a scenario.

#include "core/measure/measurement.h"

namespace bouncelab {
namespace {

void copyReadingOptions(const Parameters& from, Parameters& to) {
    for (const ParameterSpec& spec : readingOptions()) {
        to.set(spec.key, from.value(spec.key));
    }
}

} // namespace

const ParameterTable& storedMeasurementTable() {
    static const ParameterTable table = [] {
        ParameterTable all = readingOptions();
        all.push_back({.key = keys::measurement::name,
                       .help = Core::phrase("The name of the file that was imported."),
                       .kind = ValueKind::Text,
                       .fallback = std::string()});
        all.push_back({.key = keys::measurement::text,
                       .help = Core::phrase("The whole table, as it was imported."),
                       .kind = ValueKind::Text,
                       .fallback = std::string()});
        return all;
    }();
    return table;
}

Parameters Measurement::stored() const {
    Parameters values(storedMeasurementTable());
    copyReadingOptions(options, values);
    values.set(keys::measurement::name, name);
    values.set(keys::measurement::text, text);
    return values;
}

std::shared_ptr<const Attachment> readStoredMeasurement(const Parameters& stored) {
    Parameters options(readingOptions());
    copyReadingOptions(stored, options);
    return readMeasurement(stored.text(keys::measurement::name), stored.text(keys::measurement::text),
                           options);
}

std::shared_ptr<const Measurement> measurementOf(const Scenario& scenario) {
    return std::dynamic_pointer_cast<const Measurement>(scenario.attachment);
}

} // namespace bouncelab
