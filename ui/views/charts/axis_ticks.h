#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/drawing/ticks.h"

class QFont;
class QFontMetricsF;
class QSizeF;

namespace bouncelab {

/// Up to about `most`.
std::vector<Tick> ticksOf(const ChartAxis& axis, Interval range, double most);

/// As many as have room for their labels along a level axis that is `length` pixels long.
std::vector<Tick> levelTicks(const ChartAxis& axis, Interval range, double length,
                             const QFontMetricsF& letters);

/// The names of an upright axis, cut in the middle to fit the width of `room`. Where its height is too little
/// for all, `font` shrinks, and only then are some left out.
std::vector<Tick> uprightNames(const QStringList& names, Interval range, QSizeF room, QFont& font);

/// Where labels would touch, Qt drops some, and 0 as readily as any. This keeps 0, and on each side the
/// farthest value of one digit if that is at least `gap` away.
std::vector<Tick> uncrowded(std::vector<Tick> ticks, Interval range, double gap);

} // namespace bouncelab
