#pragma once

#include "core/engine/solid_stage.h"
#include "ui/widgets/style/theme.h"

namespace bouncelab {

/// How a material takes the light.
struct Finish {
    QColor colour;
    float metal = 0;
    float gloss = 0;
    float glow = 0;
    float shadow = 1;
};

/// The colours of the 3D scene in one style. A picture for print is drawn light, and then turned grey.
struct ScenePalette {
    static ScenePalette of(theme::Style style);

    [[nodiscard]] Finish finishOf(Material material) const;
    /// From the least value to the greatest, at equal steps of its square root.
    [[nodiscard]] std::array<QRgb, 5> stopsOf(const Tinting& scale) const;

    static constexpr Finish ball{.colour = {0xF4, 0x94, 0x10}, .gloss = 1, .glow = 0.11F};

    theme::Style style = theme::Style::Dark;
    QColor backdrop;
    QColor ground;
    float gridContrast = 0;
    float shadowContrast = 0;
    float daylight = 0;
    QColor thread;
    QColor oldTrail;
    QColor newTrail;
};

} // namespace bouncelab
