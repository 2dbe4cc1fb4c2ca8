#pragma once

#include "core/measure/measurement.h"

#include <QString>

class QWidget;

namespace bouncelab {

/// Finds the ball in a film or the impacts in a sound, as slow work. It asks for a click where the ball is
/// not found, or with `askAt` from the start, at that time. Null if it fails, which the user is told, or is
/// cancelled.
std::shared_ptr<const Measurement> importRecording(QWidget* parent, const QString& path,
                                                   const Parameters& options,
                                                   std::optional<double> askAt = {});

} // namespace bouncelab
