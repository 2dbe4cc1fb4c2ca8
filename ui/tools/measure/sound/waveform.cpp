#include "ui/tools/measure/sound/waveform.h"

#include "core/measure/level_log.h"
#include "core/media/media_files.h"

#include <QPainter>

#include <algorithm>

namespace bouncelab {
namespace {

/// Between samples it lies on the straight line.
double sampleAt(const Sound& sound, double time) {
    const double last = static_cast<double>(sound.samples.size()) - 1;
    const double place = std::clamp((time - sound.start) * sound.rate, 0.0, last);
    const double before = std::floor(place);
    return std::lerp(sound.samples[static_cast<std::size_t>(before)],
                     sound.samples[static_cast<std::size_t>(std::ceil(place))], place - before);
}

Interval extremesWithin(const Waveform& waveform, Interval stretch) {
    auto [low, high] =
        std::minmax({sampleAt(waveform.sound, stretch.low), sampleAt(waveform.sound, stretch.high)});
    for (const float sample : waveform.samplesWithin(stretch)) {
        low = std::min<double>(low, sample);
        high = std::max<double>(high, sample);
    }
    return {low, high};
}

} // namespace

Interval Waveform::times() const {
    return levels.empty() ? Interval{sound.start, sound.end()} : Interval{levels.front().x, levels.back().x};
}

std::span<const float> Waveform::samplesWithin(Interval stretch) const {
    const auto index = [&](double time) {
        return static_cast<std::size_t>(std::clamp(std::ceil((time - sound.start) * sound.rate), 0.0,
                                                   static_cast<double>(sound.samples.size())));
    };
    return std::span(sound.samples).subspan(index(stretch.low), index(stretch.high) - index(stretch.low));
}

Interval Waveform::rangeWithin(Interval stretch) const {
    if (levels.empty()) {
        const auto [low, high] = extremesWithin(*this, stretch);
        const double peak = std::max({-low, high, 1e-4});
        return {-1.05 * peak, 1.25 * peak};
    }
    const auto first = std::ranges::lower_bound(levels.begin(), levels.end() - 1, stretch.low, {}, &Point::x);
    const auto end = std::ranges::upper_bound(first + 1, levels.end(), stretch.high, {}, &Point::x);
    const auto [low, high] = std::ranges::minmax(std::span(first, end), {}, &Point::y);
    const double span = std::max(high.y - low.y, 10.0);
    return {low.y - 0.03 * span, low.y + 1.13 * span};
}

std::shared_ptr<const Waveform> waveformOf(const Measurement& measurement, const std::string& path) {
    auto waveform = std::make_shared<Waveform>();
    if (measurement.readings.source.kind != Source::Kind::Sound) {
        waveform->levels = levelsOf(measurement);
        waveform->onsets = onsetsIn(waveform->levels);
        return waveform->levels.empty() ? nullptr : waveform;
    }
    const Parameters& options = measurement.options;
    const double slowness = options.number(keys::reading::slowMotion);
    Sound& sound = waveform->sound;
    sound = readSound(path, std::max(options.number(keys::reading::from) * slowness, 0.0),
                      options.number(keys::reading::to) * slowness);
    sound.start /= slowness;
    sound.rate *= slowness;
    waveform->onsets = onsetsIn(sound);
    return waveform;
}

QImage WaveRaster::draw(const Box& view, QSize pixels, double density, theme::Style style) const {
    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    const double width = pixels.width();
    const double height = pixels.height();
    const double pen = std::max(std::round(density), 1.0);
    QColor hair = theme::styled(theme::vermilion, style);
    hair.setAlpha(140);
    for (const double mark : marks_) {
        if (view.x.contains(mark)) {
            const double x = (mark - view.x.low) / view.x.length() * width;
            painter.fillRect(QRectF(std::floor(x - pen / 2), 0, pen, height), hair);
        }
    }
    if (!waveform_ || waveform_->sound.samples.empty()) {
        return image;
    }
    const auto row = [&](double value) {
        return std::clamp((view.y.high - value) / view.y.length() * height, -pen, height + pen);
    };
    const QColor ink = theme::styled(theme::blue, style);
    for (int column = 0; column < pixels.width(); ++column) {
        const Interval stretch{std::lerp(view.x.low, view.x.high, column / width),
                               std::lerp(view.x.low, view.x.high, (column + 1) / width)};
        if (waveform_->times().contains(stretch.middle())) {
            const auto [low, high] = extremesWithin(*waveform_, stretch);
            painter.fillRect(QRectF(column, row(high) - pen / 2, pen, row(low) - row(high) + pen), ink);
        }
    }
    return image;
}

} // namespace bouncelab
