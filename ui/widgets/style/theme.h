#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

#include <array>
#include <cstdint>
#include <functional>

class QObject;

namespace bouncelab::theme {

/// The window is light or dark; a file may also be in the black and greys of print.
enum class Style : std::uint8_t { Light, Dark, Print };

// These are the colours of the light style. Pass them through styled() or shown() when painting.
// Data colours come from Okabe and Ito's palette, which readers with any colour deficiency can tell apart.
inline constexpr QColor blue{0x00, 0x72, 0xB2};
inline constexpr QColor vermilion{0xD5, 0x5E, 0x00};
inline constexpr QColor green{0x00, 0x9E, 0x73};
inline constexpr QColor orange{0xE6, 0x9F, 0x00};
inline constexpr QColor purple{0xCC, 0x79, 0xA7};
inline constexpr QColor sky{0x56, 0xB4, 0xE9};
inline constexpr QColor yellow{0xF0, 0xE4, 0x42};

inline constexpr QColor text{0x1F, 0x29, 0x37};
inline constexpr QColor faintText{0x5B, 0x66, 0x76};
inline constexpr QColor paper{0xFF, 0xFF, 0xFF};
inline constexpr QColor panel{0xF5, 0xF7, 0xFA};
inline constexpr QColor rule{0xE1, 0xE6, 0xED};

// These are the colours of the dark scene. inScene() gives those of the other styles.
inline constexpr QColor sceneBackground{0x0E, 0x14, 0x20};
inline constexpr QColor sceneRoom{0x18, 0x23, 0x37};
inline constexpr QColor sceneFixture{0x35, 0x43, 0x5A};
inline constexpr QColor sceneLine{0xC9, 0xD5, 0xE6};
inline constexpr QColor sceneFaint{0x86, 0x95, 0xAD};

/// What a colour of the light style becomes in `style`. Opacity is kept.
QColor styled(QColor colour, Style style);
/// For a colour that is the same on light and on dark paper.
QRgb greyInPrint(QRgb colour, Style style);

/// What a colour of the dark scene becomes in `style`.
QColor inScene(QColor colour, Style style);

Style windowStyle();
/// Switches every window at once, and is remembered.
void setWindowStyle(Style style);
/// What a colour of the light style is in the window now.
inline QColor shown(QColor colour) {
    return styled(colour, windowStyle());
}

/// How much larger than usual the scene and the charts draw their type and lines.
double magnification();
void setProjecting(bool projecting);

/// Calls `follow` after each change of style or magnification, while `context` lives.
void onChange(QObject* context, std::function<void()> follow);

/// The colour of the ball at `fraction` (0 to 1) along a row, from blue through white to orange.
QRgb ballColour(double fraction, Style style = Style::Dark);

/// Sized in pixels, so that it scales with the painter and looks the same on screen, on paper and in files.
QFont font(int pixels, bool bold = false, const QString& typeface = {});

/// An icon from resources/icons, by its name without the extension. It follows the theme.
QIcon icon(const QString& name);

/// Sets the remembered style, the palette and the icon of the whole application.
void apply();

} // namespace bouncelab::theme
