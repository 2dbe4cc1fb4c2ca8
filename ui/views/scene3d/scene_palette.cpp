#include "ui/views/scene3d/scene_palette.h"

namespace bouncelab {

ScenePalette ScenePalette::of(theme::Style style) {
    const QColor backdrop = theme::inScene(theme::sceneBackground, style);
    if (style == theme::Style::Dark) {
        return {style,
                backdrop,
                {0x44, 0x54, 0x70},
                0.26F,
                0.62F,
                0,
                {0xB4, 0xDB, 0xF5},
                {0x8C, 0x7C, 0xF0},
                {0xFF, 0xC4, 0xE4}};
    }
    return {style,
            backdrop,
            {0xE6, 0xEB, 0xF2},
            -0.09F,
            0.42F,
            0.14F,
            {0xB8, 0xD8, 0xF0},
            {0x50, 0x58, 0xC8},
            {0xC0, 0x14, 0x64}};
}

Finish ScenePalette::finishOf(Material material) const {
    const auto either = [this](QColor onDark, QColor onLight) {
        return style == theme::Style::Dark ? onDark : onLight;
    };
    switch (material) {
    case Material::Steel:
        return {.colour = either({0xD2, 0xDA, 0xE6}, {0xA2, 0xAC, 0xBC}), .metal = 0.7F, .gloss = 1};
    case Material::Paint:
        return {.colour = either({0x1C, 0x80, 0xCC}, {0x14, 0x64, 0xAA}), .gloss = 1};
    case Material::Rubber:
        return {.colour = {0x30, 0x36, 0x42}, .gloss = 0.3F};
    case Material::Wire:
        return {.colour = either({0x86, 0xCC, 0xF6}, {0x34, 0x7C, 0xB8}),
                .metal = 0.5F,
                .gloss = 1,
                .glow = 0.04F};
    case Material::Cord:
        return {.colour = either(theme::sceneLine, {0x78, 0x84, 0x96})};
    case Material::Guide:
        return {.colour = either({0xD8, 0xDC, 0xE4}, {0x30, 0x3A, 0x4A}), .glow = 0.35F, .shadow = 0};
    case Material::Fabric:
        break;
    }
    return {.colour = either({0x24, 0x62, 0xA0}, {0x44, 0x84, 0xBC}), .shadow = 0.55F};
}

std::array<QRgb, 5> ScenePalette::stopsOf(const Tinting& scale) const {
    using Stops = std::array<QRgb, 5>;
    if (style == theme::Style::Print) {
        const Stops greys{0x202020, 0x606060, 0xA0A0A0, 0xD0D0D0, 0xFAFAFA};
        return scale.isSigned ? greys : Stops{greys[4], greys[3], greys[2], greys[1], greys[0]};
    }
    return scale.isSigned ? Stops{0x14306E, 0x4C96CE, 0xE9EDF1, 0xE2735A, 0x8C1020}
                          : Stops{0x22306A, 0x2A7A98, 0x34B884, 0xC4E040, 0xFFF8C8};
}

} // namespace bouncelab
