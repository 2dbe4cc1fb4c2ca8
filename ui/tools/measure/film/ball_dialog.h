#pragma once

#include "core/film/tracking.h"

#include <QString>

class QWidget;

namespace bouncelab {

/// Shows the film at `time` under `message`, and takes one click on the ball. Nothing if the user gives up.
std::optional<BallHint> askForBall(QWidget* parent, const std::string& path, double time,
                                   const QString& message);

} // namespace bouncelab
