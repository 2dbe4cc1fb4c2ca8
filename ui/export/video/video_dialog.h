#pragma once

#include "ui/export/video/video_plan.h"

class QWidget;

namespace bouncelab {

/// Asks what to record and where, records it with progress and a way to cancel, and says how that went.
void askAndRecord(QWidget* parent, VideoSources sources, const QString& suggestedName);

} // namespace bouncelab
