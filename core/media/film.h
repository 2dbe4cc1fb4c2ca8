#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace bouncelab {

struct FrameSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    bool operator==(const FrameSize&) const = default;
};

/// Upright, from the top left, row by row with no padding.
struct Picture {
    enum class Colours {
        Yuv, ///< Three whole planes, one after the other.
        Rgb, ///< Four bytes a pixel, as QImage::Format_RGB32.
    };

    FrameSize size;
    Colours colours = Colours::Yuv;
    std::vector<std::uint8_t> bytes;
};

struct FilmInfo {
    FrameSize size;       ///< As it is meant to be seen: upright, and in square pixels.
    double duration = 0;  ///< As the file claims; 0 if it does not say.
    double frameRate = 0; ///< Likewise, and on average.
    bool hasSound = false;
};

/// A film, frame by frame. Times are the frames' own stamps, in seconds from the start of the file.
/// One thread at a time may use it.
class Film {
public:
    virtual ~Film() = default;

    [[nodiscard]] virtual const FilmInfo& info() const = 0;
    /// Decodes the next frame, and gives its time; nothing at the end.
    virtual std::optional<double> advance() = 0;
    /// The next frame will be at or before `time`, or else the first.
    virtual void seek(double time) = 0;
    /// Fills `picture` with the present frame, at the size and in the colours that it asks for.
    virtual void draw(Picture& picture) = 0;
    /// Whether some of what was read so far could not be decoded, or the file broke off.
    [[nodiscard]] virtual bool isDamaged() const = 0;
};

} // namespace bouncelab
