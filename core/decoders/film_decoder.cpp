#include "core/decoders/film_decoder.h"

#include "core/decoders/media_stream.h"
#include "core/media/shrinking.h"

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace bouncelab::decoding {
namespace {

/// How the stored picture is turned or mirrored to be seen.
struct Orientation {
    explicit Orientation(const AVStream& stream) {
        for (const AVPacketSideData& side : sideDataOf(stream)) {
            if (std::array<std::int32_t, 9> m{};
                side.type == AV_PKT_DATA_DISPLAYMATRIX && side.size >= sizeof m) {
                // A stored (x, y) is seen at (m0·x + m3·y, m1·x + m4·y).
                std::memcpy(m.data(), side.data, sizeof m);
                swaps = std::llabs(m[1]) > std::llabs(m[0]);
                flipsAcross = (swaps ? m[3] : m[0]) < 0;
                flipsDown = (swaps ? m[1] : m[4]) < 0;
            }
        }
    }

    [[nodiscard]] FrameSize turned(FrameSize size) const {
        return swaps ? FrameSize{size.height, size.width} : size;
    }

    /// `stride` is in pixels, and `size` is as seen.
    template <class Pixel>
    void copy(const std::uint8_t* stored, std::ptrdiff_t stride, FrameSize size, std::uint8_t* seen) const {
        const std::ptrdiff_t across = (swaps ? stride : 1) * (flipsAcross ? -1 : 1);
        const std::ptrdiff_t down = (swaps ? 1 : stride) * (flipsDown ? -1 : 1);
        const auto* corner = reinterpret_cast<const Pixel*>(stored) -
                             (flipsAcross ? across * (size.width - 1) : 0) -
                             (flipsDown ? down * (size.height - 1) : 0);
        auto* out = reinterpret_cast<Pixel*>(seen);
        for (std::ptrdiff_t row = 0; row < size.height; ++row, out += size.width) {
            const Pixel* from = corner + row * down;
            if (across == 1) {
                std::copy_n(from, size.width, out);
                continue;
            }
            for (std::ptrdiff_t column = 0; column < size.width; ++column) {
                out[column] = from[column * across];
            }
        }
    }

    bool swaps = false;
    bool flipsAcross = false;
    bool flipsDown = false;

private:
    static std::span<const AVPacketSideData> sideDataOf(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
        return {stream.codecpar->coded_side_data,
                static_cast<std::size_t>(stream.codecpar->nb_coded_side_data)};
#else
        return {stream.side_data, static_cast<std::size_t>(stream.nb_side_data)};
#endif
    }
};

class DecodedFilm final : public Film {
public:
    explicit DecodedFilm(MediaStream media)
        : media_(std::move(media)), orientation_(media_.streamOf(AVMEDIA_TYPE_VIDEO)) {
        if (media_.duration() > longestFilm) {
            throw DecodingError(DecodingError::Cause::TooLong);
        }
        media_.decode(AVMEDIA_TYPE_VIDEO);
        const AVStream& stream = media_.streamOf(AVMEDIA_TYPE_VIDEO);
        const AVCodecParameters& coded = *stream.codecpar;
        const AVRational aspect =
            stream.sample_aspect_ratio.num > 0 ? stream.sample_aspect_ratio : coded.sample_aspect_ratio;
        const double stretch = aspect.num > 0 && aspect.den > 0 ? std::clamp(av_q2d(aspect), 0.25, 4.0) : 1;
        info_ = {orientation_.turned({static_cast<int>(std::lround(coded.width * stretch)), coded.height}),
                 media_.duration(), stream.avg_frame_rate.den > 0 ? av_q2d(stream.avg_frame_rate) : 0,
                 media_.has(AVMEDIA_TYPE_AUDIO)};
        frame_ = media_.next();
        check(frame_ == nullptr || info_.size.area() == 0 ? AVERROR_INVALIDDATA : 0);
        isAhead_ = true;
    }

    [[nodiscard]] const FilmInfo& info() const override { return info_; }
    [[nodiscard]] bool isDamaged() const override { return media_.isDamaged(); }

    std::optional<double> advance() override {
        if (!std::exchange(isAhead_, false)) {
            frame_ = media_.next();
        }
        if (frame_ == nullptr) {
            return std::nullopt;
        }
        time_ = media_.time().value_or(time_ + (info_.frameRate > 0 ? 1 / info_.frameRate : 0));
        return time_ <= longestFilm ? std::optional(time_) : std::nullopt;
    }

    void seek(double time) override {
        if (isAhead_ && frame_ != nullptr && time == 0 && media_.time() == 0) {
            return; // it is there already
        }
        // An index goes by the order of decoding, or is missing, so the frame may still come too late.
        for (double early = 0;; early = 4 * early + 0.25) {
            media_.seek(time - early);
            frame_ = media_.next();
            if (early > time || (frame_ != nullptr && media_.time().value_or(0) <= time + 1e-6)) {
                break;
            }
        }
        isAhead_ = true;
    }

    void draw(Picture& picture) override {
        const bool isRgb = picture.colours == Picture::Colours::Rgb;
        picture.bytes.resize(picture.size.area() * (isRgb ? 4 : 3));
        if (frame_ == nullptr ||
            !scale(orientation_.turned(picture.size), isRgb ? AV_PIX_FMT_RGB32 : AV_PIX_FMT_YUV444P)) {
            std::ranges::fill(picture.bytes, 0);
        } else if (isRgb) {
            orientation_.copy<std::uint32_t>(scaled_->data[0], scaled_->linesize[0] / 4, picture.size,
                                             picture.bytes.data());
        } else {
            for (std::size_t plane = 0; plane < 3; ++plane) {
                orientation_.copy<std::uint8_t>(scaled_->data[plane], scaled_->linesize[plane], picture.size,
                                                &picture.bytes[plane * picture.size.area()]);
            }
        }
    }

private:
    bool scale(FrameSize size, AVPixelFormat format) {
        if (FrameSize{scaled_->width, scaled_->height} != size || scaled_->format != format) {
            av_frame_unref(scaled_.get());
            scaled_->width = size.width;
            scaled_->height = size.height;
            scaled_->format = format;
            if (av_frame_get_buffer(scaled_.get(), 0) < 0) {
                throw std::bad_alloc();
            }
        }
        if (format == AV_PIX_FMT_YUV444P && shrink(size)) {
            return true;
        }
        scaler_.reset(sws_getCachedContext(scaler_.release(), frame_->width, frame_->height,
                                           static_cast<AVPixelFormat>(frame_->format), size.width,
                                           size.height, format, SWS_AREA, nullptr, nullptr, nullptr));
        if (scaler_ && format == AV_PIX_FMT_RGB32) {
            const int* matrix = sws_getCoefficients(frame_->colorspace);
            sws_setColorspaceDetails(scaler_.get(), matrix, frame_->color_range == AVCOL_RANGE_JPEG ? 1 : 0,
                                     matrix, 1, 0, 1 << 16, 1 << 16);
        }
        return scaler_ && sws_scale(scaler_.get(), frame_->data, frame_->linesize, 0, frame_->height,
                                    scaled_->data, scaled_->linesize) > 0;
    }

    /// Averages whole squares, several times as fast as FFmpeg's scaler. False if the sizes do not allow it.
    bool shrink(FrameSize size) {
        const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame_->format));
        const int factor = frame_->width / size.width;
        if (layout == nullptr || layout->flags != AV_PIX_FMT_FLAG_PLANAR || layout->nb_components != 3 ||
            layout->comp[2].plane != 2 || layout->comp[0].depth > 10 ||
            layout->log2_chroma_w != layout->log2_chroma_h || (factor != 2 && factor != 4 && factor != 8) ||
            (factor >> layout->log2_chroma_w) == 0 ||
            FrameSize{size.width * factor, size.height * factor} !=
                FrameSize{frame_->width, frame_->height}) {
            return false;
        }
        const int depth = layout->comp[0].depth;
        for (int plane = 0; plane < 3; ++plane) {
            const unsigned side = plane == 0 ? factor : factor >> layout->log2_chroma_w;
            const auto from = [&](const auto* samples) {
                shrinkPlane(samples, frame_->linesize[plane] / static_cast<int>(sizeof *samples), depth, side,
                            size, scaled_->data[plane], scaled_->linesize[plane]);
            };
            if (depth == 8) {
                from(frame_->data[plane]);
            } else {
                from(reinterpret_cast<const std::uint16_t*>(frame_->data[plane]));
            }
        }
        return true;
    }

    MediaStream media_;
    Orientation orientation_;
    FilmInfo info_;
    const AVFrame* frame_ = nullptr;
    bool isAhead_ = false; ///< `frame_` is decoded, but not yet given out.
    double time_ = 0;
    std::unique_ptr<SwsContext, void (*)(SwsContext*)> scaler_{nullptr, sws_freeContext};
    Owned<AVFrame, av_frame_free> scaled_{av_frame_alloc()};
};

} // namespace

std::unique_ptr<Film> openFilm(const std::string& path) {
    MediaStream media(path);
    if (media.has(AVMEDIA_TYPE_VIDEO)) {
        return std::make_unique<DecodedFilm>(std::move(media));
    }
    return media.has(AVMEDIA_TYPE_AUDIO) ? nullptr : throw DecodingError(DecodingError::Cause::NoFilm);
}

} // namespace bouncelab::decoding
