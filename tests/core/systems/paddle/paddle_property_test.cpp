#include "core/systems/paddle/paddle_model.h"
#include "core/systems/paddle/setup.h"
#include "tests/support/checks.h"
#include "tests/support/contract.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <set>

using namespace bouncelab;
using namespace bouncelab::paddle;
using bouncelab::testing::describeAll;
using std::numbers::pi;

namespace {

/// Seeded scenarios that favour the awkward: zeros, flat starts, starts on the paddle or at the slack length.
class Scenarios {
public:
    explicit Scenarios(std::uint64_t seed) : random_(seed) {}

    /// Each value lies within a factor `spread` of a typical one, and within its limits.
    Parameters next(double spread) {
        Parameters parameters = paddleModel().defaults();
        const auto set = [&](const char* key, double value) {
            const Interval limits = parameters.spec(key).limits;
            parameters.set(key, std::clamp(value, limits.low, limits.high));
            return parameters.number(key);
        };
        const auto near = [&](double typical) { return typical * std::pow(spread, between(-1, 1)); };
        const auto zeroOr = [&](double odds, double value) { return chance(odds) ? 0 : value; };
        const auto eitherWay = [&](double typical) {
            return zeroOr(0.3, near(chance(0.5) ? typical : -typical));
        };

        const double sides = set("sides", std::floor(between(3, 13)));
        const double size = set("size", near(0.3));
        set("mass", near(1));
        set("gravity", zeroOr(0.1, near(10)));
        const double amplitude = set("amplitude", zeroOr(0.3, near(0.3)));
        const double paddleSpeed = amplitude * set("angular_frequency", near(5));
        set("stiffness", zeroOr(0.1, near(20)));
        set("restitution", chance(0.3) ? 1 : zeroOr(0.2, between(0, 0.95)));
        parameters.set("tether", chance(0.5) ? "stretch" : "switched");
        parameters.set("impact", chance(0.7) ? "moving" : "stationary");
        const double angle =
            set("angle", chance(0.3) ? std::floor(between(-3, 4)) * pi / sides : between(-4, 4));
        const double x = set("x", eitherWay(size));
        const double y = set("y", Setup(parameters).depth(angle) + zeroOr(0.4, near(size)));
        set("slack_length", chance(0.3) ? std::hypot(x, y) : zeroOr(0.1, near(2 * size)));
        set("vx", eitherWay(1));
        set("vy", paddleSpeed + zeroOr(0.3, eitherWay(1)));
        set("spin", zeroOr(0.2, eitherWay(10)));
        return parameters;
    }

private:
    double between(double low, double high) {
        return std::lerp(low, high, static_cast<double>(random_() >> 11U) * 0x1p-53);
    }

    bool chance(double odds) { return between(0, 1) < odds; }

    std::mt19937_64 random_;
};

/// Checks a run's samples and events, in time order, against what must always hold.
class Audit {
public:
    explicit Audit(const Parameters& parameters) : setup_(parameters) {}

    std::string sample(const Sample& sample, bool mayLoseEnergy = false) {
        const State& state = sample.state;
        const double balance = sample.energy.total() - sample.energy.work;
        if (!std::isfinite(balance + state[X] + state[Angle])) {
            return fmt::format("no number at {}", sample.t);
        }
        const double paddleSpeed = setup_.amplitude * setup_.omega;
        const double gap = state[Y] - setup_.depth(state[Angle]) - setup_.paddleHeight(sample.t);
        if (gap < -1e-12 * (setup_.size * (1 + std::abs(state[Angle])) + setup_.amplitude +
                            paddleSpeed * sample.t)) {
            return fmt::format("gap of {} at {}", gap, sample.t);
        }
        // A rounding error in the tether's length is worth about ε·k·r² of energy.
        const double length = std::hypot(state[X], state[Y] - setup_.paddleHeight(sample.t));
        const double tether =
            length > 0.999 * setup_.slackLength ? 1e-3 * setup_.stiffness * length * length : 0;
        scale_ =
            std::max(scale_, sample.energy.kinetic + std::abs(sample.energy.gravitational) +
                                 sample.energy.elastic + setup_.mass * (paddleSpeed * paddleSpeed + tether));
        const double gain = balance - balance_.value_or(balance);
        if (gain > 1e-9 * scale_ || (!mayLoseEnergy && gain < -1e-9 * scale_)) {
            return fmt::format("energy off by {} of {} at {}", gain, scale_, sample.t);
        }
        if (!balance_ || mayLoseEnergy) {
            balance_ = balance;
        }
        return {};
    }

    std::string event(const Event& event) {
        const std::string fault = sample(event.before);
        return fault.empty() ? sample(event.after, isLanding(event) && setup_.restitution < 1) : fault;
    }

private:
    Setup setup_;
    double scale_ = 0;
    std::optional<double> balance_;
};

/// Runs for ten typical times. One that needs more than `budget` between two samples must at least move on.
std::string runFault(const Parameters& parameters, Budget budget, bool mustEnd,
                     std::set<std::size_t>& kinds) {
    const auto simulation = paddleModel().start(parameters);
    Audit audit(parameters);
    const double interval = paddleModel().timeScale(parameters) / 10;
    for (int i = 0; i <= 100; ++i) {
        std::vector<Event> events;
        const bool finished = simulation->advanceTo(i * interval, budget, &events);
        for (const Event& event : events) {
            kinds.insert(event.kind);
            if (std::string fault = audit.event(event); !fault.empty()) {
                return fault;
            }
        }
        if (!finished) {
            const double reached = simulation->time();
            const bool stuck = !simulation->advanceTo(i * interval, budget, nullptr) &&
                               (mustEnd || simulation->time() <= reached);
            return stuck ? fmt::format("stuck from {} to {}", reached, simulation->time()) : "";
        }
        if (std::string fault = audit.sample(simulation->sample(0)); !fault.empty()) {
            return fault;
        }
    }
    return {};
}

Parameters shifted(const Parameters& parameters, const State& direction, double amount) {
    State start = Setup(parameters).start;
    std::ranges::transform(start, direction, start.begin(),
                           [&](double value, double change) { return value + amount * change; });
    return startingFrom(parameters, start).value();
}

/// The largest difference between the tangent flow and differences of fourth order, relative to the
/// deviation.
double tangentError(const Parameters& parameters, const State& direction, double t, double step) {
    const auto flow = paddleModel().abilities.tangentFlow(parameters, 0, direction);
    while (!flow->advanceTo(t, 7)) {
    }
    const auto end = [&](double steps, std::size_t column) {
        const auto simulation = paddleModel().start(shifted(parameters, direction, steps * step));
        runTo(*simulation, t);
        return simulation->sample(0).state[column];
    };
    const Deviation deviation = flow->deviation();
    double error = 0;
    double largest = 1; // The size at the start, since contact can wipe the deviation out.
    for (std::size_t column = 0; column < direction.size(); ++column) {
        const double expected =
            (8 * (end(1, column) - end(-1, column)) - (end(2, column) - end(-2, column))) / (12 * step);
        error += std::abs(deviation.direction[column] * std::exp(deviation.logScale) - expected);
        largest = std::max(largest, std::abs(expected));
    }
    return error / largest;
}

/// PADDLE_RUNS asks for a longer search than the usual one.
int runCount() {
    return std::max(600, qEnvironmentVariableIntValue("PADDLE_RUNS"));
}

} // namespace

class PaddlePropertyTest : public QObject {
    Q_OBJECT

private slots:
    void nothingPenetratesAndEnergyBalances_data() {
        QTest::addColumn<double>("spread");
        QTest::newRow("everyday") << 4.0;
        QTest::newRow("wide") << 100.0;
        QTest::newRow("to the limits") << 1e6;
    }

    void nothingPenetratesAndEnergyBalances() {
        QFETCH(double, spread);
        Scenarios scenarios(1);
        std::set<std::size_t> kinds;
        const bool everyday = spread < 10;
        for (int run = 0; run < (everyday ? runCount() : runCount() / 4); ++run) {
            const Parameters parameters = scenarios.next(spread);
            QVERIFY(paddleModel().check(parameters).empty());
            const std::string fault = runFault(parameters, everyday ? 100000 : 500, everyday, kinds);
            QVERIFY2(fault.empty(), (fault + describeAll(parameters)).c_str());
        }
        QVERIFY(kinds.size() >= 6);
    }

    void bodyJammedBetweenPaddleAndTetherMovesOn() {
        // With the slack length equal to the size, an upright body meets paddle and switched tether at once.
        Scenarios scenarios(4);
        std::set<std::size_t> kinds;
        for (int run = 0; run < 200; ++run) {
            Parameters parameters =
                scenarios.next(4).with("tether", "switched").with("x", 0.0).with("vx", 0.0);
            parameters.set("slack_length", parameters.number("size"));
            parameters.set("stiffness", 3000.0);
            const std::string fault = runFault(parameters, 2000, false, kinds);
            QVERIFY2(fault.empty(), (fault + describeAll(parameters)).c_str());
        }
        QVERIFY(kinds.contains(static_cast<std::size_t>(Kind::Hold)));
    }

    void slicingBudgetsCloningAndTangentsChangeNoBit() {
        Scenarios scenarios(2);
        for (int run = 0; run < 200; ++run) {
            const Parameters parameters = scenarios.next(4);
            const std::string fault =
                testing::slicingFault(paddleModel(), parameters, 4 * paddleModel().timeScale(parameters));
            QVERIFY2(fault.empty(), (fault + describeAll(parameters)).c_str());
        }
    }

    void stageIsFiniteForAnyScenario() {
        Scenarios scenarios(3);
        for (int run = 0; run < 100; ++run) {
            const Parameters parameters = scenarios.next(run % 2 == 0 ? 4 : 1e6);
            const auto stage = paddleModel().stage(parameters, 30);
            QVERIFY(std::isnormal(stage->bounds().x.length()) && std::isnormal(stage->bounds().y.length()));
            for (const auto& shape :
                 stage->draw({paddleModel().start(parameters)->sample(0)}, {stage->bounds(), true})) {
                const auto* path = std::get_if<Path>(&shape);
                QVERIFY(path == nullptr || std::ranges::all_of(path->points, [](Point point) {
                            return std::isfinite(point.x + point.y);
                        }));
            }
        }
    }

    void tangentFlowMatchesFiniteDifferences() {
        const auto scenario = [](auto... changes) {
            return testing::parametersOf(paddleModel(), {{"amplitude", 0.3},
                                                         {"angular_frequency", 2.0},
                                                         {"slack_length", 1.0},
                                                         {changes.first, changes.second}...});
        };
        using std::pair;
        const std::vector<std::tuple<Parameters, double, std::vector<Kind>>> cases{
            {scenario(), 1.5, {Kind::Bounce, Kind::Taut, Kind::Slack}},
            {scenario(pair{"tether", "switched"}), 1.5, {Kind::Bounce, Kind::Taut, Kind::Slack}},
            {scenario(pair{"impact", "stationary"}, pair{"restitution", 0.8}), 1.5, {Kind::Bounce}},
            {scenario(pair{"restitution", 0.0}, pair{"sides", 8.0}), 0.6, {Kind::Pivot}},
            {scenario(pair{"restitution", 0.3}, pair{"tether", "switched"}), 4, {Kind::Rest, Kind::Taut}},
            {scenario(pair{"restitution", 0.0}, pair{"sides", 12.0}, pair{"angular_frequency", 7.0}),
             1.2,
             {Kind::Pivot, Kind::Lift}},
        };
        for (const auto& [parameters, t, kinds] : cases) {
            std::vector<Event> events;
            runTo(*paddleModel().start(parameters), t, &events);
            for (const Kind kind : kinds) {
                QVERIFY2(std::ranges::count(events, static_cast<std::size_t>(kind), &Event::kind) > 0,
                         describeAll(parameters).c_str());
            }
            for (std::size_t column = 0; column < 6; ++column) {
                State direction{};
                direction[column] = 1;
                const double error = tangentError(parameters, direction, t, 2e-6);
                QVERIFY2(error < 1e-5,
                         fmt::format("{} in column {}:{}", error, column, describeAll(parameters)).c_str());
            }
        }
    }

    void tangentFlowFollowsAHeldTether() {
        const Parameters parameters = testing::parametersOf(
            paddleModel(), {{"tether", "switched"}, {"amplitude", 0.0}, {"x", 0.0}, {"y", 2.0}, {"vx", 5.0}});
        VERIFY_NEAR(tangentError(parameters, {0, 0, 0, 1, 0, 0}, 0.4, 1e-4), 0, 1e-8);
    }

    void deviationGrowsAtTheRateOfAnUnstableBounce() {
        // A square bounces on a vertex. Each flight of time T adds T·spin to the tilt, and each impact adds
        // 2·v·size·tilt/gyration to the spin, so the multiplier solves μ + 1/μ = 2 + 2·v·T·size/gyration.
        const auto flow = paddleModel().abilities.tangentFlow(
            testing::parametersOf(paddleModel(),
                                  {{"sides", 4.0}, {"amplitude", 0.0}, {"angle", 0.0}, {"vx", 0.0}}),
            0, {0, 0, 1, 0, 0, 0});
        const double flight = 2 * std::sqrt(2 * 1.2 / 9.81);
        const auto logSizeAt = [&](double t) {
            flow->advanceTo(t, 1000000);
            return std::log(std::abs(flow->deviation().direction[Angle])) + flow->deviation().logScale;
        };
        const double early = logSizeAt(100 * flight);
        VERIFY_NEAR((logSizeAt(1100 * flight) - early) / 1000,
                    std::acosh(1 + 9.81 * flight * flight / 2 * 3 / 0.3), 1e-9);
    }
};

QTEST_APPLESS_MAIN(PaddlePropertyTest)
#include "paddle_property_test.moc"
