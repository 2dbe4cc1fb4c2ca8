#include "tests/support/made_sounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>
#include <span>

namespace bouncelab::testing {
namespace {

using Wave = std::vector<double>;
constexpr double fullTurn = 2 * std::numbers::pi;

double amplitudeOf(double decibels) {
    return std::pow(10.0, decibels / 20);
}

double shareOf(std::size_t index, const Wave& wave) {
    return static_cast<double>(index) / static_cast<double>(wave.size());
}

Wave normalised(Wave wave) {
    const double peak = std::abs(std::ranges::max(wave, {}, [](double x) { return std::abs(x); }));
    std::ranges::transform(wave, wave.begin(), [peak](double x) { return x / peak; });
    return wave;
}

/// Levels are in dB above the peak of a ball's first impact.
class Studio {
public:
    explicit Studio(unsigned seed) : random_(seed * 2654435761U + 1) {
        made_.sound.rate = std::array{16000, 22050, 44100, 48000}[random_() % 4];
        for (auto count = random_() % 5; count > 0; --count) {
            // Compilers differ in the order of arguments, so no call draws two of its own.
            const double gain = amplitudeOf(between(-18, -3));
            echoes_.emplace_back(spread(0.003, 0.12), gain);
        }
        reverberationTime_ = spread(0.15, 1.2);
        reverberation_ = between(-38, -20);
    }

    double between(double low, double high) {
        return std::lerp(low, high, static_cast<double>(random_()) / 0x1p32);
    }
    double spread(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    double noise() { return between(-1, 1) + between(-1, 1) + between(-1, 1); }
    bool chance(double share) { return between(0, 1) < share; }
    [[nodiscard]] double length() const { return static_cast<double>(size()) / made_.sound.rate; }

    void drops(int count, double lead, double tail) {
        MadeDrop ball{.restitution = between(0.55, 0.95), .power = chance(0.5) ? between(0.05, 0.25) : 0};
        const double unevenness = chance(0.4) ? 0 : spread(0.01, 0.06) * (1 - ball.restitution);
        const double pitch = spread(250, 4000);
        const std::array sounds{inRoom(click(pitch)), inRoom(click(pitch * between(0.7, 1.4)))};
        const double steepness = between(0.9, 1.4); // the amplitude goes with this power of the speed
        const double wobble = between(0.3, 2.5);
        double time = lead;
        for (int drop = 0; drop < count; ++drop) {
            ball.height = spread(0.15, 1.6);
            ball.impacts.clear();
            const double first = std::sqrt(2 * ball.gravity * ball.height);
            for (double speed = first; speed > 0.03;) {
                ball.impacts.push_back(time);
                const double gain = std::pow(speed / first, steepness) * amplitudeOf(wobble * noise());
                lengthen(time + reverberationTime_ + 0.25);
                mix(sounds[0], time, gain);
                mix(sounds[1], time, gain * between(0, 0.5)); // no two impacts sound quite alike
                speed *= ball.restitutionAt(speed) + unevenness * noise();
                time += 2 * speed / ball.gravity;
            }
            made_.drops.push_back(ball);
            time += drop + 1 < count ? between(2, 4) : tail;
        }
        lengthen(time);
        note(fmt::format("e {:.2f}, power {:.2f}, uneven {:.3f}, {:.0f} Hz", ball.restitution, ball.power,
                         unevenness, pitch));
    }

    void lengthen(double seconds) { samples_.resize(std::max(samplesIn(seconds), size())); }

    void hiss(double level) {
        const double dullness = between(0, 0.9);
        const double gain = amplitudeOf(level) * std::sqrt(1 - dullness * dullness);
        double value = 0;
        for (double& sample : samples_) {
            value = dullness * value + gain * between(-1.73, 1.73);
            sample += value;
        }
        note(fmt::format("noise {:.0f} dB", level));
    }

    void hum(double level) {
        Wave period(samplesIn(chance(0.5) ? 1 / 50.0 : 1 / 60.0));
        for (int harmonic = 1; harmonic <= 12; ++harmonic) {
            const double size = between(0, 1) / harmonic;
            const double phase = between(0, fullTurn);
            for (std::size_t i = 0; i < period.size(); ++i) {
                period[i] += size * std::sin(phase + fullTurn * harmonic * shareOf(i, period));
            }
        }
        period = normalised(period);
        const double gain = amplitudeOf(level);
        for (std::size_t i = 0; i < size(); ++i) {
            samples_[i] += gain * period[i % period.size()];
        }
        note(fmt::format("hum {:.0f} dB", level));
    }

    /// Syllables: a burst or a hiss, and then pulses through three formants.
    void voice(double level) {
        const double pitch = spread(85, 260);
        for (double time = between(0, 0.5); time < length(); time += chance(0.2) ? between(0.2, 1) : 0.02) {
            const double gain = amplitudeOf(level - between(0, 10));
            if (chance(0.6)) {
                const double burst = spread(0.003, 0.04);
                const double share = between(0.1, 0.6);
                mix(normalised(rustle(burst, between(-0.7, 0.7))), time, gain * share);
                time += 2 * burst;
            }
            const double duration = between(0.08, 0.3);
            Wave pulse(samplesIn(0.015));
            ring(pulse, between(300, 800), 0.004, 1);
            ring(pulse, between(900, 2200), 0.003, 0.5);
            ring(pulse, between(2400, 3400), 0.002, 0.25);
            pulse = normalised(pulse);
            const double glide = between(-0.2, 0.2);
            for (double t = 0; t < duration; t += (1 + glide * t / duration + 0.01 * noise()) / pitch) {
                mix(pulse, time + t, gain * std::min({t / 0.02, (duration - t) / 0.05, 1.0}));
            }
            time += duration;
        }
        note(fmt::format("voice {:.0f} dB", level));
    }

    /// At random times, and of `kinds` different things.
    void knocks(double rate, int kinds, double level) {
        for (int kind = 0; kind < kinds; ++kind) {
            const Wave knock = inRoom(click(spread(150, 4000)));
            for (double time = 0; (time -= std::log(1 - between(0, 1)) * kinds / rate) < length();) {
                mix(knock, time, amplitudeOf(level - between(0, 15)));
            }
        }
        note(fmt::format("{:.1f} knocks a second {:.0f} dB", rate, level));
    }

    void clock(double level) {
        const std::array ticks{inRoom(click(spread(1500, 4000))), inRoom(click(spread(1500, 4000)))};
        const double period = spread(0.15, 1);
        for (int tick = 0; tick * period < length(); ++tick) {
            mix(ticks[tick % 2], (tick + 0.3) * period, amplitudeOf(level + noise()));
        }
        note(fmt::format("clock {:.0f} dB", level));
    }

    /// Plucked notes and drums, on a beat that may quicken a little.
    void music() {
        const std::array drums{inRoom(click(150)), inRoom(click(900)), inRoom(click(4000))};
        const double haste = chance(0.3) ? between(0.995, 1) : 1;
        double beat = between(0.1, 0.2);
        for (double time = 0.2; time < length(); time += beat *= beat > 0.07 ? haste : 1) {
            if (chance(0.5)) {
                const double pitch = 220 * std::exp2(static_cast<double>(random_() % 24) / 12);
                Wave tone(samplesIn(0.6));
                for (int harmonic = 1; harmonic <= 5; ++harmonic) {
                    ring(tone, harmonic * pitch, 0.12 / harmonic, 0.4 / harmonic);
                }
                const double gain = between(0.3, 1);
                mix(tone, time + 0.004 * noise(), gain);
            }
            if (chance(0.4)) {
                const double gain = between(0.3, 1);
                const double struck = time + 0.003 * noise();
                mix(drums[random_() % drums.size()], struck, gain);
            }
        }
        note("music");
    }

    /// A phone turns loud sounds down at once, and slowly up again.
    void controlGain() {
        const double release = std::exp(-1 / (between(0.1, 1) * made_.sound.rate));
        const double knee = amplitudeOf(between(-25, -8));
        double peak = knee;
        for (double& sample : samples_) {
            peak = std::max({peak * release, std::abs(sample), knee});
            sample /= std::pow(peak, 0.75);
        }
        note("gain control");
    }

    MadeSound finish(double overload) {
        const double gain = amplitudeOf(overload);
        for (const double sample : normalised(samples_)) {
            made_.sound.samples.push_back(static_cast<float>(std::clamp(sample * gain, -1.0, 1.0)));
        }
        note(fmt::format("peak {:+.0f} dB, {} echoes, {} Hz", overload, echoes_.size(), made_.sound.rate));
        return made_;
    }

private:
    [[nodiscard]] std::size_t samplesIn(double seconds) const {
        return std::lround(seconds * made_.sound.rate);
    }
    [[nodiscard]] std::size_t size() const { return samples_.size(); }
    void note(const std::string& what) { made_.recipe += what + "; "; }

    static void addTo(Wave& sum, const Wave& wave, std::size_t start, double gain) {
        for (std::size_t i = 0; i < wave.size() && start + i < sum.size(); ++i) {
            sum[start + i] += gain * wave[i];
        }
    }
    void mix(const Wave& wave, double time, double gain) { addTo(samples_, wave, samplesIn(time), gain); }

    void ring(Wave& wave, double frequency, double decay, double size) const {
        const std::complex<double> step =
            std::exp(std::complex(-1 / decay, fullTurn * frequency) / made_.sound.rate);
        std::complex<double> value = frequency < 0.45 * made_.sound.rate ? size : 0;
        for (double& sample : wave) {
            sample += value.imag();
            value *= step;
        }
    }

    Wave rustle(double decay, double dullness) {
        Wave wave(samplesIn(6 * decay));
        double value = 0;
        for (std::size_t i = 0; i < wave.size(); ++i) {
            value = dullness * value + noise();
            wave[i] = value * std::exp(-6 * shareOf(i, wave));
        }
        return wave;
    }

    /// A few modes that ring, and a short rustle.
    Wave click(double pitch) {
        Wave wave(samplesIn(0.12));
        ring(wave, pitch, spread(0.002, 0.02), 1);
        for (int mode = 0; mode < 4; ++mode) {
            const double gain = between(0, 0.7);
            const double decay = spread(0.001, 0.01);
            ring(wave, pitch * spread(0.5, 5), decay, gain);
        }
        const double gain = spread(0.05, 1);
        const double colour = between(0, 0.9);
        addTo(wave, normalised(rustle(spread(0.0005, 0.003), colour)), 0, gain);
        return normalised(wave);
    }

    /// The tail is the click again at many random delays.
    Wave inRoom(const Wave& dry) {
        Wave wet(samplesIn(reverberationTime_ + 0.25));
        addTo(wet, dry, 0, 1);
        for (const auto& [delay, gain] : echoes_) {
            addTo(wet, dry, samplesIn(delay), gain);
        }
        const Wave head(dry.begin(), dry.begin() + std::ssize(dry) / 3);
        for (double delay = 0.005; delay < reverberationTime_; delay += between(0, 0.002)) {
            addTo(wet, head, samplesIn(delay),
                  noise() * amplitudeOf(reverberation_ - 6 - 60 * delay / reverberationTime_));
        }
        return wet;
    }

    std::mt19937 random_;
    MadeSound made_;
    Wave samples_;
    std::vector<std::pair<double, double>> echoes_; ///< Delay and gain.
    double reverberationTime_ = 0;
    double reverberation_ = 0;
};

} // namespace

double MadeDrop::restitutionAt(double speed) const {
    return 1 - (1 - restitution) * std::pow(speed, power);
}

MadeSound madeDrop(unsigned seed, Hardship hardship) {
    Studio studio(seed);
    const bool hard = hardship == Hardship::Hard;
    const int drops = hard && studio.chance(0.15) ? 2 : 1;
    const double lead = studio.spread(1.3, 8);
    studio.drops(drops, lead, studio.spread(0.3, 5));
    studio.hiss(hard ? studio.between(-65, -32) : studio.between(-75, -55));
    studio.hum(hard ? studio.between(-50, -15) : studio.between(-60, -35));
    if (hard && studio.chance(0.5)) {
        studio.voice(studio.between(-25, 0));
    }
    if (hard && studio.chance(0.5)) {
        const double rate = studio.spread(0.2, 2);
        studio.knocks(rate, 3, studio.between(-12, 6));
    }
    if (hard && studio.chance(0.15)) {
        studio.clock(studio.between(-30, -10));
    }
    if (hard && studio.chance(0.25)) {
        studio.controlGain();
    }
    return studio.finish(hard && studio.chance(0.3) ? studio.between(3, 18) : studio.between(-20, -1));
}

MadeSound madeWithoutBall(unsigned seed) {
    Studio studio(seed);
    studio.lengthen(studio.spread(3, 30));
    studio.hiss(studio.between(-65, -35));
    switch (seed % 6) {
    case 0:
        studio.voice(0);
        break;
    case 1:
        studio.music();
        break;
    case 2:
        studio.clock(0);
        break;
    case 3:
        studio.hum(-30);
        break;
    case 4:
        studio.knocks(studio.spread(5, 40), 4, 0);
        break;
    default:
        studio.knocks(studio.spread(0.5, 4), 1, 0);
    }
    return studio.finish(-3);
}

std::string levelLogOf(const Sound& sound, double step) {
    std::string text = "Time (s),Sound level (dB)\n";
    const auto count = static_cast<std::size_t>(step * sound.rate);
    for (std::size_t start = 0; start + count <= sound.samples.size(); start += count) {
        double sum = 0;
        for (const float sample : std::span(sound.samples).subspan(start, count)) {
            sum += sample * sample;
        }
        text += fmt::format("{:.5f},{:.1f}\n", sound.timeOf(static_cast<double>(start)),
                            94 + 10 * std::log10(sum / static_cast<double>(count) + 1e-12));
    }
    return text;
}

std::string wavOf(const Sound& sound) {
    std::string bytes;
    const auto put = [&](long value, int size) {
        for (int byte = 0; byte < size; ++byte) {
            bytes += static_cast<char>(value >> (8 * byte));
        }
    };
    const long length = 2 * std::ssize(sound.samples);
    bytes += "RIFF";
    put(36 + length, 4);
    bytes += "WAVEfmt ";
    const long rate = std::lround(sound.rate);
    for (const long word : {16L, 0x10001L, rate, 2 * rate, 0x100002L}) { // PCM, 1 channel; 2 bytes, 16 bits
        put(word, 4);
    }
    bytes += "data";
    put(length, 4);
    for (const float sample : sound.samples) {
        put(std::lround(32767 * sample), 2);
    }
    return bytes;
}

} // namespace bouncelab::testing
