#include "core/film/backgrounds.h"

#include "core/base/task.h"
#include "core/media/pixel_rows.h"

#include <numbers>

namespace bouncelab::film {
namespace {

void orderBytes(std::uint8_t* low, std::uint8_t* high, std::size_t count, std::uint8_t* spare) {
    fillRow(spare, count, [=](std::size_t i) { return lesserByte(low[i], high[i]); });
    fillRow(high, count, [=](std::size_t i) { return greaterByte(low[i], high[i]); });
    std::copy_n(spare, count, low);
}

Picture medianPicture(const std::deque<Picture>& samples) {
    constexpr std::size_t piece = 2048;
    Picture median = samples.front();
    const std::size_t count = samples.size();
    std::vector<std::array<std::uint8_t, piece>> rows(count + 1);
    for (std::size_t start = 0; start < median.bytes.size(); start += piece) {
        const std::size_t length = std::min(piece, median.bytes.size() - start);
        for (std::size_t i = 0; i < count; ++i) {
            std::copy_n(&samples[i].bytes[start], length, rows[i].data());
        }
        for (std::size_t end = count; end > count / 2; --end) { // a bubble sort, as far as the middle
            for (std::size_t i = 1; i < end; ++i) {
                orderBytes(rows[i - 1].data(), rows[i].data(), length, rows[count].data());
            }
        }
        std::copy_n(rows[count / 2].data(), length, &median.bytes[start]);
    }
    return median;
}

std::vector<std::uint8_t> contrastOf(const Picture& picture) {
    const std::size_t area = picture.size.area();
    const auto width = static_cast<std::size_t>(picture.size.width);
    std::vector<std::uint8_t> contrast(area);
    std::uint8_t* inner = &contrast[width];
    for (std::size_t plane = 0; plane < 3; ++plane) {
        const std::uint8_t* above = &picture.bytes[plane * area];
        for (const auto& [one, other] :
             {std::pair{above, above + 2 * width}, {above + width - 1, above + width + 1}}) {
            fillRow(inner, area - 2 * width, [=, one = one, other = other](std::size_t i) {
                return cappedSum(inner[i], gapBetween(one[i], other[i]));
            });
        }
    }
    return contrast;
}

} // namespace

BackgroundWindow::BackgroundWindow(double frames, Receiver receive)
    : receive_(std::move(receive)), spacing_(frames > 0 ? std::clamp(frames / (2 * depth), 3.0, 16.0) : 16) {}

void BackgroundWindow::add(double time, const Picture& frame) {
    SteadyFrame steadied{time, camera_.follow(frame)};
    if (!spare_.empty()) {
        steadied.picture = std::move(spare_.back());
        spare_.pop_back();
    }
    steady(frame, steadied.camera, steadied.picture);
    if (untilSample_ == 0) {
        // Uneven steps, so that no swing is always sampled in the same place.
        const double uneven = std::fmod(static_cast<double>(++sampleCount_) * std::numbers::phi, 1.0);
        untilSample_ = static_cast<std::size_t>(std::lround(spacing_ * (0.5 + uneven)));
        samples_.push_back(steadied.picture);
        if (samples_.size() == depth) {
            addBackground();
            samples_.pop_front();
        }
        waiting_.emplace_back();
        if (waiting_.size() > depth) {
            release();
        }
    }
    --untilSample_;
    waiting_.back().push_back(std::move(steadied));
}

void BackgroundWindow::finish() {
    if (backgrounds_.empty() && !samples_.empty()) {
        addBackground();
    }
    while (!waiting_.empty()) {
        release();
    }
}

void BackgroundWindow::addBackground() {
    Picture median = medianPicture(samples_);
    std::vector<std::uint8_t> contrast = contrastOf(median);
    backgrounds_.push_back({std::move(median), std::move(contrast)});
}

void BackgroundWindow::release() {
    for (; firstBackground_ + depth <= released_ && backgrounds_.size() > 1; ++firstBackground_) {
        backgrounds_.pop_front();
    }
    for (SteadyFrame& frame : waiting_.front()) {
        checkpoint();
        receive_(frame, backgrounds_.front(), backgrounds_.back());
        spare_.push_back(std::move(frame.picture));
    }
    waiting_.pop_front();
    ++released_;
}

} // namespace bouncelab::film
