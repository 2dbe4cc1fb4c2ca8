// A measurement as part of a scenario.

#include "core/measure/measurement.h"

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

void copyReadingOptions(const Parameters& from, Parameters& to) {
    for (const ParameterSpec& spec : readingOptions()) {
        to.set(spec.key, from.value(spec.key));
    }
}

constexpr std::array sourceKinds{"table", "film", "sound"}; // in the order of Source::Kind

ParameterTable sourceTable() {
    const auto text = [](TextKey key, Phrase help) {
        return ParameterSpec{.key = key, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
    };
    const auto pixels = [](NumberKey key, Phrase help) {
        return ParameterSpec{.key = key, .unit = "px", .help = help, .fallback = 0.0, .limits = {0, 1e6}};
    };
    return {{.key = keys::measurement::source,
             .help = Core::phrase("What the table was made from."),
             .kind = ValueKind::Choice,
             .fallback = std::string(sourceKinds[0]),
             .choices = {{sourceKinds[0], Core::phrase("Table")},
                         {sourceKinds[1], Core::phrase("Film")},
                         {sourceKinds[2], Core::phrase("Sound")}}},
            text(keys::measurement::path, Core::phrase("Where the film or the sound is. It may be gone.")),
            pixels(keys::measurement::ballPixels, Core::phrase("The ball's diameter in the film.")),
            pixels(keys::measurement::ballPixelsError, Core::phrase("The standard error of that diameter.")),
            {.key = keys::measurement::heard,
             .unit = "s",
             .help = Core::phrase(
                 "The impacts in a film's sound track, or those chosen in a log of the sound level."),
             .kind = ValueKind::Numbers,
             .fallback = std::vector<double>(),
             .limits = {-1e18, 1e18}},
            {.key = keys::measurement::hasSound,
             .help = Core::phrase("Whether the film has a sound track."),
             .kind = ValueKind::Flag,
             .fallback = false},
            text(keys::measurement::doubts,
                 Core::phrase(
                     "Why the ball or the impacts may have been found wrongly: a warning on each line."))};
}

Source sourceIn(const Parameters& stored) {
    const auto* const kind = std::ranges::find(sourceKinds, stored.text(keys::measurement::source));
    return {static_cast<Source::Kind>(kind - sourceKinds.data()),
            stored.text(keys::measurement::path),
            stored.number(keys::measurement::ballPixels),
            stored.number(keys::measurement::ballPixelsError),
            stored.numbers(keys::measurement::heard),
            stored.text(keys::measurement::doubts),
            stored.flag(keys::measurement::hasSound)};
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
        std::ranges::copy(sourceTable(), std::back_inserter(all));
        return all;
    }();
    return table;
}

Parameters Measurement::stored() const {
    Parameters values(storedMeasurementTable());
    copyReadingOptions(options, values);
    values.set(keys::measurement::name, name);
    values.set(keys::measurement::text, text);
    const Source& source = readings.source;
    values.set(keys::measurement::source, std::string(sourceKinds.at(static_cast<std::size_t>(source.kind))));
    values.set(keys::measurement::path, source.path);
    values.set(keys::measurement::ballPixels, source.ballPixels);
    values.set(keys::measurement::ballPixelsError, source.ballPixelsError);
    values.set(keys::measurement::heard, source.heard);
    values.set(keys::measurement::doubts, source.doubts);
    values.set(keys::measurement::hasSound, source.hasSound);
    return values;
}

std::shared_ptr<const Attachment> readStoredMeasurement(const Parameters& stored) {
    Parameters options(readingOptions());
    copyReadingOptions(stored, options);
    const std::string& name = stored.text(keys::measurement::name);
    const std::string& text = stored.text(keys::measurement::text);
    const Source source = sourceIn(stored);
    try {
        return readMeasurement(name, text, options, source);
    } catch (const InputError& error) {
        if (source != Source()) {
            throw;
        }
        // An earlier release may have guessed where this one asks, and its scenario must open.
        return std::make_shared<const Measurement>(name, text, options,
                                                   Readings{.settled = options, .objection = error.what()});
    }
}

std::shared_ptr<const Measurement> measurementOf(const Scenario& scenario) {
    return std::dynamic_pointer_cast<const Measurement>(scenario.attachment);
}

} // namespace bouncelab
