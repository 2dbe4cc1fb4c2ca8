#include "app/chart_orders.h"

#include "core/base/errors.h"
#include "core/scenario/figure_keys.h"
#include "core/scenario/view_keys.h"
#include "ui/export/figure_page.h"

#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {

std::vector<ChartOrder> chartOrders(const CommandLine& line, const std::vector<std::string>& names) {
    std::vector<ChartOrder> orders;
    for (const QString& order : line.values("chart")) {
        const std::string name = order.section(u'=', 0, 0).toStdString();
        const QString path = order.section(u'=', 1);
        const auto format = pictureFormatOf(path);
        const auto known = std::ranges::find(names, name);
        const std::string fault = !order.contains(u'=')  ? "it must have the form NAME=FILE"
                                  : known == names.end() ? unknownWord("chart", name, names)
                                  : !format && !path.endsWith(u".csv", Qt::CaseInsensitive)
                                      ? "the file must end in .png, .svg or .pdf, or for the data in .csv"
                                      : "";
        if (!fault.empty()) {
            throw InputError(fmt::format("--chart {}: {}", order.toStdString(), fault));
        }
        orders.push_back({static_cast<std::size_t>(known - names.begin()), path, format});
    }
    return orders;
}

std::string orderedFile(const ChartOrder& order, const ChartSpec& spec, const Scenario& scenario,
                        PictureSize usual) {
    if (!order.format) {
        return delimited(tableOf(spec));
    }
    // A figure that was set up in the window is of what its chart showed there.
    const bool isSetUp =
        hasFigure(scenario.figures, spec.name) && scenario.view.find(zoomKey(spec.name)) != nullptr;
    const std::optional<Box> zoom = isSetUp ? zoomOf(scenario.view, spec.name) : std::nullopt;
    return chartFile(spec, zoom.value_or(naturalView(spec)), *order.format, scenario, usual).toStdString();
}

} // namespace bouncelab
