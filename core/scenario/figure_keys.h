#pragma once

#include "core/scenario/scenario.h"

// A scenario's "figures": how each of its charts looks when it is exported.

namespace bouncelab {

namespace keys::figure {

inline constexpr RecordsKey charts{"charts"};

inline constexpr TextKey chart{"chart"};
inline constexpr NumberKey width{"width"};
inline constexpr NumberKey height{"height"};
inline constexpr NumberKey dpi{"dpi"};
inline constexpr NumberKey fontSize{"font_size"};
inline constexpr TextKey style{"style"};
inline constexpr TextKey typeface{"typeface"};
inline constexpr FlagKey showTitle{"show_title"};
inline constexpr TextKey title{"title"};
inline constexpr TextKey caption{"caption"};
inline constexpr FlagKey listParameters{"caption_parameters"};
inline constexpr FlagKey grid{"grid"};
inline constexpr TextKey legend{"legend"};
inline constexpr TextKey markers{"markers"};
inline constexpr NumberKey markerSize{"marker_size"};
inline constexpr NumberKey lineWidth{"line_width"};

struct Axis {
    TextKey label;
    NumberKey from;
    NumberKey to;
    TextKey scale;
};
inline constexpr Axis x{TextKey("x_label"), NumberKey("x_from"), NumberKey("x_to"), TextKey("x_scale")};
inline constexpr Axis y{TextKey("y_label"), NumberKey("y_from"), NumberKey("y_to"), TextKey("y_scale")};

} // namespace keys::figure

/// Stands for a chart's name in the record of the figure that holds all open charts.
inline constexpr std::string_view allChartsFigure = "all";

const ParameterTable& figuresTable();
/// Of one record.
const ParameterTable& figureTable();

/// Throws InputError if an axis's range runs backwards, or is not positive on a logarithmic scale.
void checkFigure(const Parameters& figure);
/// The same for each record, and for a chart that has two or is not among `charts`.
void checkFigures(const Parameters& figures, const std::vector<std::string>& charts);

[[nodiscard]] bool hasFigure(const Parameters& figures, std::string_view chart);
/// A chart's record; one with the defaults if it has none.
Parameters figureOf(const Parameters& figures, std::string_view chart);
/// With this record in place of its chart's earlier one.
Parameters withFigure(const Parameters& figures, const Parameters& figure);

} // namespace bouncelab
