#pragma once

#include "core/run/frame.h"
#include "core/scenario/view_keys.h"
#include "ui/views/side/seams.h"
#include "ui/views/side/viewport.h"

#include <QImage>

#include <deque>

class QPainter;

namespace bouncelab {

/// Paints an ensemble's point balls and their trails: antialiased discs for a few thousand, and pixels
/// written straight into an image for more.
class BallPainter {
public:
    /// Makes `frame` the one to paint, and keeps enough earlier ones for trails `timeScale` seconds long.
    void show(const std::shared_ptr<const Frame>& frame, double timeScale);
    /// The frame stays until the next is shown, but no trail will start from it.
    void forgetTrails();

    void paint(QPainter& painter, const Viewport& viewport, bool trails,
               BallColouring colouring = BallColouring::Plain);

    /// In pixels: a ball's true size, unless that is too small to see.
    static double radius(const Frame& frame, std::size_t ball, const Viewport& viewport);

private:
    void paintTrails(QPainter& painter, const Viewport& viewport, std::span<const QRgb> colours) const;
    void paintDiscs(QPainter& painter, const Viewport& viewport, std::span<const QRgb> colours) const;
    void paintPixels(QPainter& painter, const Viewport& viewport, std::span<const QRgb> colours, bool trails);

    std::shared_ptr<const Frame> frame_;
    std::deque<std::shared_ptr<const Frame>> earlier_; ///< Oldest first.
    bool leadsOn_ = false; ///< Whether the next frame belongs to the same run as `frame_`.
    double timeScale_ = 1;
    QImage layer_;
};

} // namespace bouncelab
