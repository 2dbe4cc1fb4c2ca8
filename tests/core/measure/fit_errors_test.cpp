#include "tests/core/measure/apparatus.h"
#include "tests/support/checks.h"

#include <map>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Counts, over many repeats, how often each 95% interval holds the truth, and what was chosen.
class Tally {
public:
    void add(const FitResult& fit, const std::map<std::string, double>& truths) {
        ++fits_;
        for (const Estimate& estimate : fit.estimates) {
            ++chosen_[estimate.key];
            if (const auto truth = truths.find(estimate.key); truth != truths.end()) {
                held_[estimate.key] +=
                    std::abs(estimate.value - truth->second) < 1.96 * estimate.error.value_or(0);
            }
        }
    }

    [[nodiscard]] double shareWith(const std::string& key) { return chosen_[key] / fits_; }

    /// Every value whose share is not about 95%: off by three binomial deviations.
    /// Prints them all.
    std::string dishonest() {
        std::string faults;
        std::string report = fmt::format("{} fits; held:", fits_);
        for (const auto& [key, held] : held_) {
            const double share = held / chosen_[key];
            report += fmt::format(" {} {:.1f}%", key, 100 * share);
            if (std::abs(share - 0.95) > 3 * std::sqrt(0.95 * 0.05 / chosen_[key])) {
                faults += fmt::format("{} is held in {:.3f}. ", key, share);
            }
        }
        qInfo("%s; chosen: drag %g, slope %g, power %g, friction %g", report.c_str(), chosen_["drag"],
              chosen_["restitution_slope"], chosen_["restitution_power"], chosen_["friction"]);
        return faults;
    }

private:
    double fits_ = 0;
    std::map<std::string, double> held_;
    std::map<std::string, double> chosen_;
};

std::map<std::string, double> truthsOf(const RealBall& ball, const FitResult& fit) {
    std::map<std::string, double> truths{{"restitution", ball.restitutionAt(fit.law.reference)},
                                         {"height", ball.height},
                                         {"time_offset", ball.release}};
    if (fit.model == "floor") {
        truths.insert({{"gravity", RealBall::gravity}, {"floor", 0}});
    }
    if (ball.slope != 0) {
        truths["restitution_slope"] = ball.slope * ball.power * std::pow(fit.law.reference, ball.power - 1);
    }
    if (ball.power != 1) {
        truths["restitution_power"] = ball.power;
    }
    if (ball.drag != 0) {
        truths["drag"] = ball.drag;
    }
    return truths;
}

} // namespace

/// Seeded repeats of each experiment. FIT_REPEATS sets how many.
class FitErrorsTest : public QObject {
    Q_OBJECT

    std::mt19937 random_;
    const int repeats_ =
        qEnvironmentVariableIsSet("FIT_REPEATS") ? qEnvironmentVariableIntValue("FIT_REPEATS") : 200;

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

    /// An effect that is there is nearly always found, and one that is not in about 1% at most.
    void checkChoice(Tally& tally, const char* key, bool present) const {
        const double rare = 0.01 + 2 * std::sqrt(0.01 / repeats_);
        QVERIFY2(present ? tally.shareWith(key) >= 0.95 : tally.shareWith(key) <= rare, key);
    }

private slots:
    void init() { random_.seed(7); }

    void track_data() {
        QTest::addColumn<double>("slope");
        QTest::addColumn<double>("drag");
        QTest::addColumn<double>("spread");
        QTest::addColumn<double>("memory");
        QTest::newRow("plain") << 0.0 << 0.0 << 0.0 << 0.0;
        QTest::newRow("drag") << 0.0 << 0.08 << 0.0 << 0.0;
        QTest::newRow("slope") << -0.02 << 0.0 << 0.0 << 0.0;
        QTest::newRow("drag and slope") << -0.02 << 0.08 << 0.0 << 0.0;
        QTest::newRow("uneven") << 0.0 << 0.0 << 0.015 << 0.0;
        QTest::newRow("smoothed") << 0.0 << 0.0 << 0.0 << 0.6;
    }

    void track() {
        QFETCH(double, slope);
        QFETCH(double, drag);
        QFETCH(double, spread);
        QFETCH(double, memory);
        Tally tally;
        for (int i = 0; i < repeats_; ++i) {
            const RealBall ball{between(1, 2), between(0.75, 0.9), slope, spread, drag, between(0.1, 0.5)};
            const FitResult fit =
                fitTable(trackText(noisy(ball.drop(50, 4, random_).first, 0.002, random_, memory)));
            tally.add(fit, truthsOf(ball, fit));
        }
        VERIFY_NO_FAULT(tally.dishonest());
        checkChoice(tally, "drag", drag != 0);
        checkChoice(tally, "restitution_slope", slope != 0);
        checkChoice(tally, "restitution_power", false);
    }

    /// Its loss grows as the speed to the power 1/5.
    void viscoelasticBall() {
        Tally filmed;
        Tally heard;
        for (int i = 0; i < repeats_; ++i) {
            const RealBall ball{
                .height = between(1, 2), .restitution = 1, .slope = -between(0.1, 0.14), .power = 0.2};
            auto [film, times] = ball.drop(60, 9, random_);
            film.resize(360);
            const FitResult track = fitTable(trackText(noisy(film, 0.001, random_)));
            filmed.add(track, truthsOf(ball, track));
            times.resize(14);
            for (double& time : times) {
                time += std::normal_distribution(0.0, 0.0001)(random_);
            }
            const FitResult impacts = fitTable(impactText(times));
            heard.add(impacts, truthsOf(ball, impacts));
        }
        for (Tally* tally : {&filmed, &heard}) {
            VERIFY_NO_FAULT(tally->dishonest());
            checkChoice(*tally, "restitution_power", true);
            checkChoice(*tally, "drag", false);
        }
    }

    void impacts_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<double>("slope");
        QTest::addColumn<double>("spread");
        QTest::addColumn<int>("strays");
        QTest::newRow("4") << 4 << 0.0 << 0.0 << 0;
        QTest::newRow("6") << 6 << 0.0 << 0.0 << 0;
        QTest::newRow("15") << 15 << 0.0 << 0.0 << 0;
        QTest::newRow("slope") << 15 << -0.03 << 0.0 << 0;
        QTest::newRow("uneven") << 30 << 0.0 << 0.008 << 0;
        QTest::newRow("strays") << 15 << 0.0 << 0.0 << 3;
    }

    void impacts() {
        QFETCH(int, count);
        QFETCH(double, slope);
        QFETCH(double, spread);
        QFETCH(int, strays);
        Tally tally;
        int sorted = 0;
        for (int i = 0; i < repeats_; ++i) {
            const RealBall ball{
                between(0.4, 1.2), between(count > 15 ? 0.92 : 0.87, 0.95), slope, spread, 0, 2};
            std::vector<double> times = ball.drop(5, 20, random_).second;
            times.resize(count);
            for (double& time : times) {
                time += std::normal_distribution(0.0, 0.0005)(random_);
            }
            const double last = times.back();
            for (int stray = 0; stray < strays; ++stray) {
                times.push_back(between(1, last + 2));
            }
            std::ranges::sort(times);
            const FitResult fit = fitTable(impactText(times));
            tally.add(fit, truthsOf(ball, fit));
            sorted += std::cmp_equal(fit.usedCount(), count);
        }
        qInfo("impacts and strays told apart in %d", sorted);
        VERIFY_NO_FAULT(tally.dishonest());
        checkChoice(tally, "restitution_slope", slope != 0);
        checkChoice(tally, "restitution_power", false);
        QVERIFY(sorted >= 0.95 * repeats_);
    }

    /// Timing errors and uneven bounces look alike in a short list. The interval then fails more often, and
    /// the fit must say so.
    void fewUnevenImpactsOwnUp() {
        int held = 0;
        int heldOrTold = 0;
        for (int i = 0; i < repeats_; ++i) {
            const RealBall ball{between(0.4, 1.2), between(0.8, 0.95), 0, 0.008, 0, 2};
            std::vector<double> times = ball.drop(5, 12, random_).second;
            times.resize(8);
            for (double& time : times) {
                time += std::normal_distribution(0.0, 0.0005)(random_);
            }
            const FitResult fit = fitTable(impactText(times));
            const Estimate& restitution = fit.estimate("restitution");
            const bool holds =
                std::abs(restitution.value - ball.restitution) < 1.96 * restitution.error.value();
            held += holds;
            heldOrTold += holds || std::ranges::any_of(fit.remarks, [](const Remark& remark) {
                              return remark.text.starts_with("These impacts cannot tell");
                          });
        }
        qInfo("%d of %d held, %d held or told", held, repeats_, heldOrTold);
        QVERIFY(heldOrTold >= 0.9 * repeats_);
    }

    void spring_data() {
        QTest::addColumn<bool>("rubbing");
        QTest::newRow("viscous") << false;
        QTest::newRow("dry friction") << true;
    }

    void spring() {
        QFETCH(bool, rubbing);
        Tally tally;
        for (int i = 0; i < repeats_; ++i) {
            RealSpring spring{.naturalFrequency = between(0.8, 3),
                              .damping = between(0.1, 0.6),
                              .stretch = between(0.06, 0.15) * (i % 2 == 0 ? 1 : -1)};
            spring.friction = rubbing ? between(0.01, 0.03) * std::abs(spring.stretch) * spring.squared() : 0;
            std::map<std::string, double> truths{{"frequency", spring.frequency()},
                                                 {"natural_frequency", spring.naturalFrequency},
                                                 {"damping", spring.damping},
                                                 {"rest_height", spring.rest}};
            if (rubbing) {
                truths["friction"] = spring.friction;
            }
            tally.add(fitTable(trackText(noisy(spring.film(30, 8), 0.001, random_)), {{"model", "spring"}}),
                      truths);
        }
        VERIFY_NO_FAULT(tally.dishonest());
        checkChoice(tally, "friction", rubbing);
    }

    void timesAtRandomAreRefused() {
        int fitted = 0;
        for (int i = 0; i < repeats_; ++i) {
            std::vector<double> times(7 + i % 14);
            std::ranges::generate(times, [this] { return between(0, 5); });
            std::ranges::sort(times);
            try {
                fitTable(impactText(times));
                ++fitted;
            } catch (const InputError&) {
                continue;
            }
        }
        qInfo("%d of %d lists were fitted", fitted, repeats_);
        QVERIFY(fitted <= 0.02 * repeats_);
    }
};

QTEST_GUILESS_MAIN(FitErrorsTest)
#include "fit_errors_test.moc"
