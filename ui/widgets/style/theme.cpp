#include "ui/widgets/style/theme.h"

#include "ui/widgets/style/themed_resources.h"

#include <QApplication>
#include <QPalette>
#include <QPointer>
#include <QProxyStyle>
#include <QSettings>
#include <QWidget>

namespace bouncelab::theme {
namespace {

constexpr auto themeSetting = "theme";

struct WindowLook {
    Style style = Style::Light;
    bool projecting = false;
    std::vector<std::pair<QPointer<QObject>, std::function<void()>>> listeners;
};

WindowLook& look() {
    static WindowLook only;
    return only;
}

/// Fusion without its stock icons in dialogs, which are blurred when scaled and suit no other icon here.
class LineIconStyle : public QProxyStyle {
public:
    LineIconStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returnData) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, returnData);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override {
        switch (which) {
        case SP_MessageBoxQuestion:
            return icon(QStringLiteral("question"));
        case SP_MessageBoxInformation:
            return icon(QStringLiteral("information"));
        case SP_MessageBoxWarning:
        case SP_MessageBoxCritical:
            return icon(QStringLiteral("warning"));
        default:
            return QProxyStyle::standardIcon(which, option, widget);
        }
    }
};

QPalette windowPalette() {
    const bool dark = windowStyle() == Style::Dark;
    QPalette palette(dark ? shown(rule) : paper, shown(panel));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shown(text));
        palette.setColor(QPalette::Disabled, role, shown(QColor(0x9A, 0xA3, 0xB0)));
    }
    palette.setColor(QPalette::Base, shown(paper));
    palette.setColor(QPalette::ToolTipBase, shown(paper));
    palette.setColor(QPalette::AlternateBase, shown(panel));
    palette.setColor(QPalette::Highlight, shown(blue));
    palette.setColor(QPalette::Link, shown(blue));
    palette.setColor(QPalette::HighlightedText, shown(paper));
    palette.setColor(QPalette::PlaceholderText, shown(faintText));
    return palette;
}

void restyleApplication() {
    QString sheet = recoloured(QStringLiteral(":/style.qss"), windowStyle());
    if (windowStyle() == Style::Dark) {
        sheet += recoloured(QStringLiteral(":/dark.qss"), Style::Light);
    }
    if (look().projecting) {
        sheet += recoloured(QStringLiteral(":/projector.qss"), windowStyle());
    }
    qApp->setStyleSheet({}); // widgets under a style sheet keep their old palette
    QApplication::setPalette(windowPalette());
    const auto lightenInTheDark = [](const char* widgets, QPalette::ColorRole role, QColor colour) {
        QPalette palette = windowPalette();
        if (windowStyle() == Style::Dark) {
            palette.setColor(role, shown(colour));
        }
        QApplication::setPalette(palette, widgets);
    };
    lightenInTheDark("QSlider", QPalette::Button, faintText); // a dark handle is lost on a dark form
    // Fusion's outlines are the colour of the window, darkened.
    lightenInTheDark("QRadioButton", QPalette::Window, text);
    lightenInTheDark("QCheckBox", QPalette::Window, text);
    lightenInTheDark("QLineEdit", QPalette::Window, faintText);
    lightenInTheDark("QAbstractSpinBox", QPalette::Window, faintText);
    qApp->setStyleSheet(sheet);

    std::erase_if(look().listeners, [](const auto& listener) { return listener.first.isNull(); });
    for (const auto listeners = look().listeners; const auto& [context, follow] : listeners) {
        if (context) {
            follow();
        }
    }
    for (QWidget* widget : QApplication::allWidgets()) {
        widget->update();
    }
}

} // namespace

Style windowStyle() {
    return look().style;
}

void setWindowStyle(Style style) {
    look().style = style;
    QSettings().setValue(themeSetting, style == Style::Dark ? "dark" : "light");
    restyleApplication();
}

double magnification() {
    return look().projecting ? 1.75 : 1;
}

void setProjecting(bool projecting) {
    if (std::exchange(look().projecting, projecting) != projecting) {
        restyleApplication();
    }
}

void onChange(QObject* context, std::function<void()> follow) {
    look().listeners.emplace_back(context, std::move(follow));
}

QFont font(int pixels, bool bold, const QString& typeface) {
    QFont result = typeface.isEmpty() ? QApplication::font() : QFont(typeface);
    result.setPixelSize(pixels);
    result.setBold(bold);
    result.setHintingPreference(QFont::PreferVerticalHinting);
    return result;
}

void apply() {
    QApplication::setStyle(new LineIconStyle);
    QApplication::setWindowIcon(logo());
    look().style = QSettings().value(themeSetting).toString() == u"dark" ? Style::Dark : Style::Light;
    look().projecting = false;
    restyleApplication();
}

} // namespace bouncelab::theme
