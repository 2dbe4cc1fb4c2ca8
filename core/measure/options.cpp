#include "core/measure/options.h"

#include "core/base/translation.h"

namespace bouncelab {
namespace {

constexpr Interval anyValue{-1e18, 1e18};

ParameterSpec guessed(TextKey key, Phrase label, Phrase help, std::vector<Choice> choices) {
    choices.insert(choices.begin(), {"auto", Core::phrase("Automatic")});
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Choice,
            .fallback = std::string("auto"),
            .choices = std::move(choices)};
}

ParameterSpec column(TextKey key, Phrase label, Phrase help) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
}

ParameterSpec number(NumberKey key, Phrase label, const char* unit, Phrase help, double fallback,
                     Interval limits) {
    return {.key = key, .label = label, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

} // namespace

const ParameterTable& readingOptions() {
    static const ParameterTable table{
        guessed(keys::reading::model, Core::phrase("Data"), Core::phrase("What was measured."),
                {{"floor", Core::phrase("Bouncing ball")},
                 {"impacts", Core::phrase("Impact times")},
                 {"spring", Core::phrase("Mass on a spring")},
                 {"intervals", Core::phrase("Times between impacts")},
                 {"peaks", Core::phrase("Peak of each bounce")},
                 {"rebounds", Core::phrase("Drops and rebounds")},
                 {"flights", Core::phrase("Drops, 1st to 2nd impact")},
                 {"falls", Core::phrase("Drops, time of the fall")}}),
        column(keys::reading::sheet, Core::phrase("Sheet"),
               Core::phrase(
                   "The sheet of a workbook or the table in a zip file, by its name or its number from 1.")),
        column(keys::reading::timeColumn, Core::phrase("Time column"),
               Core::phrase("The column of times, by its header or its number from 1.")),
        column(keys::reading::heightColumn, Core::phrase("Height column"),
               Core::phrase("The column of heights, by its header or its number from 1.")),
        column(keys::reading::dropColumn, Core::phrase("Drop column"),
               Core::phrase("In a table of separate drops, the column of their heights, by its header or its "
                            "number from 1.")),
        guessed(keys::reading::timeUnit, Core::phrase("Time unit"), Core::phrase("The unit of the times."),
                {{"s", Core::phrase("Seconds")},
                 {"ms", Core::phrase("Milliseconds")},
                 {"us", Core::phrase("Microseconds")},
                 {"min", Core::phrase("Minutes")},
                 {"frames", Core::phrase("Frames")}}),
        number(keys::reading::frameRate, Core::phrase("Frames a second"), "1/s",
               Core::phrase("Frames a second, where times are frame numbers."), 0, {0, 1e7}),
        number(
            keys::reading::slowMotion, Core::phrase("Slow motion"), "×",
            Core::phrase("How many times slower than life the times run, as in a film saved in slow motion."),
            1, {1e-3, 1e6}),
        guessed(keys::reading::heightUnit, Core::phrase("Height unit"),
                Core::phrase("The unit of the heights."),
                {{"m", Core::phrase("Metres")},
                 {"cm", Core::phrase("Centimetres")},
                 {"mm", Core::phrase("Millimetres")},
                 {"in", Core::phrase("Inches")},
                 {"ft", Core::phrase("Feet")},
                 {"px", Core::phrase("Pixels")}}),
        number(keys::reading::pixelsPerMetre, Core::phrase("Pixels per metre"), "",
               Core::phrase("The picture's scale, where heights are pixels."), 0, {0, 1e9}),
        guessed(keys::reading::direction, Core::phrase("Heights point"),
                Core::phrase("The way in which the numbers grow."),
                {{"up", Core::phrase("Up")}, {"down", Core::phrase("Down")}}),
        number(keys::reading::from, Core::phrase("From"), "s",
               Core::phrase("Leaves out what comes before this time, in seconds."), anyValue.low, anyValue),
        number(keys::reading::to, Core::phrase("To"), "s",
               Core::phrase("Leaves out what comes after this time, in seconds."), anyValue.high, anyValue),
        guessed(keys::reading::separator, Core::phrase("Separator"),
                Core::phrase("What stands between the cells."),
                {{"comma", Core::phrase("Comma")},
                 {"semicolon", Core::phrase("Semicolon")},
                 {"tab", Core::phrase("Tab")},
                 {"bar", Core::phrase("Bar")},
                 {"space", Core::phrase("Spaces")},
                 {"none", Core::phrase("None")}}),
        guessed(keys::reading::decimal, Core::phrase("Decimal mark"),
                Core::phrase("The decimal mark; the other mark groups thousands."),
                {{"point", Core::phrase("Point")}, {"comma", Core::phrase("Comma")}}),
    };
    return table;
}

const ParameterTable& fitOptions() {
    static const ParameterTable table{
        guessed(
            keys::fit::drag, Core::phrase("Air drag"),
            Core::phrase("Whether air drag is fitted. Left to itself, it is where the data clearly show it."),
            {{"on", Core::phrase("Fitted")}, {"off", Core::phrase("None")}}),
        guessed(
            keys::fit::restitution, Core::phrase("Restitution"),
            Core::phrase("Whether the restitution depends on the speed of impact. Left to itself, it does "
                         "where the data clearly show it."),
            {{"constant", Core::phrase("Constant")}, {"speed", Core::phrase("By speed")}}),
        number(keys::fit::floor, Core::phrase("Floor"), "m",
               Core::phrase("Fixes the height of the ball at rest, in metres; otherwise it is fitted."),
               anyValue.low, anyValue),
        number(keys::fit::gravity, Core::phrase("Gravity"), "m/s²",
               Core::phrase("The gravity that is assumed for impact times, and for a track without a scale."),
               9.81, {1e-3, 1e3}),
        number(keys::fit::dropHeight, Core::phrase("Drop height"), "m",
               Core::phrase("The known height of the drop, in metres. It gives pixels their scale, and "
                            "impact times their gravity."),
               0, {0, 1e4}),
        number(keys::fit::ballSize, Core::phrase("Ball size"), "m",
               Core::phrase("The ball's diameter, in metres. It gives a film its scale."), 0, {0, 100}),
        guessed(keys::fit::scale, Core::phrase("Scale"),
                Core::phrase("Whether pixels get their scale by taking gravity as known."),
                {{"gravity", Core::phrase("From gravity")}}),
        number(keys::fit::timeOrigin, Core::phrase("Time origin"), "s",
               Core::phrase("The measured time at which the simulation starts."), 0, {-1e30, 1e30}),
        number(keys::fit::heightOrigin, Core::phrase("Height origin"), "m",
               Core::phrase("The measured height of the simulation's zero."), 0, {-1e30, 1e30}),
        number(keys::fit::timeScale, Core::phrase("Time scale"), "",
               Core::phrase("The simulation's seconds for each unit of times that have none."), 1,
               {1e-30, 1e30}),
        number(keys::fit::heightScale, Core::phrase("Height scale"), "",
               Core::phrase("The simulation's metres for each unit of heights that have none."), 1,
               {1e-30, 1e30}),
        {.key = keys::fit::linedUp,
         .label = Core::phrase("Lined up"),
         .help = Core::phrase("Whether the measured points are laid over the simulation's height chart."),
         .kind = ValueKind::Flag,
         .fallback = true},
    };
    return table;
}

bool isKeptByHand(std::string_view model) {
    return model == "peaks" || model == "rebounds" || isTimedByHand(model);
}

bool isTimedByHand(std::string_view model) {
    return model == "flights" || model == "falls";
}

bool isGiven(const Parameters& options, KeyName key) {
    return options.value(key) != options.spec(key).fallback;
}

Remark idleOption(const ParameterSpec& option) {
    return {Core::tr("The option “{}” has no effect on these data", option.label.translated()),
            KeyName(option.key), true};
}

void warnOfIdleOptions(std::vector<Remark>& remarks, const Parameters& options,
                       std::initializer_list<std::pair<KeyName, bool>> applying) {
    for (const auto& [key, applies] : applying) {
        if (!applies && isGiven(options, key)) {
            remarks.push_back(idleOption(options.spec(key)));
        }
    }
}

bool isAlignment(std::string_view key) {
    return key.ends_with("_origin") || key.ends_with("_scale") || key == keys::fit::linedUp;
}

Parameters withoutAlignment(Parameters options) {
    for (const ParameterSpec& spec : options.table()) {
        if (isAlignment(spec.key)) {
            options.set(spec.key, spec.fallback);
        }
    }
    return options;
}

} // namespace bouncelab
