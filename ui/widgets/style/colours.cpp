#include "ui/widgets/style/theme.h"

#include "ui/widgets/drawing/colour_ramp.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace bouncelab::theme {
namespace {

struct Counterpart {
    QColor from;
    QRgb to;
};

constexpr QColor hex(QRgb rgb) {
    return {qRed(rgb), qGreen(rgb), qBlue(rgb)};
}

constexpr std::array onDarkPaper{
    Counterpart{paper, 0x151C29},         Counterpart{panel, 0x1D2635},     Counterpart{rule, 0x2C384B},
    Counterpart{text, 0xE4EAF3},          Counterpart{faintText, 0x9DAABD}, Counterpart{blue, 0x4FAEEA},
    Counterpart{vermilion, 0xFF7F3F},     Counterpart{green, 0x22C79A},     Counterpart{orange, 0xF2B632},
    Counterpart{purple, 0xDE93BC},        Counterpart{sky, 0xA5DBF8},       Counterpart{yellow, 0xF0E442},
    Counterpart{hex(0xDDE3EA), 0x354257}, // separators
    Counterpart{hex(0xEAEEF4), 0x263144}, // the titles of panels
    Counterpart{hex(0xFFF4D6), 0x40351A}, // the banner
    Counterpart{hex(0xE6C878), 0x7A6428}, // and its edge
    Counterpart{hex(0x9AA3B0), 0x8290A5}, // disabled text
    Counterpart{hex(0xA33A08), 0xFFA070}, // the text of a problem
    Counterpart{hex(0x00694D), 0x4FDDB4}, // and of a success
};

constexpr std::array inLightScene{
    Counterpart{sceneBackground, 0xFFFFFF}, Counterpart{sceneRoom, 0xEEF3F9},
    Counterpart{sceneFixture, 0xBFC9D8},    Counterpart{sceneLine, 0x1F2937},
    Counterpart{sceneFaint, 0x5B6676},      Counterpart{sky, 0x0072B2},
    Counterpart{yellow, 0x9A7B00},          Counterpart{purple, 0xB0508A},
};

/// The listed counterpart, or else the same hue with the lightness turned over. Opacity is kept.
QColor opposite(QColor colour, std::span<const Counterpart> table) {
    const auto listed =
        std::ranges::find(table, colour.rgb(), [](const Counterpart& pair) { return pair.from.rgb(); });
    const auto [least, most] = std::minmax({colour.red(), colour.green(), colour.blue()});
    const int shift = 255 - least - most;
    QColor result = listed != table.end()
                        ? hex(listed->to)
                        : QColor(colour.red() + shift, colour.green() + shift, colour.blue() + shift);
    result.setAlpha(colour.alpha());
    return result;
}

QColor onWhite(QColor sceneColour) {
    constexpr int vivid = 200;
    constexpr int lightestGrey = 115;
    // Turning over the lightness of a vivid colour would leave it as glaring as it was.
    if (sceneColour.saturation() > vivid) {
        return sceneColour.rgb() == orange.rgb()
                   ? sceneColour
                   : sceneColour.darker(std::max(100, 100 * qGray(sceneColour.rgb()) / lightestGrey));
    }
    return opposite(sceneColour, inLightScene);
}

QColor greyOf(QColor colour) {
    const int level = colour.rgb() == text.rgb() ? 0 : qGray(colour.rgb());
    return {level, level, level, colour.alpha()};
}

} // namespace

QColor styled(QColor colour, Style style) {
    return style == Style::Light  ? colour
           : style == Style::Dark ? opposite(colour, onDarkPaper)
                                  : greyOf(colour);
}

QRgb greyInPrint(QRgb colour, Style style) {
    return style == Style::Print ? qRgb(qGray(colour), qGray(colour), qGray(colour)) : colour;
}

QColor inScene(QColor colour, Style style) {
    return style == Style::Dark ? colour : styled(onWhite(colour), style);
}

QRgb ballColour(double fraction, Style style) {
    using Stops = std::array<QRgb, 5>;
    const Stops onDark{0x3F72F5, sky.rgb(), 0xE4EEF2, yellow.rgb(), 0xF07F1A};
    const Stops onLight{0x1D3FBF, 0x2B93D1, 0x7A8594, orange.rgb(), 0xC24A00};
    const Stops inGreys{0x000000, 0x2A2A2A, 0x545454, 0x7E7E7E, 0xA8A8A8};
    return rampColour(style == Style::Dark ? onDark : style == Style::Light ? onLight : inGreys, fraction);
}

} // namespace bouncelab::theme
