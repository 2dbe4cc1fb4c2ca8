#include "core/base/files.h"
#include "core/import/data_files.h"
#include "core/measure/fit.h"
#include "core/measure/found_tables.h"
#include "core/media/media_files.h"
#include "core/sound/hearing.h"
#include "tests/support/checks.h"
#include "tests/support/made_sounds.h"

#include <QProcess>
#include <QTemporaryDir>

#include <numbers>
#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Times = std::vector<double>;

/// Down to flights of 20 ms.
Times impactsOf(double first, double height, double e, double gravity = 9.81) {
    Times times{first};
    for (double speed = e * std::sqrt(2 * gravity * height); 2 * speed / gravity > 0.02; speed *= e) {
        times.push_back(times.back() + 2 * speed / gravity);
    }
    return times;
}

Sound hiss(double seconds, double rate = 22050) {
    std::mt19937 random(1);
    Sound sound{.rate = rate, .samples = std::vector<float>(static_cast<std::size_t>(seconds * rate))};
    std::ranges::generate(sound.samples, [&] { return static_cast<float>(random() % 1001) / 1e6F - 5e-4F; });
    return sound;
}

/// Each is `fading` times as loud as the one before.
void addClicks(Sound& sound, const Times& times, double size, double fading, double delay = 0) {
    for (const double time : times) {
        const auto start = static_cast<std::size_t>((time + delay) * sound.rate);
        for (std::size_t i = 0; i < 1000 && start + i < sound.samples.size(); ++i) {
            const double t = static_cast<double>(i) / sound.rate;
            sound.samples[start + i] +=
                static_cast<float>(size * std::exp(-t / 0.003) * std::sin(2 * std::numbers::pi * 1900 * t));
        }
        size *= fading;
    }
}

std::string timingFault(const Times& found, const Times& truth) {
    if (found.size() != truth.size()) {
        return fmt::format("{} impacts, and not {}", found.size(), truth.size());
    }
    std::string fault;
    for (std::size_t i = 0; i < found.size() && fault.empty(); ++i) {
        fault = miss(found[i], truth[i], 0.001);
    }
    return fault;
}

bool doubts(const HeardImpacts& heard, std::string_view words) {
    return std::ranges::any_of(heard.doubts,
                               [&](auto& doubt) { return doubt.find(words) != std::string::npos; });
}

bool says(const FitResult& fit, std::string_view words, bool warning) {
    return std::ranges::any_of(fit.remarks, [&](const Remark& remark) {
        return remark.warning == warning && remark.text.find(words) != std::string::npos;
    });
}

FitResult fitOfHeard(const Times& times, double dropHeight = 0) {
    const auto data =
        readMeasurement("", impactsText(times), Parameters(readingOptions()), {.kind = Source::Kind::Sound});
    return fitReadings(data->readings, Parameters(fitOptions()).with(keys::fit::dropHeight, dropHeight));
}

/// Of a drop from 1 m that lands at 1 s, with e = 0.8 and 400 pixels a metre.
FitResult fitOfFilm(Times heard, double slowness = 1) {
    Times impacts = impactsOf(1, 1, 0.8);
    impacts.insert(impacts.begin(), 1 - 2 * std::sqrt(2 / 9.81));
    std::mt19937 random(1);
    std::string text = "t (s),y (px)\n";
    for (int frame = 18; frame < 120; ++frame) {
        const double t = frame / 30.0;
        const auto next = std::ranges::upper_bound(impacts, t);
        text += fmt::format("{},{}\n", t * slowness,
                            500 - 200 * 9.81 * (t - next[-1]) * (*next - t) +
                                static_cast<double>(random() % 100) / 100);
    }
    std::ranges::transform(heard, heard.begin(), [&](double time) { return time * slowness; });
    const auto data =
        readMeasurement("", text, Parameters(readingOptions()).with(keys::reading::slowMotion, slowness),
                        {.kind = Source::Kind::Film, .heard = heard, .hasSound = true});
    return fitReadings(data->readings, Parameters(fitOptions()));
}

FitResult fitOfFile(const std::string& path) {
    return fitReadings(importData(path, Parameters(readingOptions()))->readings, Parameters(fitOptions()));
}

} // namespace

class HearingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const Times truth_ = impactsOf(2, 0.8, 0.85);

    [[nodiscard]] Sound drop(double rate = 22050) const {
        Sound sound = hiss(8, rate);
        addClicks(sound, truth_, 0.8, 0.9);
        return sound;
    }

    QString written(const QString& name, std::string_view bytes) {
        writeFile(folder_.filePath(name).toStdString(), bytes);
        return folder_.filePath(name);
    }

    QString encoded(const Sound& sound, const QString& name, const QString& words) {
        const QString source = written("source.wav", wavOf(sound));
        const QStringList start{"-v", "error", "-y", "-i", source};
        QProcess::execute("ffmpeg", start + words.split(u' ', Qt::SkipEmptyParts) << folder_.filePath(name));
        return folder_.filePath(name);
    }

private slots:
    void findsEveryImpactToAMillisecond() {
        for (const double rate : {8000, 22050, 48000}) {
            const HeardImpacts heard = impactsIn(drop(rate));
            VERIFY_NO_FAULT(timingFault(heard.times, truth_));
            QVERIFY(heard.doubts.empty());
        }
    }

    void takesTheDirectSoundThoughAnEchoIsLouder() {
        Sound sound = hiss(8);
        const Times early(truth_.begin(), truth_.begin() + 12);
        addClicks(sound, early, 0.3, 0.85);
        addClicks(sound, early, 0.5, 0.85, 0.031);
        VERIFY_NO_FAULT(timingFault(impactsIn(sound).times, early));
    }

    void doesNotSkipEverySecondImpactThoughItIsSofter() {
        Sound sound = hiss(8);
        for (std::size_t i = 0; i < truth_.size(); ++i) {
            addClicks(sound, {truth_[i]}, (i % 2 == 0 ? 0.8 : 0.35) * std::pow(0.9, i), 1);
        }
        VERIFY_NO_FAULT(timingFault(impactsIn(sound).times, truth_));
    }

    void takesTheClearestOfSeveralDrops() {
        Sound sound = hiss(90);
        const Times livelier = impactsOf(60, 0.5, 0.9);
        addClicks(sound, impactsOf(20, 1, 0.75), 0.8, 0.8);
        addClicks(sound, livelier, 0.5, 0.92);
        const HeardImpacts heard = impactsIn(sound);
        VERIFY_NO_FAULT(timingFault(heard.times, livelier));
        QVERIFY(doubts(heard, "2 drops were heard"));
    }

    void doubtsAFirstImpactThatMayBeMissing() {
        Sound late = drop();
        late.samples.erase(late.samples.begin(), late.samples.begin() + 50000);
        QVERIFY(doubts(impactsIn(late), "starts too late"));

        Sound drowned = drop();
        std::mt19937 random(2);
        for (float& sample : std::span(drowned.samples).subspan(43000, 3000)) {
            sample = static_cast<float>(random() % 2001) / 1000 - 1;
        }
        QVERIFY(doubts(impactsIn(drowned), "may be an earlier impact, or hide one"));
    }

    void hearsNoBallWhereThereIsNone() {
        for (unsigned seed = 500; seed < 530; ++seed) {
            const MadeSound made = madeWithoutBall(seed);
            QVERIFY2(impactsIn(made.sound).times.empty(), made.recipe.c_str());
        }
        for (const std::size_t length : {0, 1, 500, 50000}) {
            QVERIFY(impactsIn({.rate = 8000, .samples = std::vector<float>(length)}).times.empty());
        }
    }

    void marksHardSoundsRightly() {
        int heard = 0;
        int marks = 0;
        int exact = 0;
        for (unsigned seed = 500; seed < 550; ++seed) {
            const MadeSound made = madeDrop(seed, Hardship::Hard);
            const HeardImpacts found = impactsIn(made.sound);
            heard += found.times.empty() ? 0 : 1;
            const auto isNear = [](double a, double b) { return std::abs(a - b) < 0.001; };
            for (const double time : found.times) {
                ++marks;
                exact += std::ranges::any_of(made.drops, [&](const MadeDrop& drop) {
                    return std::ranges::any_of(drop.impacts, [&](double t) { return isNear(t, time); });
                });
            }
            const bool startsRightly =
                found.times.empty() || std::ranges::any_of(made.drops, [&](auto& drop) {
                    return isNear(drop.impacts[0], found.times[0]);
                });
            QVERIFY2(startsRightly || !found.doubts.empty(), made.recipe.c_str());
        }
        QVERIFY2(heard >= 38, qPrintable(QString::number(heard)));
        QVERIFY2(exact > 0.97 * marks, qPrintable(QString("%1 of %2").arg(exact).arg(marks)));
    }

    void readsWhatRecordersWrite_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("float.wav") << "-ar 96000 -ac 2 -c:a pcm_f32le";
        QTest::newRow("memo.m4a") << "-b:a 64k";
        QTest::newRow("memo.mp3") << "-ac 2 -b:a 96k";
        QTest::newRow("vorbis.ogg") << "-c:a libvorbis";
        QTest::newRow("slow-vorbis.ogg") << "-ar 16000 -c:a libvorbis";
        QTest::newRow("opus.ogg") << "-c:a libopus";
        QTest::newRow("film.mp4") << "-f lavfi -i color=size=32x32:rate=5:duration=8 -c:v mpeg4";
    }

    void readsWhatRecordersWrite() {
        QFETCH(QString, words);
        const QString path = encoded(drop(44100), QTest::currentDataTag(), words);
        const auto data =
            importData(path.toStdString(),
                       Parameters(readingOptions()).with(keys::reading::model, std::string("impacts")));
        Times found;
        std::ranges::transform(data->readings.points, std::back_inserter(found), &Point::x);
        VERIFY_NO_FAULT(timingFault(found, truth_));
        QCOMPARE(data->readings.source.doubts, "");
    }

    void namesWhatIsWrongWithAFile() {
        const auto has = [](const QString& path, const char* words) {
            const QString refusal = refusalThrownBy([&] { fitOfFile(path.toStdString()); });
            return refusal.contains(words) ? std::string()
                                           : path.toStdString() + ": " + refusal.toStdString();
        };
        VERIFY_NO_FAULT(has(written("empty.wav", ""), "empty"));
        VERIFY_NO_FAULT(has(written("header.wav", wavOf(hiss(0))), "damaged"));
        VERIFY_NO_FAULT(has(written("text.mp3", std::string(5000, 'x')), "damaged"));
        VERIFY_NO_FAULT(has(written("hiss.wav", wavOf(hiss(2))), "no bouncing ball"));
        VERIFY_NO_FAULT(has(written("long.wav", wavOf(hiss(601, 1000))), "longer than 10 minutes"));
        VERIFY_NO_FAULT(has(written("hiss.csv", levelLogOf(hiss(5), 0.01)), "no bouncing ball"));
        const std::string whole = readFile(encoded(drop(), "whole.m4a", "").toStdString(), 1'000'000);
        VERIFY_NO_FAULT(has(written("half.m4a", whole.substr(0, whole.size() / 2)), "not copied whole"));
    }

    void keepsTimeAcrossDamage() {
        std::string bytes = readFile(encoded(drop(), "whole.m4a", "").toStdString(), 1'000'000);
        std::fill_n(bytes.begin() + std::ssize(bytes) / 10, 1500, '\xff'); // before the first impact
        const HeardImpacts heard = impactsIn(readSound(written("hurt.m4a", bytes).toStdString()));
        VERIFY_NO_FAULT(timingFault(heard.times, truth_));
        QVERIFY(doubts(heard, "damaged"));
    }

    void measuresAVoiceMemoAndItsLevel() {
        for (const char* name : {"voice-memo.m4a", "sound-level.csv"}) {
            const FitResult fit =
                fitOfFile(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/" + std::string(name));
            VERIFY_NEAR(fit.estimate("restitution").value, 0.9, 0.005);
            VERIFY_NEAR(fit.estimate("height").value, 0.5, 0.015);
        }
    }

    void readsLevelsAsLoggersWriteThem() {
        std::string arduino = "time;mic\n";
        const Sound sound = drop(8000);
        for (std::size_t start = 0; start < sound.samples.size(); start += 40) {
            const float peak = std::ranges::max(std::span(sound.samples).subspan(start, 40));
            arduino += fmt::format("{};{:.0f}\n", 5000 + start / 8, 2 + 1000 * peak);
        }
        for (const std::string& text : {arduino, levelLogOf(sound, 0.02)}) {
            const FitResult fit = fitReadings(
                readMeasurement("", text, Parameters(readingOptions()))->readings, Parameters(fitOptions()));
            VERIFY_NEAR(fit.estimate("restitution").value, 0.85, 0.01);
            VERIFY_NEAR(fit.estimate("height").value, 0.8, 0.04);
        }
        const Times settled{2, 2.5, 2.9, 3.22};
        const auto data =
            readMeasurement("", levelLogOf(sound, 0.02), Parameters(readingOptions()), {.heard = settled});
        QVERIFY(std::ranges::equal(data->readings.points, settled, {}, &Point::x));
    }

    void aDropHeightGivesGravity() {
        const FitResult moon = fitOfHeard(impactsOf(1, 0.5, 0.8, 1.62), 0.5);
        VERIFY_NEAR(moon.estimate("gravity").value, 1.62, 1e-3);
        QCOMPARE(moon.estimate("height").value, 0.5);
        QVERIFY(says(moon, "check the drop height", true));
        QVERIFY(says(fitOfHeard({truth_.begin() + 1, truth_.end()}, 0.8), "if the first impact was missed",
                     true));
    }

    // No straight law leads from any fall to this ball's first flight.
    void aDeadViscoelasticBallGivesItsHeight() {
        Times times{1};
        double speed = std::sqrt(2 * 9.81 * 1.2);
        for (int bounce = 0; bounce < 10; ++bounce) {
            speed *= (1 - 0.38 * std::pow(speed, 0.2)) * (bounce % 3 == 1 ? 1.015 : 0.993);
            times.push_back(times.back() + 2 * speed / 9.81);
        }
        const Estimate height = fitOfHeard(times).estimate("height");
        VERIFY_NEAR(height.value, 1.2, std::min(3 * height.error.value_or(0), 0.3));
    }

    void errorsHoldTheTruth() {
        constexpr int trials = 150;
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        int gravities = 0;
        int restitutions = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Times times;
            double time = 1;
            double speed = std::sqrt(2 * 9.81);
            for (int bounce = 0; bounce < 12; ++bounce) {
                times.push_back(time + 1.5e-4 * normal(random));
                speed *= 0.8 + (trial % 3) * 0.003 * normal(random);
                time += 2 * speed / 9.81;
            }
            const FitResult fit = fitOfHeard(times, 1);
            const auto holds = [&](const char* key, double truth) {
                return std::abs(fit.estimate(key).value - truth) < 1.96 * fit.estimate(key).error.value();
            };
            gravities += holds("gravity", 9.81);
            restitutions += holds("restitution", 0.8);
        }
        // 95% of 150, less three standard deviations. All of them would mean that the errors are too large.
        QVERIFY2(gravities >= 135 && gravities < trials, qPrintable(QString::number(gravities)));
        QVERIFY2(restitutions >= 135 && restitutions < trials, qPrintable(QString::number(restitutions)));
    }

    void comparesAFilmWithItsSound() {
        for (const double slowness : {1, 4}) {
            const FitResult same = fitOfFilm(impactsOf(1.06, 1, 0.8), slowness);
            QVERIFY(says(same, "Picture and sound agree", false));
            QVERIFY(says(same, "60 ms behind", false));
            VERIFY_NEAR(same.estimate("sound_restitution").value, 0.8, 1e-3);
        }
        const FitResult livelier = fitOfFilm(impactsOf(1, 1, 0.84));
        QVERIFY(says(livelier, "disagree", true));
        VERIFY_NEAR(livelier.estimate("sound_restitution").value, 0.84, 1e-3);
        QVERIFY(says(fitOfFilm(impactsOf(1, 0.7, 0.8)), "not heard when they are seen", true));
        QVERIFY(says(fitOfFilm({}), "No bounces are heard", false));
    }
};

QTEST_GUILESS_MAIN(HearingTest)
#include "hearing_test.moc"
