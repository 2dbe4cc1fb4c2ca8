#include "ui/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QPointer>
#include <QRegularExpression>
#include <QSettings>
#include <QSvgRenderer>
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

/// The text of a resource, with each colour written as #rrggbb turned into that of `style`.
QString recoloured(const QString& path, Style style) {
    static const QRegularExpression colour(QStringLiteral("#[0-9a-fA-F]{6}\\b"));
    QFile file(path);
    QString content = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const QRegularExpressionMatch& match : colour.globalMatch(QString(content))) {
        content.replace(match.capturedStart(), match.capturedLength(),
                        styled(QColor(match.captured()), style).name());
    }
    return content;
}

QPixmap rendered(const QString& name, Style style, QSize size) {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(recoloured(QStringLiteral(":/icons/%1.svg").arg(name), style).toUtf8()).render(&painter);
    return pixmap;
}

/// Takes its colours from the theme each time it is painted, so no icon needs setting again.
class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : name_(std::move(name)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(name_); }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1) * std::min(size.width(), size.height());
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QSize square = actualSize(size, mode, state);
        const QString key = QStringLiteral("icon %1 %2 %3 %4")
                                .arg(name_)
                                .arg(square.width())
                                .arg(mode)
                                .arg(static_cast<int>(windowStyle()));
        QPixmap result;
        if (!square.isEmpty() && !QPixmapCache::find(key, &result)) {
            result = rendered(name_, windowStyle(), square);
            if (mode == QIcon::Disabled) {
                QPainter painter(&result);
                painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
                painter.fillRect(result.rect(), QColor(128, 136, 148, 130));
            }
            QPixmapCache::insert(key, result);
        }
        return result;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString name_;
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
    QPalette palette = windowPalette();
    QApplication::setPalette(palette);
    if (windowStyle() == Style::Dark) {
        palette.setColor(QPalette::Button, shown(faintText)); // a dark handle is lost on a dark form
    }
    QApplication::setPalette(palette, "QSlider");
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

QFont font(int pixels, bool bold) {
    QFont result = QApplication::font();
    result.setPixelSize(pixels);
    result.setBold(bold);
    result.setHintingPreference(QFont::PreferVerticalHinting);
    return result;
}

QIcon icon(const QString& name) {
    return QIcon(new ThemedIcon(name));
}

void apply(QApplication& /*application*/) {
    QApplication::setStyle(QStringLiteral("Fusion"));
    QIcon logo;
    for (const int side : {16, 32, 48, 96}) {
        logo.addPixmap(rendered(QStringLiteral("bouncelab"), Style::Light, {side, side}));
    }
    QApplication::setWindowIcon(logo);
    look().style = QSettings().value(themeSetting).toString() == u"dark" ? Style::Dark : Style::Light;
    look().projecting = false;
    restyleApplication();
}

} // namespace bouncelab::theme
