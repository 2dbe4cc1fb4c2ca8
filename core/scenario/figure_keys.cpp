#include "core/scenario/figure_keys.h"

#include "core/base/errors.h"
#include "core/scenario/limited_text.h"

#include <algorithm>

namespace bouncelab {
namespace {

ParameterSpec figureText(TextKey key, Phrase label, Phrase help) {
    return limitedText<1000>(key, label, help, Core::phrase("text of at most 1000 characters"));
}

ParameterSpec figureNumber(NumberKey key, Phrase label, const char* unit, Phrase help, Interval limits) {
    return {.key = key,
            .label = label,
            .unit = unit,
            .help = help,
            .fallback = 1e300,
            .whenUnset = Core::phrase("auto"),
            .limits = limits};
}

ParameterSpec figureChoice(TextKey key, Phrase label, Phrase help, std::vector<Choice> choices) {
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Choice,
            .fallback = choices.front().key,
            .choices = std::move(choices)};
}

ParameterSpec figureFlag(FlagKey key, Phrase label, Phrase help, bool on) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Flag, .fallback = on};
}

ParameterTable pageSpecs() {
    namespace own = keys::figure;
    return {
        figureText(
            own::chart, Core::phrase("Chart"),
            Core::phrase("The name of the chart or the instrument; \"all\" for all charts in one figure.")),
        figureNumber(own::width, Core::phrase("Width"), "mm", Core::phrase("The width on paper."),
                     {1, 20000}),
        figureNumber(own::height, Core::phrase("Height"), "mm", Core::phrase("The height on paper."),
                     {1, 20000}),
        figureNumber(own::dpi, Core::phrase("Resolution"), "dpi", Core::phrase("Pixels to the inch."),
                     {24, 2400}),
        figureNumber(own::fontSize, Core::phrase("Font size"), "pt",
                     Core::phrase("The size of the labels on paper."), {4, 72}),
        figureChoice(own::style, Core::phrase("Style"),
                     Core::phrase("The colours; print has only black and greys."),
                     {{"light", Core::phrase("Light")},
                      {"dark", Core::phrase("Dark")},
                      {"print", Core::phrase("Print")}}),
        figureText(own::typeface, Core::phrase("Typeface"),
                   Core::phrase("The name of an installed font; empty for the window's.")),
        figureFlag(own::showTitle, Core::phrase("Title"), Core::phrase("Whether the figure has a title."),
                   true),
        figureText(own::title, Core::phrase("Title"), Core::phrase("In place of the chart's own title.")),
        figureText(own::caption, Core::phrase("Caption"), Core::phrase("Words under the figure.")),
        figureFlag(own::listParameters, Core::phrase("List the parameters in the caption"),
                   Core::phrase("End the caption with the system and the values that bear on the chart."),
                   false),
    };
}

ParameterTable axisSpecs(const keys::figure::Axis& axis) {
    constexpr Interval anywhere{-1e200, 1e200};
    return {
        figureText(axis.label, Core::phrase("Label"),
                   Core::phrase("In place of the axis's own label and unit.")),
        figureNumber(axis.from, Core::phrase("From"), "", Core::phrase("Where the axis begins."), anywhere),
        figureNumber(axis.to, Core::phrase("To"), "", Core::phrase("Where the axis ends."), anywhere),
        figureChoice(axis.scale, Core::phrase("Scale"),
                     Core::phrase("A logarithmic scale leaves out what is not above 0."),
                     {{"auto", Core::phrase("As in the window")},
                      {"linear", Core::phrase("Linear")},
                      {"log", Core::phrase("Logarithmic")}}),
    };
}

ParameterTable lineSpecs() {
    namespace own = keys::figure;
    return {
        figureNumber(own::lineWidth, Core::phrase("Line width"), "pt",
                     Core::phrase("The width of curves on paper."), {0.1, 10}),
        figureChoice(own::markers, Core::phrase("Markers"),
                     Core::phrase("The shape of dots. Any but the first also marks curves, at intervals."),
                     {{"auto", Core::phrase("Only for dots")},
                      {"circles", Core::phrase("Circles")},
                      {"squares", Core::phrase("Squares")},
                      {"triangles", Core::phrase("Triangles")},
                      {"diamonds", Core::phrase("Diamonds")},
                      {"mixed", Core::phrase("One for each curve")}}),
        figureNumber(own::markerSize, Core::phrase("Marker size"), "pt",
                     Core::phrase("The width of markers on paper."), {0.2, 20}),
        figureChoice(own::legend, Core::phrase("Legend"),
                     Core::phrase("Where the names of the curves stand."),
                     {{"above", Core::phrase("Above the plot")},
                      {"top_left", Core::phrase("Top left")},
                      {"top_right", Core::phrase("Top right")},
                      {"bottom_left", Core::phrase("Bottom left")},
                      {"bottom_right", Core::phrase("Bottom right")},
                      {"none", Core::phrase("None")}}),
        figureFlag(own::grid, Core::phrase("Grid"),
                   Core::phrase("Whether faint lines run through the ticks."), true),
    };
}

auto isFigureOf(std::string_view chart) {
    return [chart](const Parameters& figure) { return figure.text(keys::figure::chart) == chart; };
}

} // namespace

const ParameterTable& figureTable() {
    static const ParameterTable table = [] {
        ParameterTable all;
        for (const ParameterTable& part :
             {pageSpecs(), axisSpecs(keys::figure::x), axisSpecs(keys::figure::y), lineSpecs()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return table;
}

const ParameterTable& figuresTable() {
    static const ParameterTable table{{.key = keys::figure::charts,
                                       .label = Core::phrase("Figure"),
                                       .help = Core::phrase("How each chart looks when it is exported."),
                                       .kind = ValueKind::Records,
                                       .fallback = Records(),
                                       .limits = {0, 100},
                                       .recordTables = {&figureTable()}}};
    return table;
}

void checkFigure(const Parameters& figure) {
    for (const keys::figure::Axis& axis : {keys::figure::x, keys::figure::y}) {
        if (figure.isSet(axis.from) && figure.isSet(axis.to) &&
            figure.number(axis.from) >= figure.number(axis.to)) {
            throw InputError(Core::tr(R"("{}" is {}; it must be below "{}", which is {})", axis.from.name(),
                                      describe(figure.value(axis.from)), axis.to.name(),
                                      describe(figure.value(axis.to))));
        }
        for (const NumberKey end : {axis.from, axis.to}) {
            if (figure.text(axis.scale) == "log" && figure.isSet(end) && figure.number(end) <= 0) {
                throw InputError(Core::tr("\"{}\" is {}; on a logarithmic scale it must be above 0",
                                          end.name(), describe(figure.value(end))));
            }
        }
    }
}

void checkFigures(const Parameters& figures, const std::vector<std::string>& charts) {
    const std::span<const Parameters> all = figures.records(keys::figure::charts);
    for (std::size_t index = 0; index < all.size(); ++index) {
        try {
            const std::string& chart = all[index].text(keys::figure::chart);
            if (std::ranges::count(charts, chart) == 0) {
                throw InputError(unknownWord(Core::tr("chart"), chart, charts));
            }
            if (std::ranges::any_of(all.first(index), isFigureOf(chart))) {
                throw InputError(Core::tr("the chart \"{}\" already has a record", chart));
            }
            checkFigure(all[index]);
        } catch (const InputError& error) {
            throw InputError(
                Core::tr(R"(in "figures": "{}": {})", pathTo(keys::figure::charts, index), error.what()));
        }
    }
}

bool hasFigure(const Parameters& figures, std::string_view chart) {
    return std::ranges::any_of(figures.records(keys::figure::charts), isFigureOf(chart));
}

Parameters figureOf(const Parameters& figures, std::string_view chart) {
    const std::span<const Parameters> all = figures.records(keys::figure::charts);
    const auto found = std::ranges::find_if(all, isFigureOf(chart));
    return found != all.end() ? *found
                              : Parameters(figureTable()).with(keys::figure::chart, std::string(chart));
}

Parameters withFigure(const Parameters& figures, const Parameters& figure) {
    const std::span<const Parameters> old = figures.records(keys::figure::charts);
    std::vector<Parameters> all(old.begin(), old.end());
    const auto found = std::ranges::find_if(all, isFigureOf(figure.text(keys::figure::chart)));
    (found != all.end() ? *found : all.emplace_back(figure)) = figure;
    return figures.with(keys::figure::charts, Records(std::move(all)));
}

} // namespace bouncelab
