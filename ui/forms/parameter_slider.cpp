#include "ui/forms/parameter_slider.h"

#include "core/base/numbers.h"
#include "ui/widgets/style/phrase.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr int sliderSteps = 200;

} // namespace

ParameterSlider::ParameterSlider(const ParameterSpec& spec, QWidget* parent)
    : QSlider(Qt::Horizontal, parent), spec_(spec), range_(*spec.slider) {
    setRange(0, sliderSteps);
    setPageStep(sliderSteps / 10);
    setMinimumWidth(48);
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(translated(spec.label));
}

double ParameterSlider::number() const {
    const double fraction = static_cast<double>(value()) / sliderSteps;
    const auto [low, high, logarithmic] = range_;
    double result = logarithmic ? low * std::pow(high / low, fraction) : std::lerp(low, high, fraction);
    // Nobody wants 0.30499999999999994: round to about the slider's own resolution.
    if (!logarithmic) {
        const double grain = std::pow(10.0, std::floor(std::log10((high - low) / sliderSteps)));
        result = std::round(result / grain) * grain;
    }
    result = parseNumber(roundedText(result, !logarithmic ? 6 : high / low >= 1e5 ? 1 : 2)).value_or(result);
    return std::clamp(spec_.kind == ValueKind::Integer ? std::round(result) : result, spec_.limits.low,
                      spec_.limits.high);
}

void ParameterSlider::showNumber(double wanted) {
    if (isSliderDown() || (hasFocus() && wanted == number())) {
        return;
    }
    // A typed value beyond the usual range stretches the slider, so that a touch does not lose the scale.
    range_ = *spec_.slider;
    auto& [low, high, logarithmic] = range_;
    if (wanted > high || (!logarithmic && wanted < low)) {
        high = std::min(std::max(high, 2 * std::abs(wanted)), spec_.limits.high);
        low = low < 0 || wanted < low ? std::max(-high, spec_.limits.low) : low;
    } else if (wanted < low && wanted > 0) {
        low = std::max(wanted / 10, spec_.limits.low);
    }
    const double fraction = logarithmic ? std::log(std::max(wanted, low) / low) / std::log(high / low)
                                        : (wanted - low) / (high - low);
    const QSignalBlocker quiet(this);
    setValue(qRound(std::clamp(fraction, 0.0, 1.0) * sliderSteps));
}

} // namespace bouncelab
