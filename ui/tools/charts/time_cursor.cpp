#include "ui/tools/charts/time_cursor.h"

#include "ui/document/player.h"
#include "ui/views/charts/chart_view.h"

#include <algorithm>

namespace bouncelab {

TimeCursor::TimeCursor(Player& player, QObject* parent) : QObject(parent), player_(player) {}

void TimeCursor::attach(ChartView& view) {
    connect(&view, &ChartView::pointerMoved, this, [this, &view](std::optional<Point> point) {
        const auto time = point && isOverTime(view.spec()) ? std::optional(point->x) : std::nullopt;
        if (std::exchange(pointer_, time) != time) {
            emit moved();
        }
    });
    connect(this, &TimeCursor::moved, &view, &ChartView::invalidate);
    connect(&view, &ChartView::clicked, this, [this, &view](Point point) {
        if (isOverTime(view.spec())) {
            player_.seek(std::clamp(point.x, 0.0, 1e12));
        }
    });
}

void TimeCursor::markIn(ChartSpec& spec) const {
    if (pointer_ && isOverTime(spec)) {
        spec.marks.push_back({*pointer_, TimeMark::Kind::Pointer});
    }
}

} // namespace bouncelab
