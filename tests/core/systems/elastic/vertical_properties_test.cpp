// What must hold for floor, trampoline and spring at any parameters.

#include "core/base/errors.h"
#include "core/systems/floor/floor_model.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"
#include "core/systems/vertical/drive.h"
#include "tests/support/changes.h"
#include "tests/support/checks.h"
#include "tests/support/contract.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Random = std::mt19937_64;
using Check = std::string (*)(const Model&, const Parameters&);

double uniform(Random& random) {
    return static_cast<double>(random() >> 11U) * 0x1p-53;
}

/// A value within `decades` of the slider's scale, or often 0. With no such bound, anything within the
/// limits.
double randomNumber(const ParameterSpec& spec, Random& random, std::optional<double> decades) {
    const double sign = random() % 3 == 0 && spec.limits.low < 0 ? -1 : 1;
    if (random() % 4 == 0 && spec.limits.contains(0) && (!decades || !spec.slider->logarithmic)) {
        return 0;
    }
    double value = 0;
    if (decades) {
        value = spec.slider->high / 3 * std::pow(10, *decades * (2 * uniform(random) - 1));
    } else {
        const std::array sizes{1e300, 5e-324, std::pow(10, -300 * uniform(random)),
                               std::pow(10, 20 * uniform(random) - 11),
                               std::pow(10, 4 * uniform(random) - 2)};
        value = sizes[random() % sizes.size()];
    }
    value = std::clamp(sign * value, spec.limits.low, spec.limits.high);
    return spec.kind == ValueKind::Integer ? std::round(value) : value;
}

Parameters randomParameters(const Model& model, Random& random, std::optional<double> decades) {
    Parameters parameters = model.defaults();
    do {
        for (const ParameterSpec& spec : model.info.parameters) {
            if (spec.kind == ValueKind::Records) {
                continue;
            }
            const bool choice = spec.kind == ValueKind::Choice;
            parameters.set(spec.key,
                           choice ? Value(spec.choices[random() % 2 * (random() % spec.choices.size())].key)
                                  : Value(randomNumber(spec, random, decades)));
        }
    } while (!model.check(parameters).empty());
    return parameters;
}

/// Runs `check` on random scenarios of each system, and describes the first fault with its scenario.
std::string firstFault(Check check, int scenarios, std::optional<double> decades) {
    Random random(2024);
    for (const Model* model : {&floorModel(), &trampolineModel(), &springModel()}) {
        // A stiff cubic spring costs far more than any closed form.
        for (int i = 0; i < (model == &springModel() ? scenarios / 6 : scenarios); ++i) {
            const Parameters parameters = randomParameters(*model, random, decades);
            std::string fault;
            try {
                fault = check(*model, parameters);
            } catch (const RunStopped& stop) {
                const bool softens = model == &springModel() && parameters.number("cubic_stiffness") < 0;
                fault = softens || !model->abilities.advise(parameters).empty() ? "" : stop.what();
            }
            if (!fault.empty()) {
                return fault + " in " + model->info.name + describeAll(parameters);
            }
        }
    }
    return {};
}

bool isPhysical(const Model& model, const Parameters& parameters) {
    return &model == &floorModel() || parameters.text("model") == "force";
}

/// Samples and both sides of events, in order, over `span` time scales or until the budget runs out.
struct History {
    std::vector<Sample> samples;
    bool finished = true;

    History(const Model& model, const Parameters& parameters, double span, int looks, Budget budget) {
        const auto simulation = model.start(parameters);
        const double duration = span * model.timeScale(parameters);
        for (int look = 0; look <= looks && finished; ++look) {
            std::vector<Event> events;
            finished = simulation->advanceTo(duration * look / looks, budget, &events);
            for (const Event& event : events) {
                samples.insert(samples.end(), {event.before, event.after});
            }
            if (finished) {
                samples.push_back(simulation->sample(0));
            }
        }
    }
};

std::string finiteFault(const Model& model, const Parameters& parameters) {
    const double scale = model.timeScale(parameters);
    const auto stage = model.stage(parameters, 10);
    const Box box = stage->bounds();
    if (scale <= 0 || box.y.length() <= 0 || !std::isfinite(scale + box.x.length() + box.y.length())) {
        return "no usable time scale or bounds";
    }
    for (const double span : {10.0, std::min(1e4 / scale, 1e300)}) {
        double time = 0;
        for (const Sample& sample : History(model, parameters, span, 20, 300).samples) {
            if (!std::isfinite(sample.state[0] + sample.state[1] + sample.energy.total() +
                               sample.energy.work) ||
                !(sample.t >= time)) {
                return fmt::format("not finite, or out of order, at t = {}", sample.t);
            }
            time = sample.t;
        }
    }
    return {};
}

std::string balanceFault(const Model& model, const Parameters& p) {
    const History history(model, p, 20, 500, 100'000);
    if (!history.finished || !isPhysical(model, p)) {
        return history.finished ? "" : "the run does not end";
    }
    const bool isFloor = &model == &floorModel();
    const bool lossless =
        isFloor ? p.number("restitution") == 1 && p.number("drag") == 0 && p.number("stop_height") == 0
                : p.number("damping") == 0;
    double scale = 0;
    for (const Sample& sample : history.samples) {
        const Energy& e = sample.energy;
        scale =
            std::max({scale, e.kinetic, std::abs(e.gravitational), std::abs(e.elastic), std::abs(e.work)});
    }
    double lowest = history.samples.front().energy.total();
    for (const Sample& sample : history.samples) {
        const double balance = sample.energy.total() - sample.energy.work;
        if ((lossless ? std::abs(balance - lowest) : balance - lowest) > 1e-10 * scale) {
            return fmt::format("energy is off by {} of its scale at t = {}", (balance - lowest) / scale,
                               sample.t);
        }
        lowest = lossless ? lowest : std::min(lowest, balance);
    }
    return {};
}

/// A ball is never below the floor, and is on the trampoline exactly between a touch and a release.
std::string penetrationFault(const Model& model, const Parameters& p) {
    const bool isFloor = &model == &floorModel();
    if (&model == &springModel() || !isPhysical(model, p)) {
        return {};
    }
    const auto surface = [&](double t) {
        return isFloor && p.number("table_frequency") > 0
                   ? p.number("table_amplitude") *
                         std::sin(fullTurn * p.number("table_frequency") * t + p.number("table_phase"))
                   : 0;
    };
    const Box box = model.stage(p, 0)->bounds();
    const auto simulation = model.start(p);
    const double duration = 20 * model.timeScale(p);
    bool pressed =
        !isFloor && (p.number("height") < 0 || (p.number("height") == 0 && p.number("velocity") == 0));
    for (int look = 1; look <= 1000; ++look) {
        std::vector<Event> events;
        if (!simulation->advanceTo(duration * look / 1000, 100'000, &events)) {
            return "the run does not end";
        }
        pressed = events.empty() ? pressed : model.info.eventKinds[events.back().kind] == "touch";
        const double gap = simulation->sample(0).state[0] - surface(simulation->time());
        if ((pressed ? gap : -gap) > 1e-12 * box.y.length()) {
            return fmt::format("the gap is {} at t = {}", gap, simulation->time());
        }
    }
    return {};
}

std::string framingFault(const Model& model, const Parameters& parameters) {
    const History history(model, parameters, 20, 300, 10);
    const auto stage = model.stage(parameters, 20 * model.timeScale(parameters));
    const Interval frame = stage->bounds().y;
    for (const Sample& sample : history.samples) {
        for (const auto& shape : stage->draw({sample}, {})) {
            const auto* ball = std::get_if<Oval>(&shape);
            if (ball != nullptr && !(frame.contains(ball->centre.y - ball->radii.y) &&
                                     frame.contains(ball->centre.y + ball->radii.y))) {
                return fmt::format("the ball leaves the picture at t = {}", sample.t);
            }
        }
    }
    return {};
}

std::string repeatFault(const Model& model, const Parameters& parameters) {
    if ((model.abilities.tangentFlow(parameters, 0, {1, 1}) != nullptr) != isPhysical(model, parameters)) {
        return "only physical models have a tangent flow";
    }
    const double duration = 8 * model.timeScale(parameters);
    const bool brief = model.start(parameters)->advanceTo(duration, 20'000, nullptr);
    return brief ? slicingFault(model, parameters, duration) : "";
}

State stateAt(const Model& model, const Parameters& parameters, double t) {
    const auto simulation = model.start(parameters);
    runTo(*simulation, t);
    return simulation->sample(0).state;
}

/// Compares the tangent flow with central differences at several times.
std::string tangentFault(const Model& model, const Parameters& p, double duration) {
    for (const std::size_t column : {0, 1}) {
        const std::string key = model.info.state[column].key;
        State direction{};
        direction[column] = 1;
        const auto flow = model.abilities.tangentFlow(p, 0, direction);
        for (int look = 0; look <= 60; ++look) {
            constexpr double shift = 1e-7;
            const double t = duration * look / 60;
            flow->advanceTo(t, 1'000'000);
            const State above = stateAt(model, p.with(key, p.number(key) + shift), t);
            const State below = stateAt(model, p.with(key, p.number(key) - shift), t);
            const auto [unit, logScale] = flow->deviation();
            for (const std::size_t i : {0, 1}) {
                const std::string fault =
                    miss(unit[i] * std::exp(logScale), (above[i] - below[i]) / (2 * shift),
                         1e-6 * (1 + std::exp(logScale)));
                if (!fault.empty()) {
                    return fmt::format("by {} at t = {}: {}", key, t, fault);
                }
            }
        }
    }
    return {};
}

} // namespace

class VerticalPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void staysFiniteAnywhereWithinTheLimits() {
        VERIFY_NO_FAULT(firstFault(finiteFault, 1500, std::nullopt));
    }
    void endsAndBalancesEnergy() { VERIFY_NO_FAULT(firstFault(balanceFault, 500, 2)); }
    void nothingPenetrates() { VERIFY_NO_FAULT(firstFault(penetrationFault, 500, 2)); }
    void stageFramesTheMotion() { VERIFY_NO_FAULT(firstFault(framingFault, 200, 1)); }
    void slicingBudgetsAndCloningChangeNoBit() { VERIFY_NO_FAULT(firstFault(repeatFault, 200, 2)); }

    void floorTangentMatchesFiniteDifferences() {
        const Model& model = floorModel();
        for (const double drag : {0.0, 0.3}) {
            const Parameters p = parametersOf(model, {{"height", 1.0}, {"velocity", 2.0}, {"drag", drag}});
            VERIFY_NO_FAULT(tangentFault(model, p, 4));
            VERIFY_NO_FAULT(tangentFault(model, p.with("contact_time", 0.15), 5));
            VERIFY_NO_FAULT(tangentFault(model, p.with("table_amplitude", 0.2), 3));
            // Lands without a rebound on a table that is already dropping away.
            const Parameters dead =
                p.with("table_amplitude", 0.3).with("restitution", 0.0).with("velocity", -1.2);
            VERIFY_NO_FAULT(tangentFault(model, dead.with("height", 0.55), 2));
        }
    }

    void elasticTangentMatchesFiniteDifferences() {
        for (const double damping : {0.0, 0.5, 2 * std::sqrt(40.0), 30.0}) {
            VERIFY_NO_FAULT(
                tangentFault(trampolineModel(), parametersOf(trampolineModel(), {{"damping", damping}}), 4));
            const Parameters p =
                parametersOf(springModel(), {{"damping", damping}, {"drive_amplitude", 0.3}});
            VERIFY_NO_FAULT(tangentFault(springModel(), p, 4));
            VERIFY_NO_FAULT(tangentFault(springModel(), p.with("cubic_stiffness", 100.0), 4));
            VERIFY_NO_FAULT(tangentFault(
                springModel(),
                p.with("cubic_stiffness", 100.0).with("stiffness", -4.0).with("drive_force", 2.0), 2));
        }
    }

    void dampedDeviationShrinksAtHalfTheDampingWithoutUnderflow() {
        for (const double cubic : {0.0, 50.0}) {
            const auto flow = springModel().abilities.tangentFlow(
                parametersOf(springModel(), {{"cubic_stiffness", cubic}}), 0, {1, 0});
            QVERIFY(flow->advanceTo(1e4, 1'000'000));
            VERIFY_NEAR(flow->deviation().logScale / 1e4, -0.2, 1e-3);
        }
    }

    void drivenTableAndCubicSpringCanBeChaotic() {
        const auto exponent = [](const Model& model, const Parameters& p) {
            const auto flow = model.abilities.tangentFlow(p, 0, {1, 0});
            flow->advanceTo(1000, 1'000'000);
            return flow->deviation().logScale / 1000;
        };
        QVERIFY(exponent(floorModel(), parametersOf(floorModel(), {{"height", 0.5},
                                                                   {"restitution", 0.8},
                                                                   {"stop_height", 0.0},
                                                                   {"table_amplitude", 0.17},
                                                                   {"table_frequency", 2.0}})) > 0.1);
        QVERIFY(exponent(springModel(), parametersOf(springModel(), {{"height", 0.0},
                                                                     {"stiffness", 5.0},
                                                                     {"cubic_stiffness", 4000.0},
                                                                     {"damping", 0.6},
                                                                     {"drive_amplitude", 0.5},
                                                                     {"drive_frequency", 0.8}})) > 0.1);
    }

    void resumedRunGoesOnAsTheUnbrokenOne() {
        const Parameters table =
            parametersOf(floorModel(), {{"table_amplitude", 0.14}, {"table_phase", 4.0}, {"height", 0.5}});
        const std::array scenarios{
            std::pair{&floorModel(), table}, std::pair{&floorModel(), table.with("table_amplitude", 0.02)},
            std::pair{&springModel(),
                      parametersOf(springModel(), {{"drive_amplitude", 0.1}, {"cubic_stiffness", 9.0}})}};
        for (const auto& [model, p] : scenarios) {
            const double period = model->abilities.drivePeriod(p);
            for (int cycles = 1; cycles < 30; ++cycles) {
                const Parameters resumed =
                    model->abilities.resume(p, stateAt(*model, p, cycles * period)).value();
                VERIFY_NEAR(stateAt(*model, resumed, 0.7)[0], stateAt(*model, p, cycles * period + 0.7)[0],
                            1e-11);
            }
        }
    }

    void springsThatShareVectorsMoveAsTheyDoAlone() {
        const Model& spring = springModel();
        constexpr int count = 19;
        std::vector<Parameters> starts;
        starts.reserve(count);
        for (int i = 0; i < count; ++i) { // linear, hard and soft ones, with either drive, both or none
            starts.push_back(changed(spring.defaults(), {{"cubic_stiffness", i == 7   ? 0.0
                                                                             : i == 9 ? -1e4
                                                                                      : 30.0 * (i + 1)},
                                                         {"drive_amplitude", 0.05 * (i % 2)},
                                                         {"drive_force", 0.7 * (i % 3)},
                                                         {"drive_frequency", 1 + 0.1 * i}}));
        }
        const auto outcomeOf = [](Simulation& run, double t) {
            try {
                runTo(run, t);
                return std::optional(run.sample(0));
            } catch (const RunStopped&) {
                return std::optional<Sample>();
            }
        };
        for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
            std::vector<std::unique_ptr<Simulation>> runs;
            std::vector<Goal> goals;
            goals.reserve(count);
            for (const Parameters& start : starts) {
                goals.push_back({runs.emplace_back(spring.start(start)).get(),
                                 3 + 0.1 * static_cast<double>(goals.size())});
            }
            hwy::SetSupportedTargetsForTest(targets);
            spring.abilities.stepTogether(goals, 100'000);
            hwy::SetSupportedTargetsForTest(0);
            QVERIFY2(runs[0]->advanceTo(goals[0].t, 1, nullptr), "the steps were left to be taken singly");
            for (std::size_t i = 0; i < starts.size(); ++i) {
                const std::optional<Sample> alone = outcomeOf(*spring.start(starts[i]), goals[i].t);
                QCOMPARE(alone.has_value(), i != 9);
                QVERIFY(outcomeOf(*runs[i], goals[i].t) == alone);
            }
        }
    }
};

QTEST_APPLESS_MAIN(VerticalPropertiesTest)
#include "vertical_properties_test.moc"
