// Errors are honest if, over seeded repeats, the 95% interval holds the truth about 95% of the time.

#include "core/base/parallel.h"
#include "core/instruments/bifurcation/bifurcation.h"
#include "core/instruments/map/chaos_map.h"
#include "core/run/growth_fit.h"
#include "core/run/run.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/core/instruments/plain_maps.h"

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

constexpr std::size_t repeats = 200;
/// For the circle at the energy of a drop from 0.95; a published value.
constexpr double circleExponent = 1.22;

/// Spreads evenly over 0 to 1, and is the same everywhere.
double shareOf(std::size_t repeat) {
    return std::fmod(static_cast<double>(repeat + 1) * std::numbers::phi, 1);
}

/// Per second, from the plain map. It has no sticking, so it is followed in stretches that seldom have any.
double plainTableExponent() {
    const double omega = 4 * pi;
    const PlainTable table{0.17 * omega * omega / 9.81, 0.8};
    constexpr int bounces = 40000;
    PlainTable::Dot dot{1, 2};
    const double perBounce = neighbourExponent(table, dot, bounces);
    for (int i = 0; i < bounces; ++i) {
        dot = table.next(dot);
    }
    return perBounce * bounces / (dot[0] / omega);
}

double coverageOf(const std::vector<Exponent>& estimates, double truth, const char* name) {
    const auto held = std::ranges::count_if(
        estimates, [&](const Exponent& e) { return e.low() <= truth && truth <= e.high(); });
    qInfo("%s: %td of %zu intervals hold %.4g", name, held, estimates.size(), truth);
    return static_cast<double>(held) / static_cast<double>(estimates.size());
}

/// As the instrument does, with fewer samples and without its readings on the way.
std::vector<Growth> repeated(const Scenario& scenario, const char* key, Interval range, double duration,
                             std::size_t count = repeats) {
    std::vector<Growth> all(count);
    inParallel(count, [&](std::size_t i) {
        const Parameters start = scenario.parameters.with(key, std::lerp(range.low, range.high, shareOf(i)));
        const auto flow = genericFlow(*scenario.model, start, 0);
        Effort effort({}, 1e6);
        GrowthTrace trace(duration / 1024, cycleOf(*scenario.model, start));
        while (trace.size() <= 1024 && trace.extend(*flow, effort) == Ending::Complete) {
        }
        all[i] = trace.growth();
    });
    return all;
}

std::vector<Exponent> inFlight(const std::vector<Growth>& runs) {
    std::vector<Exponent> exponents(runs.size());
    std::ranges::transform(runs, exponents.begin(), &Growth::inFlight);
    return exponents;
}

std::ptrdiff_t countOf(const std::vector<Growth>& runs, ChaosVerdict verdict) {
    return std::ranges::count(runs, verdict, &Growth::verdict);
}

Value verdictFor(const Scenario& scenario) {
    return reported(*computed<LyapunovAnalysis>(scenario), "verdict");
}

} // namespace

class ExponentTest : public QObject {
    Q_OBJECT

    double tableExponent_ = plainTableExponent();

private slots:
    void intervalsHoldAChaoticExponent() {
        const double spring = 0.8 * neighbourExponent(PlainSpring{5, 4000, 0.6, 0.5, 0.8}, {-0.1, 0}, 3000);
        struct Case {
            const char* preset;
            const char* key;
            Interval range;
            double duration;
            double truth;
        };
        for (const auto& [name, key, range, duration, truth] :
             {Case{"27-measuring-chaos", "x", {0.25, 0.35}, 15, circleExponent},
              {"27-measuring-chaos", "x", {0.25, 0.35}, 30, circleExponent},
              {"27-measuring-chaos", "x", {0.25, 0.35}, 100, circleExponent},
              {"27-measuring-chaos", "x", {0.25, 0.35}, 1000, circleExponent},
              {"35-chaotic-table", "height", {0.4, 0.7}, 60, tableExponent_},
              {"35-chaotic-table", "height", {0.4, 0.7}, 600, tableExponent_},
              {"52-chaotic-spring", "height", {0, 0.1}, 125, spring}}) {
            const std::vector<Growth> runs = repeated(preset(name), key, range, duration);
            // Three standard deviations of a count of 200.
            VERIFY_NEAR(coverageOf(inFlight(runs), truth, name), 0.95, 0.046);
            QCOMPARE(countOf(runs, ChaosVerdict::Regular), 0);
            QVERIFY(duration < 600 || countOf(runs, ChaosVerdict::Chaotic) > 190);
        }
    }

    void thePaddlesIntervalsHoldTheExponentOfALongRun() {
        const Scenario paddle = preset("61-still-paddle");
        // Its sideways swing trades energy over thousands of seconds, which no shorter run can see by itself.
        const double truth = repeated(paddle, "angle", {0.2, 0.2}, 2e5, 1)[0].overall.value;
        for (const double duration : {30.0, 300.0}) {
            std::vector<Exponent> estimates;
            estimates.reserve(100);
            for (std::size_t i = 0; i < 100; ++i) {
                estimates.push_back(
                    exponentFor(with(paddle, {{"angle", 0.2 + 0.001 * shareOf(i)}, {"duration", duration}})));
            }
            VERIFY_NEAR(coverageOf(estimates, truth, "paddle"), 0.95, 0.065); // three deviations of 100
        }
    }

    void regularMotionIsNeverCalledChaotic() {
        const Scenario drop = preset("27-measuring-chaos");
        for (const Scenario& scenario : {with(drop, {{"shape", "parabola"}}),
                                         with(drop, {{"shape", "wedge"}}), with(drop, {{"height", 0.2}})}) {
            for (const double duration : {15.0, 45.0, 3000.0}) {
                const std::vector<Growth> runs = repeated(scenario, "x", {0.05, 0.3}, duration);
                QVERIFY(coverageOf(inFlight(runs), 0, "regular") >= 0.95);
                QCOMPARE(countOf(runs, duration > 1000 ? ChaosVerdict::Regular : ChaosVerdict::TooShort),
                         200);
            }
        }
    }

    void intervalsHoldADampedExponent() {
        const std::vector<Growth> spring =
            repeated(scenarioOf("spring", {{"damping", 0.4}}), "stiffness", {5, 80}, 20);
        QVERIFY(coverageOf(inFlight(spring), -0.2, "spring") >= 0.95);
        const std::vector<Growth> sheet =
            repeated(scenarioOf("trampoline", {{"damping", 0.6}}), "height", {0.5, 3}, 200);
        QVERIFY(coverageOf(inFlight(sheet), -0.3, "trampoline") >= 0.95);
        QCOMPARE(countOf(spring, ChaosVerdict::Regular) + countOf(sheet, ChaosVerdict::Regular), 400);
    }

    void aSweepsIntervalsHoldTheExponent() {
        for (const auto& [shape, truth] : {std::pair{"parabola", 0.0}, {"circle", circleExponent}}) {
            const auto analysis = computed<BifurcationAnalysis>(
                with(preset("27-measuring-chaos"), {{"shape", shape},
                                                    {"bifurcation_parameter", "x"},
                                                    {"bifurcation_range", std::vector{0.25, 0.35}},
                                                    {"bifurcation_values", 200.0}}));
            std::vector<Exponent> estimates;
            for (const SweepColumn& column : analysis->sweepColumns()) {
                estimates.push_back(column.growth.overall);
            }
            const double coverage = coverageOf(estimates, truth, shape);
            QVERIFY(truth == 0 ? coverage >= 0.95 : std::abs(coverage - 0.95) <= 0.046);
            QVERIFY(truth > 0 || reported(*analysis, "chaotic_values") == Value(0.0));
        }
    }

    void aMapsIntervalsHoldTheExponent() {
        std::vector<Point> drops;
        drops.reserve(repeats);
        for (std::size_t i = 0; i < repeats; ++i) {
            drops.push_back({0.25 + 0.1 * shareOf(i), 0.95});
        }
        std::vector<Exponent> estimates(repeats);
        const Scenario circle = scenarioOf("bowl");
        circle.model->abilities.dropMap(circle.parameters)->exponents(drops, 100, estimates);
        VERIFY_NEAR(coverageOf(estimates, circleExponent, "map"), 0.95, 0.046);

        const auto parabola = computed<MapAnalysis>(scenarioOf(
            "bowl",
            {{"shape", "parabola"}, {"map_size", 64.0}, {"map_zoom", std::vector{-1.0, 1.0, 0.0, 1.0}}}));
        QVERIFY(reported(*parabola, "chaotic_drops") == Value(0.0));
        QVERIFY(std::ranges::none_of(parabola->clearGrid().values, [](double value) { return value > 0; }));
    }

    void theDivergenceChartsIntervalsHoldTheExponent() {
        for (const auto& [name, key, truth] : {std::tuple{"27-measuring-chaos", "x", circleExponent},
                                               {"35-chaotic-table", "height", tableExponent_}}) {
            std::vector<Exponent> rates;
            for (std::size_t i = 0; i < repeats; ++i) {
                Run run(with(preset(name), {{key, 0.25 + 0.1 * shareOf(i)}}), {.body = false});
                run.advanceTo(60, Deadline::max());
                const auto fit =
                    fitGrowth(run.takeRecording().pairDivergence.points(), run.stage()->bounds());
                if (fit && fit->law == GrowthFit::Law::Exponential) {
                    rates.push_back(fit->ratePerSecond());
                }
            }
            QVERIFY(rates.size() > 180);
            VERIFY_NEAR(coverageOf(rates, truth, name), 0.95, 0.046);
        }
    }

    void aPowerLawsIntervalHoldsTheFirstPower() {
        std::vector<Exponent> powers;
        for (std::size_t i = 0; i < repeats; ++i) {
            Run run(
                with(preset("27-measuring-chaos"), {{"shape", "parabola"}, {"x", 0.1 + 0.5 * shareOf(i)}}),
                {.body = false});
            run.advanceTo(300, Deadline::max());
            if (const auto fit =
                    fitGrowth(run.takeRecording().pairDivergence.points(), run.stage()->bounds())) {
                QCOMPARE(fit->law, GrowthFit::Law::Power);
                powers.push_back({fit->slope, fit->slopeError});
            }
        }
        QVERIFY(powers.size() > 100);
        QVERIFY(coverageOf(powers, 1, "power") >= 0.904);
    }

    void theParabolaIsRegularBelowItsRim() {
        const auto analysis = computed<BifurcationAnalysis>(
            with(preset("14-orderly-parabola"), {{"bifurcation_values", 50.0}}));
        QVERIFY(reported(*analysis, "regular_values") == Value(50.0));
    }

    void anUnstableOrbitThatRepeatsIsNotChaos() {
        const auto analysis = computed<BifurcationAnalysis>(scenarioOf(
            "bowl", {{"x", 0.0}, {"bifurcation_range", std::vector{0.7, 1.5}}, {"bifurcation_values", 5.0}}));
        QVERIFY(reported(*analysis, "regular_values") == Value(5.0));
        QVERIFY(analysis->sweepColumns()[0].growth.overall.isClearlyPositive());
    }

    void theTrustHorizonIsWhereAHundredDigitsDisagree() {
        const Scenario scenario = preset("27-measuring-chaos");
        Run run(scenario);
        run.advanceTo(60, Deadline::max());
        const TrustHorizon horizon = run.takeRecording().trustHorizon.value();
        const auto plain = scenario.model->start(scenario.parameters);
        const auto fine = scenario.model->start(scenario.parameters.with("precision", "100"));
        double t = 0;
        for (double distance = 0; distance <= horizon.distance;) {
            t += 0.002;
            runTo(*plain, t);
            runTo(*fine, t);
            const State a = plain->sample(0).state;
            const State b = fine->sample(0).state;
            distance = std::hypot(a[0] - b[0], a[1] - b[1]);
        }
        VERIFY_NEAR(horizon.t, t, 0.03); // the chart looks some 50 times a second
    }

    void stickingLeavesTheExponentInFlight() {
        const Scenario scenario = with(preset("35-chaotic-table"), {{"duration", 3e5}});
        const auto analysis = computed<LyapunovAnalysis>(scenario);
        const Growth growth = analysis->result().growth;
        QVERIFY(growth.isErased() && growth.verdict == ChaosVerdict::Chaotic);
        VERIFY_NEAR(growth.inFlight.value, tableExponent_, 0.03);
        QVERIFY(growth.inFlight.error < 0.01);
    }

    void flightsOfOneHopGiveNoExponent() {
        const Scenario hopping =
            with(preset("35-chaotic-table"), {{"restitution", 0.0}, {"table_amplitude", 0.1}});
        const Growth growth = computed<LyapunovAnalysis>(hopping)->result().growth;
        QVERIFY(std::isnan(growth.inFlight.value) && growth.verdict == ChaosVerdict::Regular);
    }

    void contactsAreThoseThatTheEventsShow() {
        for (const Scenario& scenario :
             {with(preset("35-chaotic-table"), {{"restitution", 0.3}, {"table_amplitude", 0.1}}),
              preset("30-tennis-ball"), preset("18-bounce-then-slide"),
              with(preset("64-chatter-and-ride"), {{"angle", 0.0}})}) {
            std::vector<Event> events;
            const Parameters lone = alone(*scenario.model, scenario.parameters);
            runTo(*scenario.model->start(lone), scenario.duration(), &events);
            std::uint64_t contacts = 0;
            double flown = 0;
            std::optional<double> since = 0;
            for (const Event& event : events) {
                const std::string& kind = scenario.model->info.eventKinds[event.kind];
                if (since && (kind == "rest" || kind == "slide" || kind == "pivot")) {
                    ++contacts;
                    flown += event.after.t - *std::exchange(since, std::nullopt);
                } else if (!since && (kind == "lift" || kind == "bounce")) {
                    since = event.after.t;
                }
            }
            const Flights flights = computed<LyapunovAnalysis>(scenario)->result().growth.flights;
            QVERIFY(contacts > 0);
            QCOMPARE(flights.contacts, contacts);
            VERIFY_NEAR(flights.time, flown + scenario.duration() - since.value_or(scenario.duration()),
                        1e-9);
        }
    }

    void thereAreThreeVerdicts() {
        QVERIFY(verdictFor(with(preset("27-measuring-chaos"), {{"duration", 300.0}})) == Value("chaotic"));
        QVERIFY(verdictFor(with(preset("27-measuring-chaos"), {{"duration", 3.0}})) == Value("too_short"));
        QVERIFY(verdictFor(scenarioOf("spring", {{"cubic_stiffness", -500.0}})) == Value("too_short"));
        for (const char* name : {"11-classic-table", "20-two-bounce-orbit", "30-tennis-ball",
                                 "34-one-bounce-a-cycle", "51-resonance"}) {
            QVERIFY2(verdictFor(preset(name)) == Value("regular"), name);
        }
    }

    void aStopHeightThatChangesTheMotionIsNamedAndCured() {
        const Changes bench{
            {"table_frequency", 60.0}, {"table_amplitude", 0.00011}, {"restitution", 0.5}, {"height", 0.001}};
        for (const Changes changes : {bench, {{"height", 0.015}}}) {
            Scenario scenario = scenarioOf("floor", changes);
            const Advice advice = scenario.model->abilities.advise(scenario.parameters).at(0);
            QVERIFY(advice.message.find("stop_height") != std::string::npos);
            QVERIFY(advice.remedy.value() == scenario.parameters.with("stop_height", 0.0));
            QVERIFY(scenario.model->abilities.advise(*advice.remedy).empty());
        }
        QVERIFY(computed<LyapunovAnalysis>(scenarioOf("floor", bench))->finding().find("stop_height") !=
                std::string::npos);
        for (const Changes changes : {Changes{}, {{"restitution", 0.0}}, {{"table_amplitude", 0.001}}}) {
            const Scenario harmless = scenarioOf("floor", changes);
            QVERIFY(harmless.model->abilities.advise(harmless.parameters).empty());
        }
    }
};

QTEST_GUILESS_MAIN(ExponentTest)
#include "exponent_test.moc"
