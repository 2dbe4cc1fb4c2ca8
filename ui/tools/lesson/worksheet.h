#pragma once

#include "core/scenario/scenario.h"

#include <QImage>

class QPagedPaintDevice;

namespace bouncelab {

/// The title, a line for the pupil's name, the picture, the given values, and each question with room for its
/// answer. It holds no mystery value and no answer.
void paintWorksheet(QPagedPaintDevice& pages, const Scenario& scenario, const QImage& picture);

/// The same as a PDF, on the paper that is usual where the user lives.
QByteArray worksheetFile(const Scenario& scenario, const QImage& picture);

} // namespace bouncelab
