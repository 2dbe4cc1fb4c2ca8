#pragma once

// Each asks where to write, and tells the user how it went.

#include "core/import/class_means.h"

class QWidget;

namespace bouncelab {

void saveClassTable(QWidget* parent, const std::vector<ClassRow>& rows);
void exportClassChart(QWidget* parent, const std::vector<ClassRow>& rows, const ClassMean& mean,
                      const std::optional<Box>& zoom);
void saveClassReports(QWidget* parent, const std::vector<ClassRow>& shown);

} // namespace bouncelab
