#pragma once

#include "core/import/class_means.h"
#include "ui/export/picture_files.h"

namespace bouncelab {

/// Long names lose the start and the end that all of them have, which leaves what tells them apart.
QStringList shortNames(const std::vector<ClassRow>& rows);

/// Each value that counts with its error bar, a line each from the top down, over the band of the mean.
ChartSpec classChart(const std::vector<ClassRow>& rows, const ClassMean& mean);

/// The size of picture in which that chart has room for every name.
PictureSize sizeForClass(const ClassMean& mean);

/// What a PNG of it carries, since it is of no one's scenario.
Scenario scenarioForClass();

} // namespace bouncelab
