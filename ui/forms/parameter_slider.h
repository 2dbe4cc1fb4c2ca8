#pragma once

#include "core/engine/parameters.h"

#include <QSlider>

namespace bouncelab {

/// A slider over a parameter's usual range, linear or logarithmic, that gives round numbers.
class ParameterSlider : public QSlider {
public:
    /// `spec` must have a slider's range, and outlive it.
    ParameterSlider(const ParameterSpec& spec, QWidget* parent);

    [[nodiscard]] double number() const;
    /// Emits no signal, and leaves the handle alone while the user moves it.
    void showNumber(double wanted);

private:
    const ParameterSpec& spec_;
    SliderRange range_;
};

} // namespace bouncelab
