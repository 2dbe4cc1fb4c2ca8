#include "ui/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <algorithm>
#include <cmath>

namespace bouncelab::theme {

QRgb ballColour(double fraction) {
    constexpr std::array stops{QColor(0x3F, 0x72, 0xF5), sky, QColor(0xE4, 0xEE, 0xF2), yellow,
                               QColor(0xF0, 0x7F, 0x1A)};
    const double place = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](int (QColor::*part)() const) {
        return qRound(std::lerp((stops[index].*part)(), (stops[index + 1].*part)(),
                                place - static_cast<double>(index)));
    };
    return qRgb(mix(&QColor::red), mix(&QColor::green), mix(&QColor::blue));
}

QFont font(int pixels, bool bold) {
    QFont result = QApplication::font();
    result.setPixelSize(pixels);
    result.setBold(bold);
    result.setHintingPreference(QFont::PreferVerticalHinting);
    return result;
}

QIcon icon(const QString& name) {
    QSvgRenderer renderer(QStringLiteral(":/icons/%1.svg").arg(name));
    QIcon result;
    for (const int side : {16, 20, 32, 40, 96}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        painter.end();
        result.addPixmap(pixmap);
    }
    return result;
}

void apply(QApplication& application) {
    QApplication::setStyle(QStringLiteral("Fusion"));
    QPalette palette(paper, panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(0x9A, 0xA3, 0xB0));
    }
    palette.setColor(QPalette::Base, paper);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::Highlight, blue);
    palette.setColor(QPalette::HighlightedText, paper);
    palette.setColor(QPalette::PlaceholderText, faintText);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(icon(QStringLiteral("bouncelab")));

    QFile sheet(QStringLiteral(":/style.qss"));
    if (sheet.open(QIODevice::ReadOnly)) {
        application.setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
}

} // namespace bouncelab::theme
