#pragma once

#include <QImage>

#include <cstdlib>

namespace bouncelab::testing {

/// The pixels of a picture that have about this colour.
inline QList<QPoint> pixelsOf(const QImage& picture, QColor colour) {
    QList<QPoint> found;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            const int miss = std::abs(qRed(pixel) - colour.red()) + std::abs(qGreen(pixel) - colour.green()) +
                             std::abs(qBlue(pixel) - colour.blue());
            if (miss < 90) {
                found << QPoint(x, y);
            }
        }
    }
    return found;
}

/// How many pixels' worth of ink lies on a transparent picture.
inline double inkIn(const QImage& picture) {
    double ink = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            ink += qAlpha(picture.pixel(x, y)) / 255.0;
        }
    }
    return ink;
}

inline double shareOf(const QImage& picture, QColor colour) {
    return static_cast<double>(pixelsOf(picture, colour).size()) / picture.width() / picture.height();
}

} // namespace bouncelab::testing
