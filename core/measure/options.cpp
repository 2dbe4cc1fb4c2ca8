#include "core/measure/options.h"

namespace bouncelab {
namespace {

constexpr Interval anyValue{-1e18, 1e18};

ParameterSpec guessed(const char* key, const char* label, const char* help, std::vector<Choice> choices) {
    choices.insert(choices.begin(), {"auto", "Automatic"});
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Choice,
            .fallback = std::string("auto"),
            .choices = std::move(choices)};
}

ParameterSpec column(const char* key, const char* label, const char* help) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Text, .fallback = std::string()};
}

ParameterSpec number(const char* key, const char* label, const char* unit, const char* help, double fallback,
                     Interval limits) {
    return {.key = key, .label = label, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

} // namespace

const ParameterTable& readingOptions() {
    static const ParameterTable table{
        guessed("model", "Data", "What was measured.",
                {{"floor", "Bouncing ball"}, {"impacts", "Impact times"}, {"spring", "Mass on a spring"}}),
        column("time_column", "Time column", "The column of times, by its header or its number from 1."),
        column("height_column", "Height column",
               "The column of heights, by its header or its number from 1."),
        guessed("time_unit", "Time unit", "The unit of the times.",
                {{"s", "Seconds"},
                 {"ms", "Milliseconds"},
                 {"us", "Microseconds"},
                 {"min", "Minutes"},
                 {"frames", "Frames"}}),
        number("frame_rate", "Frame rate", "1/s", "Frames a second, where times are frame numbers.", 0,
               {0, 1e7}),
        guessed("height_unit", "Height unit", "The unit of the heights.",
                {{"m", "Metres"},
                 {"cm", "Centimetres"},
                 {"mm", "Millimetres"},
                 {"in", "Inches"},
                 {"ft", "Feet"},
                 {"px", "Pixels"}}),
        number("pixels_per_metre", "Pixels per metre", "", "The picture's scale, where heights are pixels.",
               0, {0, 1e9}),
        guessed("direction", "Heights point", "The way in which the numbers grow.",
                {{"up", "Up"}, {"down", "Down"}}),
        number("from", "From", "s", "Leaves out what comes before this time, in seconds.", anyValue.low,
               anyValue),
        number("to", "To", "s", "Leaves out what comes after this time, in seconds.", anyValue.high,
               anyValue),
        guessed("separator", "Separator", "What stands between the cells.",
                {{"comma", "Comma"},
                 {"semicolon", "Semicolon"},
                 {"tab", "Tab"},
                 {"bar", "Bar"},
                 {"space", "Spaces"},
                 {"none", "None"}}),
        guessed("decimal", "Decimal mark", "The decimal mark; the other mark groups thousands.",
                {{"point", "Point"}, {"comma", "Comma"}}),
    };
    return table;
}

const ParameterTable& fitOptions() {
    static const ParameterTable table{
        guessed("drag", "Air drag",
                "Whether air drag is fitted. Left to itself, it is where the data clearly show it.",
                {{"on", "Fitted"}, {"off", "None"}}),
        number("floor", "Floor", "m",
               "Fixes the height of the ball at rest, in metres; otherwise it is fitted.", anyValue.low,
               anyValue),
        number("gravity", "Gravity", "m/s²", "The gravity that turns impact times into a drop height.", 9.81,
               {1e-3, 1e3}),
        number("time_origin", "Time origin", "s", "The measured time at which the simulation starts.", 0,
               {-1e30, 1e30}),
        number("height_origin", "Height origin", "m", "The measured height of the simulation's zero.", 0,
               {-1e30, 1e30}),
    };
    return table;
}

} // namespace bouncelab
