#include "ui/widgets/style/themed_resources.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QSvgRenderer>

#include <algorithm>

namespace bouncelab::theme {
namespace {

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

} // namespace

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

QIcon icon(const QString& name) {
    return QIcon(new ThemedIcon(name));
}

QIcon logo() {
    QIcon result;
    for (const int side : {16, 32, 48, 96}) {
        result.addPixmap(rendered(QStringLiteral("bouncelab"), Style::Light, {side, side}));
    }
    return result;
}

} // namespace bouncelab::theme
