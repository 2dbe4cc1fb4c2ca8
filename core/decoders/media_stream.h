#pragma once

#include "core/media/decoders.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace bouncelab::decoding {

template <auto Free>
struct Freeing {
    template <class Object>
    void operator()(Object* object) const {
        Free(&object);
    }
};

/// For FFmpeg's objects, which are freed through the address of their pointer.
template <class Object, auto Free>
using Owned = std::unique_ptr<Object, Freeing<Free>>;

/// Throws DecodingError if `status` is one of FFmpeg's errors.
void check(int status);

/// The frames of one stream of a local file.
class MediaStream {
public:
    explicit MediaStream(const std::string& path);

    /// A sound's cover picture is no film.
    [[nodiscard]] bool has(AVMediaType type) const { return best(type) >= 0; }
    [[nodiscard]] AVStream& streamOf(AVMediaType type) const { return *file_->streams[best(type)]; }
    /// 0 if the file does not say.
    [[nodiscard]] double duration() const;

    void decode(AVMediaType type);
    /// Null at the end. It is valid until the next call. What cannot be decoded is skipped.
    const AVFrame* next();
    /// Of the last frame; nothing if it has no stamp.
    [[nodiscard]] std::optional<double> time() const;
    /// Goes to a key frame at or before `time`, as far as the file's index tells.
    void seek(double time);
    [[nodiscard]] bool isDamaged() const { return isDamaged_; }

private:
    [[nodiscard]] int best(AVMediaType type) const;
    [[nodiscard]] double start() const;
    void feed();

    Owned<AVFormatContext, avformat_close_input> file_;
    Owned<AVCodecContext, avcodec_free_context> codec_;
    Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
    Owned<AVFrame, av_frame_free> frame_{av_frame_alloc()};
    AVStream* stream_ = nullptr;
    bool isDamaged_ = false;
    bool isDraining_ = false;
};

} // namespace bouncelab::decoding
