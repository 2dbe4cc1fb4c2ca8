#include "core/decoders/media_stream.h"

#include <array>
#include <cmath>
#include <span>

namespace bouncelab::decoding {
namespace {

// Playlists and the like are left out, since they name other files and hosts.
constexpr auto selfContainedFormats =
    "mov,matroska,avi,mpegts,mpeg,asf,flv,wav,w64,aiff,caf,mp3,aac,ogg,flac,amr";

} // namespace

void check(int status) {
    if (status < 0) {
        std::array<char, AV_ERROR_MAX_STRING_SIZE> words{};
        av_strerror(status, words.data(), words.size());
        throw DecodingError(DecodingError::Cause::Damaged, words.data());
    }
}

MediaStream::MediaStream(const std::string& path) {
    av_log_set_level(AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", selfContainedFormats, 0);
    AVFormatContext* file = nullptr;
    // With the prefix, a colon in the name is not taken for a protocol.
    const int status = avformat_open_input(&file, ("file:" + path).c_str(), nullptr, &options);
    av_dict_free(&options);
    check(status == AVERROR(EINVAL) ? AVERROR_INVALIDDATA : status);
    file_.reset(file);
    for (const AVStream* stream : std::span(file->streams, file->nb_streams)) {
        if (const AVCodecParameters& coded = *stream->codecpar;
            FrameSize{coded.width, coded.height}.area() > mostFilmPixels) {
            throw DecodingError(DecodingError::Cause::PictureTooLarge,
                                std::to_string(coded.width) + " × " + std::to_string(coded.height));
        }
    }
    check(avformat_find_stream_info(file, nullptr));
}

int MediaStream::best(AVMediaType type) const {
    const int index = av_find_best_stream(file_.get(), type, -1, -1, nullptr, 0);
    return index >= 0 && (file_->streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0 ? index : -1;
}

double MediaStream::duration() const {
    return file_->duration > 0 ? static_cast<double>(file_->duration) / AV_TIME_BASE : 0;
}

double MediaStream::start() const {
    return file_->start_time == AV_NOPTS_VALUE ? 0 : static_cast<double>(file_->start_time) / AV_TIME_BASE;
}

void MediaStream::decode(AVMediaType type) {
    stream_ = &streamOf(type);
    for (AVStream* stream : std::span(file_->streams, file_->nb_streams)) {
        stream->discard = stream == stream_ ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    const AVCodec* decoder = avcodec_find_decoder(stream_->codecpar->codec_id);
    if (decoder == nullptr) {
        throw DecodingError(DecodingError::Cause::UnknownCodec,
                            avcodec_get_name(stream_->codecpar->codec_id));
    }
    codec_.reset(avcodec_alloc_context3(decoder));
    check(avcodec_parameters_to_context(codec_.get(), stream_->codecpar));
    codec_->pkt_timebase = stream_->time_base;
    codec_->max_pixels = mostFilmPixels;
    codec_->thread_count = 0; // all cores
    check(avcodec_open2(codec_.get(), decoder, nullptr));
}

void MediaStream::feed() {
    int status = 0;
    while ((status = av_read_frame(file_.get(), packet_.get())) >= 0 &&
           packet_->stream_index != stream_->index) {
        av_packet_unref(packet_.get());
    }
    isDraining_ = status < 0;
    const bool isWhole = isDraining_ ? status == AVERROR_EOF : (packet_->flags & AV_PKT_FLAG_CORRUPT) == 0;
    const int sent = avcodec_send_packet(codec_.get(), isDraining_ ? nullptr : packet_.get());
    isDamaged_ = isDamaged_ || !isWhole || sent < 0;
    av_packet_unref(packet_.get());
}

const AVFrame* MediaStream::next() {
    constexpr int mostFailures = 1000;
    for (int failures = 0; failures < mostFailures;) {
        const int status = avcodec_receive_frame(codec_.get(), frame_.get());
        if (status >= 0) {
            isDamaged_ = isDamaged_ || frame_->decode_error_flags != 0;
            return frame_.get();
        }
        if (status == AVERROR_EOF || (status == AVERROR(EAGAIN) && isDraining_)) {
            break;
        }
        if (status == AVERROR(EAGAIN)) {
            feed();
        } else {
            isDamaged_ = true;
            ++failures;
        }
    }
    return nullptr;
}

std::optional<double> MediaStream::time() const {
    if (frame_->best_effort_timestamp == AV_NOPTS_VALUE) {
        return std::nullopt;
    }
    return static_cast<double>(frame_->best_effort_timestamp) * stream_->time_base.num /
               stream_->time_base.den -
           start();
}

void MediaStream::seek(double time) {
    const std::int64_t stamp = std::llround((time + start()) / av_q2d(stream_->time_base));
    if (av_seek_frame(file_.get(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) < 0) {
        av_seek_frame(file_.get(), stream_->index, stamp, 0); // it lies before the first
    }
    avcodec_flush_buffers(codec_.get());
    isDraining_ = false;
}

} // namespace bouncelab::decoding
