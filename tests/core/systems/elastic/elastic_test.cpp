#include "core/base/errors.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"
#include "tests/support/checks.h"
#include "tests/support/reference_case.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

Sample sampleAt(const Model& model, const Parameters& parameters, double t,
                std::vector<Event>* events = nullptr) {
    const auto simulation = model.start(parameters);
    runTo(*simulation, t, events);
    return simulation->sample(0);
}

/// Why the run stopped before `t`; empty if it did not.
std::string stopReason(const Model& model, const Parameters& parameters, double t) {
    return refusalThrownBy<RunStopped>([&] { sampleAt(model, parameters, t); }).toStdString();
}

using Row = std::array<long double, 3>;

/// The spring's height, velocity and work by the classical Runge–Kutta method, in long doubles.
Row integrateSpring(const Parameters& p, double until) {
    const long double mass = p.number("mass");
    const long double gravity = p.number("gravity");
    const long double damping = p.number("damping");
    const long double linear = p.number("stiffness");
    const long double cubic = p.number("cubic_stiffness");
    const double amplitude = p.number("drive_amplitude");
    const double omega = 2 * pi * p.number("drive_frequency");
    const double peak = p.number("drive_force");
    const auto rates = [&](double t, const Row& x) {
        const long double u = x[0] - amplitude * std::sin(omega * t);
        const long double force = -linear * u - cubic * u * u * u;
        const long double push = peak * std::sin(omega * t);
        return Row{x[1], (force + push) / mass - gravity - damping * x[1],
                   force * amplitude * omega * std::cos(omega * t) + push * x[1]};
    };
    const auto moved = [](const Row& x, const Row& rate, long double by) {
        return Row{x[0] + by * rate[0], x[1] + by * rate[1], x[2] + by * rate[2]};
    };
    constexpr int steps = 40000;
    const double h = until / steps;
    Row x{p.number("height"), p.number("velocity"), 0};
    for (int i = 0; i < steps; ++i) {
        const Row k1 = rates(i * h, x);
        const Row k2 = rates((i + 0.5) * h, moved(x, k1, h / 2));
        const Row k3 = rates((i + 0.5) * h, moved(x, k2, h / 2));
        const Row k4 = rates((i + 1) * h, moved(x, k3, h));
        x = moved(moved(moved(moved(x, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
    }
    return x;
}

std::string springFault(const Parameters& parameters, double t) {
    const Sample got = sampleAt(springModel(), parameters, t);
    const Row wanted = integrateSpring(parameters, t);
    return miss(got.state[0], static_cast<double>(wanted[0]), 1e-11) +
           miss(got.state[1], static_cast<double>(wanted[1]), 1e-11) +
           miss(got.energy.work, static_cast<double>(wanted[2]), 1e-10);
}

} // namespace

class ElasticTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheReferenceCases() {
        for (const char* system : {"trampoline", "spring"}) {
            QCOMPARE(referenceCases(system).size(), 5U);
            for (const std::string& name : referenceCases(system)) {
                const std::string fault = referenceFault(name);
                QVERIFY2(fault.empty(), fmt::format("{}: {}", name, fault).c_str());
            }
        }
    }

    void drivenSpringIsAccurateThroughCriticalDamping() {
        for (const double damping : {0.0, 1e-12, 3.0, 8 - 1e-7, 8 - 1e-15, 8.0, 8 + 2e-15, 8 + 1e-7, 100.0}) {
            const Parameters p = parametersOf(
                springModel(),
                {{"stiffness", 16.0}, {"damping", damping}, {"velocity", 1.0}, {"drive_amplitude", 0.2}});
            VERIFY_NO_FAULT(springFault(p, 0.05));
            VERIFY_NO_FAULT(springFault(p, 2));
        }
    }

    void drivenSpringIsAccurateThroughResonance() {
        for (const double detuning : {0.0, 1e-15, -1e-11, 1e-7, 1e-3}) {
            const Parameters p = parametersOf(springModel(), {{"stiffness", 4 * pi * pi},
                                                              {"damping", 0.0},
                                                              {"drive_amplitude", 0.1},
                                                              {"drive_frequency", 1 + detuning}});
            VERIFY_NO_FAULT(springFault(p, 3.3));
        }
    }

    void undampedResonanceGrowsInProportionToTime() {
        // h = (A/2)·(sin ωt − ωt·cos ωt).
        const Parameters p = parametersOf(springModel(), {{"stiffness", 4 * pi * pi},
                                                          {"damping", 0.0},
                                                          {"gravity", 0.0},
                                                          {"height", 0.0},
                                                          {"drive_amplitude", 0.1}});
        VERIFY_NEAR(sampleAt(springModel(), p, 1000).state[0], -100 * pi, 1e-10);
    }

    void vanishingStiffnessGivesFreeFall() {
        for (const double stiffness : {0.0, 1e-300, 1e-16}) {
            const Parameters p = parametersOf(springModel(), {{"stiffness", stiffness}, {"damping", 0.0}});
            VERIFY_NEAR(sampleAt(springModel(), p, 2).state[0], 0.5 - 2 * 9.81, 1e-13);
        }
    }

    void drivenCubicSpringMatchesAnotherMethod() {
        for (const double cubic : {-3.0, 1e-20, 30.0}) {
            const Parameters p = parametersOf(
                springModel(), {{"cubic_stiffness", cubic}, {"mass", 2.0}, {"drive_amplitude", 0.1}});
            VERIFY_NO_FAULT(springFault(p, 2));
        }
    }

    void aDriveForceMatchesAnotherMethod() {
        for (const auto& [stiffness, cubic] :
             {std::pair{40.0, 0.0}, {8 * pi * pi, 0.0}, {0.0, 0.0}, {40.0, 30.0}, {-10.0, 30.0}}) {
            for (const double amplitude : {0.0, 0.1}) {
                const Parameters p = parametersOf(springModel(), {{"stiffness", stiffness},
                                                                  {"cubic_stiffness", cubic},
                                                                  {"mass", 2.0},
                                                                  {"velocity", 1.0},
                                                                  {"drive_force", 3.0},
                                                                  {"drive_amplitude", amplitude}});
                VERIFY_NO_FAULT(springFault(p, 2.3));
                VERIFY_NO_FAULT(springFault(p.with("damping", 0.0), 0.7));
                QCOMPARE(springModel().abilities.drivePeriod(p), 1.0);
            }
        }
    }

    void aBallSettlesInOneOfTwoWells() {
        // They lie at ±√(−k/k₃), and k²/4k₃ below the hump.
        for (const char* model : {"force", "stepped"}) {
            for (const double side : {-1.0, 1.0}) {
                const Parameters p = parametersOf(springModel(), {{"model", model},
                                                                  {"stiffness", -8.0},
                                                                  {"cubic_stiffness", 2.0},
                                                                  {"gravity", 0.0},
                                                                  {"height", side * 1e-3}});
                const Sample settled = sampleAt(springModel(), p, 200);
                VERIFY_NEAR(settled.state[0], 2 * side, 1e-12);
                VERIFY_NEAR(settled.energy.total(), -8, 1e-12);
            }
        }
    }

    void aNegativeStiffnessNeedsAHardeningSpring() {
        const Parameters negative = springModel().defaults().with("stiffness", -1.0);
        for (const double cubic : {-1.0, 0.0, 1e-9}) {
            QCOMPARE(springModel().check(negative.with("cubic_stiffness", cubic)).size(), 1U);
        }
        QVERIFY(springModel().check(negative.with("cubic_stiffness", 1e-7)).empty());
    }

    void steadySwingIsAFixedPointOfTheSection() {
        QVERIFY(springModel().abilities.section(springModel().defaults()) == nullptr);
        // At resonance the steady swing is −(Aω/damping)·cos ωt.
        const Parameters p = parametersOf(
            springModel(), {{"stiffness", 4 * pi * pi}, {"gravity", 0.0}, {"drive_amplitude", 0.05}});
        const auto section = springModel().abilities.section(p);
        const Point steady{-0.05 * 2 * pi / 0.4, 0};
        const Point later = section->project(
            sampleAt(springModel(), section->startAt(steady).value(), 3 * section->period()));
        VERIFY_NEAR(later.x, steady.x, 1e-13);
        VERIFY_NEAR(later.y, steady.y, 1e-13);
        QVERIFY(section->bounds().x.contains(steady.x));
    }

    void softeningSpringStopsWhenTheBallEscapes() {
        for (const char* model : {"force", "stepped"}) {
            const Parameters p = parametersOf(
                springModel(), {{"model", std::string(model)}, {"cubic_stiffness", -40.0}, {"height", 1.5}});
            QVERIFY(stopReason(springModel(), p, 10).starts_with("The ball escaped"));
        }
    }

    void steppedRunStopsWhenItBlowsUpAndTheAdviceCuresIt() {
        for (const Model* model : {&trampolineModel(), &springModel()}) {
            const Parameters p = parametersOf(*model, {{"model", std::string("stepped")}, {"step", 0.5}});
            QVERIFY(stopReason(*model, p, 10).find("a step of 0.5 s is too large") != std::string::npos);
            const Parameters cured = model->abilities.advise(p).at(0).remedy.value();
            VERIFY_NO_FAULT(stopReason(*model, cured, 100));
            QVERIFY(model->abilities.advise(cured).empty());
        }
    }

    void steppedSpringBlowsUpOnlyPastItsStabilityLimit() {
        // Without friction the loop is stable for ω·step < 2.
        const Parameters p = parametersOf(
            springModel(), {{"model", std::string("stepped")}, {"stiffness", 100.0}, {"step_friction", 0.0}});
        VERIFY_NO_FAULT(stopReason(springModel(), p.with("step", 0.19999), 1000));
        QVERIFY(!stopReason(springModel(), p.with("step", 0.20001), 1000).empty());
    }

    void steppedSampleAtARoundedMultipleIsThatStep() {
        const Parameters p = parametersOf(springModel(), {{"model", std::string("stepped")}, {"step", 0.1}});
        QVERIFY(sampleAt(springModel(), p, 0.3).state == sampleAt(springModel(), p, 3 * 0.1).state);
    }

    void defaultDecayHalvesTheSwingInThreePeriods() {
        const Parameters p = parametersOf(springModel(), {{"model", std::string("cosine")}});
        VERIFY_NEAR(sampleAt(springModel(), p, 3).state[0], 0.25, 1e-15);
        VERIFY_NEAR(p.spec("decay").alternative->fromValue(p.number("decay"), p), 3, 1e-15);
        VERIFY_NEAR(p.spec("decay").alternative->toValue(3, p), p.number("decay"), 1e-17);
    }

    void trampolineSettlesAtItsSag() {
        std::vector<Event> events;
        const Sample end = sampleAt(trampolineModel(), trampolineModel().defaults(), 1e4, &events);
        QCOMPARE(trampolineModel().info.eventKinds[events.back().kind], "touch");
        QVERIFY(events.back().after.t < 60);
        VERIFY_NEAR(end.state[0], -9.81 / 120, 1e-15);
        VERIFY_NEAR(end.state[1], 0, 1e-15);
    }

    void ballThatGrazesTheFlatLevelStaysOnTheSheet() {
        const Parameters p = parametersOf(trampolineModel(), {{"height", 0.0}, {"damping", 0.0}});
        std::vector<Event> events;
        const double t = 100;
        VERIFY_NEAR(sampleAt(trampolineModel(), p, t, &events).state[0],
                    9.81 / 120 * (std::cos(std::sqrt(120.0) * t) - 1), 1e-13);
        QVERIFY(events.empty());
    }

    void undampedTrampolineListsEqualBounces() {
        const Parameters p = parametersOf(trampolineModel(), {{"height", 2.0}, {"damping", 0.0}});
        std::vector<Event> events;
        sampleAt(trampolineModel(), p, 1000, &events);
        const auto log = trampolineModel().abilities.bounceLog(p);
        std::size_t rows = 0;
        for (const Event& event : events) {
            if (const auto row = log->add(event)) {
                VERIFY_NEAR(row->at(1), std::sqrt(4 * 9.81), 1e-14);
                VERIFY_NEAR(row->at(2), 2, 1e-14);
                VERIFY_NEAR(row->at(3), (rows++ == 0 ? 1 : 2) * std::sqrt(4 / 9.81), 1e-12);
            }
        }
        QCOMPARE(rows, (events.size() + 1) / 2);
    }
};

QTEST_APPLESS_MAIN(ElasticTest)
#include "elastic_test.moc"
