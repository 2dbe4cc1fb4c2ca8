#include "core/measure/options.h"

#include "core/io/translation.h"

namespace bouncelab {
namespace {

constexpr Interval anyValue{-1e18, 1e18};

ParameterSpec guessed(const char* key, const std::string& label, const std::string& help,
                      std::vector<Choice> choices) {
    choices.insert(choices.begin(), {"auto", Core::tr("Automatic")});
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Choice,
            .fallback = std::string("auto"),
            .choices = std::move(choices)};
}

ParameterSpec column(const char* key, const std::string& label, const std::string& help) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
}

ParameterSpec number(const char* key, const std::string& label, const char* unit, const std::string& help,
                     double fallback, Interval limits) {
    return {.key = key, .label = label, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

} // namespace

const ParameterTable& readingOptions() {
    static const ParameterTable table{
        guessed("model", Core::tr("Data"), Core::tr("What was measured."),
                {{"floor", Core::tr("Bouncing ball")},
                 {"impacts", Core::tr("Impact times")},
                 {"spring", Core::tr("Mass on a spring")}}),
        column("time_column", Core::tr("Time column"),
               Core::tr("The column of times, by its header or its number from 1.")),
        column("height_column", Core::tr("Height column"),
               Core::tr("The column of heights, by its header or its number from 1.")),
        guessed("time_unit", Core::tr("Time unit"), Core::tr("The unit of the times."),
                {{"s", Core::tr("Seconds")},
                 {"ms", Core::tr("Milliseconds")},
                 {"us", Core::tr("Microseconds")},
                 {"min", Core::tr("Minutes")},
                 {"frames", Core::tr("Frames")}}),
        number("frame_rate", Core::tr("Frames a second"), "1/s",
               Core::tr("Frames a second, where times are frame numbers."), 0, {0, 1e7}),
        guessed("height_unit", Core::tr("Height unit"), Core::tr("The unit of the heights."),
                {{"m", Core::tr("Metres")},
                 {"cm", Core::tr("Centimetres")},
                 {"mm", Core::tr("Millimetres")},
                 {"in", Core::tr("Inches")},
                 {"ft", Core::tr("Feet")},
                 {"px", Core::tr("Pixels")}}),
        number("pixels_per_metre", Core::tr("Pixels per metre"), "",
               Core::tr("The picture's scale, where heights are pixels."), 0, {0, 1e9}),
        guessed("direction", Core::tr("Heights point"), Core::tr("The way in which the numbers grow."),
                {{"up", Core::tr("Up")}, {"down", Core::tr("Down")}}),
        number("from", Core::tr("From"), "s", Core::tr("Leaves out what comes before this time, in seconds."),
               anyValue.low, anyValue),
        number("to", Core::tr("To"), "s", Core::tr("Leaves out what comes after this time, in seconds."),
               anyValue.high, anyValue),
        guessed("separator", Core::tr("Separator"), Core::tr("What stands between the cells."),
                {{"comma", Core::tr("Comma")},
                 {"semicolon", Core::tr("Semicolon")},
                 {"tab", Core::tr("Tab")},
                 {"bar", Core::tr("Bar")},
                 {"space", Core::tr("Spaces")},
                 {"none", Core::tr("None")}}),
        guessed("decimal", Core::tr("Decimal mark"),
                Core::tr("The decimal mark; the other mark groups thousands."),
                {{"point", Core::tr("Point")}, {"comma", Core::tr("Comma")}}),
    };
    return table;
}

const ParameterTable& fitOptions() {
    static const ParameterTable table{
        guessed("drag", Core::tr("Air drag"),
                Core::tr("Whether air drag is fitted. Left to itself, it is where the data clearly show it."),
                {{"on", Core::tr("Fitted")}, {"off", Core::tr("None")}}),
        guessed("restitution", Core::tr("Restitution"),
                Core::tr("Whether the restitution depends on the speed of impact. Left to itself, it does "
                         "where the data clearly show it."),
                {{"constant", Core::tr("Constant")}, {"speed", Core::tr("By speed")}}),
        number("floor", Core::tr("Floor"), "m",
               Core::tr("Fixes the height of the ball at rest, in metres; otherwise it is fitted."),
               anyValue.low, anyValue),
        number("gravity", Core::tr("Gravity"), "m/s²",
               Core::tr("The gravity that is assumed for impact times, and for a track without a scale."),
               9.81, {1e-3, 1e3}),
        number("time_origin", Core::tr("Time origin"), "s",
               Core::tr("The measured time at which the simulation starts."), 0, {-1e30, 1e30}),
        number("height_origin", Core::tr("Height origin"), "m",
               Core::tr("The measured height of the simulation's zero."), 0, {-1e30, 1e30}),
        number("time_scale", Core::tr("Time scale"), "",
               Core::tr("The simulation's seconds for each unit of times that have none."), 1, {1e-30, 1e30}),
        number("height_scale", Core::tr("Height scale"), "",
               Core::tr("The simulation's metres for each unit of heights that have none."), 1,
               {1e-30, 1e30}),
        {.key = "lined_up",
         .label = Core::tr("Lined up"),
         .help = Core::tr("Whether the measured points are laid over the simulation's height chart."),
         .kind = ValueKind::Flag,
         .fallback = true},
    };
    return table;
}

Remark idleOption(const ParameterSpec& option) {
    return {Core::tr("The option “{}” has no effect on these data", option.label), option.key, true};
}

bool isAlignment(std::string_view key) {
    return key.ends_with("_origin") || key.ends_with("_scale") || key == "lined_up";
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
