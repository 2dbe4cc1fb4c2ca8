#pragma once

#include "app/command_line.h"
#include "ui/export/picture_files.h"

#include <string>
#include <vector>

namespace bouncelab {

struct ChartOrder {
    std::size_t index; ///< Among the names that were offered.
    QString path;
    PictureFormat format;
};

/// Each --chart NAME=FILE. Throws InputError unless NAME is one of `names` and FILE a kind of picture.
std::vector<ChartOrder> chartOrders(const CommandLine& line, const std::vector<std::string>& names);

} // namespace bouncelab
