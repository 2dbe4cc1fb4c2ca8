#pragma once

#include "ui/widgets/style/theme.h"

#include <QImage>

namespace bouncelab {

struct Scenario;
struct Preview;

/// The scene is laid out for this size; the image has twice as many pixels each way.
inline constexpr QSize thumbnailSize(320, 200);

/// The side view of a preview. A body that only moves up and down trails its height to the left.
QImage paintThumbnail(const Scenario& scenario, const Preview& preview, theme::Style style);

} // namespace bouncelab
