#pragma once

#include <QApplication>

#include <memory>

namespace bouncelab {

/// What Qt needs to draw charts, with no display.
std::unique_ptr<QApplication> offscreenApplication();

} // namespace bouncelab
