#include "core/decoders/sound_decoder.h"

#include "core/decoders/media_stream.h"

extern "C" {
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <cmath>

namespace bouncelab::decoding {
namespace {

constexpr int highestRate = 48'000;

/// Turns frames of any kind into floats, in one channel and at one rate.
class Mixer {
public:
    explicit Mixer(int rate) : rate_(rate) {}

    void append(const AVFrame& frame, std::vector<float>& samples) {
        if (!resampler_ || frame.sample_rate != inputRate_ || frame.format != format_ ||
            frame.ch_layout.nb_channels != channels_) {
            prepare(frame);
        }
        const std::size_t before = samples.size();
        const int room = swr_get_out_samples(resampler_.get(), frame.nb_samples);
        check(room);
        samples.resize(before + static_cast<std::size_t>(room));
        auto* out = reinterpret_cast<std::uint8_t*>(samples.data() + before);
        const int made = swr_convert(resampler_.get(), &out, room,
                                     const_cast<const std::uint8_t**>(frame.extended_data), frame.nb_samples);
        check(made);
        samples.resize(before + static_cast<std::size_t>(made));
    }

private:
    void prepare(const AVFrame& frame) {
        inputRate_ = frame.sample_rate;
        format_ = frame.format;
        channels_ = frame.ch_layout.nb_channels;
        AVChannelLayout from{};
        AVChannelLayout mono{};
        av_channel_layout_default(&from, channels_);
        av_channel_layout_default(&mono, 1);
        SwrContext* resampler = nullptr;
        check(swr_alloc_set_opts2(&resampler, &mono, AV_SAMPLE_FMT_FLT, rate_, &from,
                                  static_cast<AVSampleFormat>(format_), inputRate_, 0, nullptr));
        resampler_.reset(resampler);
        const std::vector<double> evenly(static_cast<std::size_t>(channels_), 1.0 / channels_);
        check(swr_set_matrix(resampler, evenly.data(), channels_));
        check(swr_init(resampler));
    }

    int rate_;
    int inputRate_ = 0;
    int format_ = 0;
    int channels_ = 0;
    Owned<SwrContext, swr_free> resampler_;
};

} // namespace

Sound readSound(const std::string& path, double from, double to, const Attendant& attend) {
    MediaStream media(path);
    if (!media.has(AVMEDIA_TYPE_AUDIO)) {
        throw DecodingError(DecodingError::Cause::NoSound);
    }
    const double span = std::min(to, media.duration()) - from;
    if (span > longestSound) {
        throw DecodingError(DecodingError::Cause::TooLong);
    }
    media.decode(AVMEDIA_TYPE_AUDIO);
    const int rate = std::min(media.streamOf(AVMEDIA_TYPE_AUDIO).codecpar->sample_rate, highestRate);
    check(rate > 0 ? 0 : AVERROR_INVALIDDATA);
    Sound sound{.rate = static_cast<double>(rate)};
    sound.samples.reserve(static_cast<std::size_t>((std::max(span, 0.0) + 1) * rate));
    Mixer mixer(rate);
    // In seconds. Vorbis's stamps are off wherever its blocks change in length, and it loses only whole
    // pages.
    const double stampJitter =
        media.streamOf(AVMEDIA_TYPE_AUDIO).codecpar->codec_id == AV_CODEC_ID_VORBIS ? 0.1 : 0.01;
    for (const AVFrame* frame = nullptr;
         (sound.samples.empty() || sound.end() < to) && (frame = media.next()) != nullptr;) {
        const double time = media.time().value_or(sound.end());
        if (sound.end() < from || sound.samples.empty()) {
            sound.samples.clear();
            sound.start = time;
        } else if (const double lost = time - sound.end(); lost > stampJitter && lost < longestSound) {
            // Silence stands in for what is damaged, or all later impacts would come too early.
            sound.samples.resize(sound.samples.size() + static_cast<std::size_t>(lost * rate));
            sound.isDamaged = sound.isDamaged || lost > 0.1;
        }
        mixer.append(*frame, sound.samples);
        if (sound.end() - sound.start > longestSound + 1) {
            throw DecodingError(DecodingError::Cause::TooLong);
        }
        attend(span > 0 ? std::clamp((time - from) / span, 0.0, 1.0) : 0);
    }
    check(sound.samples.empty() ? AVERROR_INVALIDDATA : 0);
    sound.isDamaged = sound.isDamaged || media.isDamaged();
    std::ranges::replace_if(sound.samples, [](float sample) { return !std::isfinite(sample); }, 0.0F);
    return sound;
}

} // namespace bouncelab::decoding
