#include "app/chart_orders.h"

#include "core/base/errors.h"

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
                                  : !format              ? "the file must end in .png, .svg or .pdf"
                                                         : "";
        if (!fault.empty()) {
            throw InputError(fmt::format("--chart {}: {}", order.toStdString(), fault));
        }
        orders.push_back({static_cast<std::size_t>(known - names.begin()), path, *format});
    }
    return orders;
}

} // namespace bouncelab
