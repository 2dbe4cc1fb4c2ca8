#include "core/film/blobs.h"

#include "core/media/pixel_rows.h"

#include <numbers>

namespace bouncelab::film {
namespace {

constexpr std::uint8_t swallowed = 2; // the mark of a pixel that a patch has grown over

/// 0 below `low`, 1 above `high`. Soft edges give places to a fraction of a pixel.
float ramp(float value, float low, float high) {
    return std::clamp((value - low) / (high - low), 0.0F, 1.0F);
}

void keepClearest(std::vector<Blob>& blobs, std::size_t most) {
    std::ranges::stable_sort(blobs, std::greater{}, [](const Blob& blob) {
        return blob.contrast * std::min(blob.width, 8.0) * blob.fill * std::sqrt(blob.width / blob.length);
    });
    blobs.resize(std::min(blobs.size(), most));
}

} // namespace

class BlobFinder::Moments {
public:
    void add(const Pixel& pixel, double weight) {
        if (weight > 0) {
            const Point place{1.0 * pixel.x, 1.0 * pixel.y};
            area_ += weight;
            places_ = places_ + place * weight;
            squares_ = squares_ + Point{place.x * place.x, place.y * place.y} * weight;
            products_ += place.x * place.y * weight;
            colour_ += pixel.colour * static_cast<float>(weight);
            contrast_ += weight * pixel.change * (pixel.isShade ? 2 : 1);
            shade_ += pixel.isShade ? weight : 0;
            box_ = joined(box_, place);
        }
    }

    [[nodiscard]] double area() const { return area_; }

    void addTo(std::vector<Blob>& blobs, const SteadyFrame& frame) const {
        if (area() < 2) {
            return;
        }
        const Point place = places_ / area_;
        const Point shake = frame.camera.shakeAt(place);
        const Box both = joined(box_, shifted(box_, shake));
        if (both.x.low < 1.5 || both.y.low < 1.5 || both.x.high > frame.picture.size.width - 2.5 ||
            both.y.high > frame.picture.size.height - 2.5) {
            return;
        }
        const double xx = squares_.x / area_ - place.x * place.x + 1.0 / 12;
        const double yy = squares_.y / area_ - place.y * place.y + 1.0 / 12;
        const double apart = std::hypot((xx - yy) / 2, products_ / area_ - place.x * place.y);
        const double width = 4 * std::sqrt((xx + yy) / 2 - apart);
        const double length = 4 * std::sqrt((xx + yy) / 2 + apart);
        blobs.push_back({frame.time, 0, place, shake, width, length,
                         area() / (std::numbers::pi / 4 * width * length), contrast_ / area(),
                         shade_ / area(), colour_ / area()});
    }

private:
    double area_ = 0;
    Point places_;
    Point squares_;
    double products_ = 0;
    Colour colour_{0, 0, 0};
    double contrast_ = 0;
    double shade_ = 0;
    Box box_ = emptyBox;
};

void BlobFinder::markChanges(const SteadyFrame& frame, const Background& before, const Background& after) {
    const std::size_t area = size_.area();
    changes_.resize(area);
    marks_.resize(area);
    slots_.resize(area, -1);
    const auto changeFrom = [&](const Background& background, std::uint8_t* out) {
        const std::uint8_t* now = frame.picture.bytes.data();
        const std::uint8_t* then = background.picture.bytes.data();
        const std::uint8_t* contrast = background.contrast.data();
        fillRow(out, area, [=](std::size_t i) {
            const std::uint8_t hue = cappedSum(gapBetween(now[area + i], then[area + i]),
                                               gapBetween(now[2 * area + i], then[2 * area + i]));
            const std::uint8_t change = cappedSum(gapBetween(now[i], then[i]), cappedSum(hue, hue >> 1));
            return change - lesserByte(change, contrast[i] >> 2);
        });
    };
    std::uint8_t* changes = changes_.data();
    std::uint8_t* marks = marks_.data();
    changeFrom(before, changes);
    changeFrom(after, marks);
    std::vector<double> samples;
    for (std::size_t i = 0; i < area; i += 251) {
        samples.push_back(std::min(changes[i], marks[i]));
    }
    faintest_ = static_cast<float>(std::min((isKeen_ ? 5 : 7) + 2 * quantileOf(samples, 0.75), 100.0));
    const auto faintest = static_cast<std::uint8_t>(faintest_);
    fillRow(marks, area, [=](std::size_t i) { return lesserByte(changes[i], marks[i]) > faintest ? 1 : 0; });
    // With the rim left out, every marked pixel has all its neighbours.
    std::fill_n(marks, size_.width, 0);
    std::fill_n(marks + area - size_.width, size_.width, 0);
    for (std::size_t start = size_.width; start < area; start += size_.width) {
        marks[start - 1] = marks[start] = 0;
    }
}

std::vector<int> BlobFinder::takePatch(int start) {
    const int width = size_.width;
    std::vector<int> patch{start};
    marks_[start] = 0;
    for (std::size_t next = 0; next < patch.size(); ++next) {
        for (const int step : {-1, 1, -width, width}) {
            if (const int index = patch[next] + step; marks_[index] != 0) {
                marks_[index] = 0;
                patch.push_back(index);
            }
        }
    }
    return patch;
}

void BlobFinder::gather(std::vector<int> patch, const Picture& picture, const Background& before,
                        const Background& after) {
    // Where the backgrounds differ, one holds the ball at rest, and that one has more edges.
    long edges = 0;
    for (const int index : patch) {
        edges += before.contrast[index] - after.contrast[index];
    }
    const Background& background = edges > 0 ? after : before;
    for (const Pixel& pixel : pixels_) {
        slots_[pixel.y * size_.width + pixel.x] = -1;
    }
    pixels_.clear();
    const auto add = [&](int index) {
        Pixel pixel{index % size_.width, index / size_.width, stressed(colourAt(picture, index)),
                    stressed(colourAt(background.picture, index))};
        const float dimming = pixel.colour[0] / std::max(pixel.behind[0], 1.0F);
        const float change = (pixel.colour - pixel.behind).norm();
        pixel.isShade =
            dimming > 0.35F && dimming < 1 && (pixel.colour - pixel.behind * dimming).norm() < 3 + change / 4;
        pixel.change = pixel.isShade ? change / 2 : change;
        slots_[index] = static_cast<int>(pixels_.size());
        pixels_.push_back(pixel);
        return change;
    };
    std::ranges::for_each(patch, add);
    // The patch lacks its faint rim, and what looks like the other background or lies on an edge.
    const std::size_t most = 2 * patch.size() + 4000;
    for (std::size_t next = 0; next < patch.size() && patch.size() < most; ++next) {
        for (const int step : {-1, 1, -size_.width, size_.width}) {
            const int index = patch[next] + step;
            if (slots_[index] >= 0) {
                continue;
            }
            const float change = add(index);
            const Pixel& pixel = pixels_.back();
            if (change > faintest_ + static_cast<float>(background.contrast[index]) / 8 && pixel.x > 0 &&
                pixel.y > 0 && pixel.x < size_.width - 1 && pixel.y < size_.height - 1) {
                marks_[index] = swallowed;
                patch.push_back(index);
            }
        }
    }
}

template <class Visit>
void BlobFinder::forNeighbours(const Pixel& pixel, Visit visit) const {
    if (pixel.x > 0 && pixel.y > 0 && pixel.x < size_.width - 1 && pixel.y < size_.height - 1) {
        for (const int step : {-1, 1, -size_.width, size_.width}) {
            if (const int slot = slots_[pixel.y * size_.width + pixel.x + step]; slot >= 0) {
                visit(slot);
            }
        }
    }
}

BlobFinder::Moments BlobFinder::whole() const {
    std::vector<double> changes;
    for (std::size_t i = 0; i < pixels_.size(); i += 1 + pixels_.size() / 200) {
        changes.push_back(pixels_[i].change);
    }
    const auto strong = static_cast<float>(std::max(quantileOf(std::move(changes), 0.9), 1.0));
    Moments moments;
    for (const Pixel& pixel : pixels_) {
        moments.add(pixel, ramp(pixel.change, 0.15F * strong, 0.45F * strong));
    }
    return moments;
}

BlobFinder::Moments BlobFinder::takePart() {
    // The seed lies within a strong stretch, and is no lone glint.
    int seed = -1;
    float strongest = faintest_ / 3;
    for (std::size_t slot = 0; slot < pixels_.size(); slot += 1 + pixels_.size() / 1000) {
        if (const Pixel& pixel = pixels_[slot]; !pixel.isTaken && pixel.change > strongest) {
            float around = pixel.change;
            forNeighbours(pixel,
                          [&](int other) { around += pixels_[other].isTaken ? 0 : pixels_[other].change; });
            if (const float strength = std::min(pixel.change, around / 5); strength > strongest) {
                strongest = strength;
                seed = static_cast<int>(slot);
            }
        }
    }
    Moments moments;
    if (seed < 0) {
        return moments;
    }
    // A pixel mixes the part's colour with its own background, which may differ from the seed's.
    const auto cover = [](const Pixel& pixel, const Colour& colour) {
        const Colour full = colour - pixel.behind;
        const Colour change = pixel.colour - pixel.behind;
        const float square = std::max(full.squaredNorm(), 25.0F);
        const float share = change.dot(full) / square;
        return std::min(share, 1.0F) - std::sqrt((change - share * full).squaredNorm() / square) / 2;
    };
    Colour colour = pixels_[seed].colour;
    std::vector<int> part;
    for (const bool isFinal : {false, true}) {
        for (const int slot : part) {
            pixels_[slot].isTaken = false;
        }
        part = {seed};
        pixels_[seed].isTaken = true;
        Colour sum = Colour::Zero();
        float count = 0;
        for (std::size_t next = 0; next < part.size() && (isFinal || next < 400); ++next) {
            const Pixel& pixel = pixels_[part[next]];
            const float share = cover(pixel, colour);
            if (isFinal) {
                moments.add(pixel, ramp(share, 0.25F, 0.7F));
            }
            if (next == 0 || share > (isFinal ? 0.45F : 0.6F)) {
                sum += pixel.colour;
                ++count;
                forNeighbours(pixel, [&](int slot) {
                    if (!std::exchange(pixels_[slot].isTaken, true)) {
                        part.push_back(slot);
                    }
                });
            }
        }
        colour = sum / count;
    }
    return moments;
}

Blobs BlobFinder::find(const SteadyFrame& frame, const Background& before, const Background& after) {
    constexpr std::size_t mostPatches = 40;
    constexpr int mostParts = 4;
    size_ = frame.picture.size;
    markChanges(frame, before, after);
    std::vector<std::vector<int>> patches;
    const std::uint8_t* marks = marks_.data();
    for (const void* mark = marks;
         (mark = std::memchr(mark, 1, marks + marks_.size() - static_cast<const std::uint8_t*>(mark))) !=
         nullptr;) {
        std::vector<int> patch = takePatch(static_cast<int>(static_cast<const std::uint8_t*>(mark) - marks));
        if (patch.size() >= 3 && patch.size() < size_.area() / 5) {
            patches.push_back(std::move(patch));
        }
    }
    std::ranges::stable_sort(patches, std::greater{}, &std::vector<int>::size);
    patches.resize(std::min(patches.size(), mostPatches));

    Blobs blobs;
    for (std::vector<int>& patch : patches) {
        if (marks_[patch[patch.size() / 2]] == swallowed) {
            continue;
        }
        gather(std::move(patch), frame.picture, before, after);
        const Moments all = whole();
        all.addTo(blobs[Wholes], frame);
        double left = all.area();
        for (int count = 0; count < mostParts && left > 2 + std::min(all.area() / 8, 30.0); ++count) {
            const Moments part = takePart();
            part.addTo(blobs[Parts], frame);
            left -= part.area();
        }
    }
    for (std::vector<Blob>& reading : blobs) {
        keepClearest(reading, isKeen_ ? 24 : 12);
    }
    return blobs;
}

} // namespace bouncelab::film
