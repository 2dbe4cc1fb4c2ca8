#include "core/scenario/aid_keys.h"

#include "core/base/errors.h"
#include "core/scenario/view_keys.h"

#include <QStringList>

namespace bouncelab {
namespace {

QStringList hiddenLines(const Parameters& view) {
    return QString::fromStdString(view.text(keys::view::hiddenCurves)).split(u'\n', Qt::SkipEmptyParts);
}

QString hiddenLine(std::string_view chart, std::string_view curve) {
    return QString::fromStdString(fmt::format("{}: {}", chart, curve));
}

} // namespace

ParameterTable aidTable() {
    constexpr Interval anywhere{-1e30, 1e30};
    const auto points = [&](NumbersKey key, Phrase help) {
        return ParameterSpec{.key = key,
                             .unit = "m",
                             .help = help,
                             .kind = ValueKind::Numbers,
                             .fallback = std::vector<double>(),
                             .limits = anywhere};
    };
    const auto height = [&](NumberKey key, Phrase label, Phrase help) {
        return ParameterSpec{.key = key, .label = label, .unit = "m", .help = help, .limits = anywhere};
    };
    return {
        viewFlag(keys::view::energyBars, Core::phrase("Energy &Bars"),
                 Core::phrase("Show each form of energy as a bar beside the scene, with the heat."), false),
        height(keys::view::heightZero, Core::phrase("Zero"),
               Core::phrase("The height at which gravitational energy is 0, in the bars and in the chart of "
                            "energy. Its line can be dragged in the scene.")),
        viewFlag(keys::view::ruler, Core::phrase("Rul&er"),
                 Core::phrase("Lay a ruler over the side view. Drag its ends, or its middle."), false),
        points(keys::view::rulerPoints,
               Core::phrase("The ruler's ends, as x, y, x, y; empty for its usual place.")),
        viewFlag(keys::view::protractor, Core::phrase("Pr&otractor"),
                 Core::phrase("Lay a protractor over the side view. Drag its centre, or its arms."), false),
        points(keys::view::protractorPoints,
               Core::phrase("The protractor's centre and the ends of its arms; empty for its usual place.")),
        viewFlag(keys::view::referenceLine, Core::phrase("Reference Li&ne"),
                 Core::phrase("Mark a height with a line that can be dragged, also in the chart of height."),
                 false),
        height(keys::view::referenceHeight, Core::phrase("Line"),
               Core::phrase("The height of the reference line.")),
        viewFlag(keys::view::stopwatch, Core::phrase("Stop&watch"),
                 Core::phrase("Show a stopwatch that runs on the simulation's time."), false),
        viewFlag(keys::view::swingReadout, Core::phrase("Period and A&mplitude"),
                 Core::phrase("Read out the period and the amplitude of the followed ball's height."), false),
        viewFlag(keys::view::strobe, Core::phrase("Strobe &View"),
                 Core::phrase("Show the followed ball at equal steps of time, in the side view."), false),
        {.key = keys::view::strobeInterval,
         .label = Core::phrase("Every"),
         .unit = "s",
         .help = Core::phrase("The time between two flashes of the strobe."),
         .fallback = 0.1,
         .limits = {1e-9, 1e9}},
        viewFlag(keys::view::twin, Core::phrase("Twi&n"),
                 Core::phrase("Draw the paddle ball's twin, whose distance the divergence chart shows."),
                 true),
        {.key = keys::view::atEnd,
         .label = Core::phrase("At the End of the D&uration"),
         .help = Core::phrase("What playing does when it reaches the duration."),
         .kind = ValueKind::Choice,
         .fallback = std::string("go_on"),
         .choices = {{"go_on", Core::phrase("&Go On")},
                     {"stop", Core::phrase("&Stop")},
                     {"loop", Core::phrase("&Loop")}}},
        {.key = keys::view::hiddenCurves,
         .help =
             Core::phrase("The curves that a click in a legend has hidden: on each line a chart's name, a "
                          "colon, a space and the curve's name."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
    };
}

void checkAids(const Parameters& view) {
    for (const auto& [key, wanted] :
         {std::pair{keys::view::rulerPoints, 4U}, {keys::view::protractorPoints, 6U}}) {
        if (const std::size_t count = view.numbers(key).size(); count != 0 && count != wanted) {
            throw InputError(Core::tr("\"{}\" has a length of {}; it must be empty, or hold {} numbers",
                                      key.name(), count, wanted));
        }
    }
}

AtEnd atEndOf(const Parameters& view) {
    return view.chosen<AtEnd>(keys::view::atEnd);
}

std::vector<std::string> hiddenCurvesOf(const Parameters& view, std::string_view chart) {
    const QString lead = hiddenLine(chart, {});
    std::vector<std::string> names;
    for (const QString& line : hiddenLines(view)) {
        if (line.startsWith(lead)) {
            names.push_back(line.mid(lead.size()).toStdString());
        }
    }
    return names;
}

Parameters withCurveSwitched(const Parameters& view, std::string_view chart, std::string_view curve) {
    QStringList lines = hiddenLines(view);
    if (const QString line = hiddenLine(chart, curve); lines.removeAll(line) == 0) {
        lines << line;
    }
    return view.with(keys::view::hiddenCurves, lines.join(u'\n').toStdString());
}

} // namespace bouncelab
