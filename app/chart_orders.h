#pragma once

#include "app/command_line.h"
#include "ui/export/picture_files.h"

#include <string>
#include <vector>

namespace bouncelab {

struct ChartOrder {
    std::size_t index; ///< Among the names that were offered.
    QString path;
    std::optional<PictureFormat> format; ///< Nothing for the chart's data as CSV.
};

/// Each --chart NAME=FILE. Throws InputError unless NAME is one of `names` and FILE a kind of picture, or
/// CSV.
std::vector<ChartOrder> chartOrders(const CommandLine& line, const std::vector<std::string>& names);

/// The content of the ordered file. `usual` is the size of a picture for which the scenario gives none.
std::string orderedFile(const ChartOrder& order, const ChartSpec& spec, const Scenario& scenario,
                        PictureSize usual = {});

} // namespace bouncelab
