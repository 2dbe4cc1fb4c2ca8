// Runs with no QCoreApplication, as the library's hosts do.
#include <bouncelab/bouncelab.h>

#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <future>
#include <limits>
#include <numbers>
#include <tuple>

using namespace bouncelab;

namespace {

constexpr double g = 9.81;

bool within(double tolerance, double found, double expected) {
    return std::abs(found - expected) <= tolerance;
}

/// Whether `call` throws a Fault whose message holds `words`.
template <class Fault, class Call>
bool throws(std::string_view words, const Call& call) {
    try {
        call();
    } catch (const Fault& error) {
        const bool named = std::string_view(error.what()).find(words) != std::string_view::npos;
        if (!named) {
            qWarning("the message is: %s", error.what());
        }
        return named;
    }
    return false;
}

#define REFUSED(words, expression) QVERIFY(throws<InputError>(words, [&] { static_cast<void>(expression); }))

Scenario drop() {
    return Scenario("floor").set("height", 2).set("gravity", g).set("restitution", 0.8);
}

Scenario crowd(double balls) {
    return Scenario("bowl").set("balls", balls).set("spacing", 1e-5).set("x", 0.3).set("height", 0.9);
}

bool same(const Simulation& a, const Simulation& b) {
    return a.time() == b.time() && a.eventCount() == b.eventCount() &&
           std::ranges::equal(a.positions(), b.positions(),
                              [](Position p, Position q) { return p.x == q.x && p.y == q.y; });
}

std::filesystem::path pathIn(const QTemporaryDir& folder, const QString& name) {
    return folder.filePath(name).toStdU16String();
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void describesTheSystems() {
        const System floor("floor");
        QCOMPARE(floor.columns(), (std::vector<std::string>{"height", "velocity"}));
        QCOMPARE(floor.columnUnit("velocity"), "m/s");
        QCOMPARE(floor.energyUnit(), "J/kg");
        QCOMPARE(floor.parameter("height").unit(), "m");
        const Parameter restitution = floor.parameter("restitution");
        QVERIFY(restitution.defaultNumber() == 0.7 && restitution.minimum() == 0 &&
                restitution.maximum() == 1);
        const Parameter shape = System("bowl").parameter("shape");
        QVERIFY(!shape.isNumber() && shape.defaultText() == "circle" && shape.choices().size() == 4);
        REFUSED("one of circle", shape.minimum());
        REFUSED("did you mean \"floor\"", System("flor"));
        REFUSED("did you mean \"height\"", floor.parameter("hieght"));
        QVERIFY(version().find('.') != std::string::npos);
    }

    void everySystemRunsAsItIsDescribed() {
        QVERIFY(System::all().size() >= 8);
        for (const System& system : System::all()) {
            Scenario scenario(system.name());
            for (const Parameter& parameter : system.parameters()) {
                QVERIFY(!parameter.help().empty());
                scenario.set(parameter.key(), parameter.defaultText());
                QCOMPARE(scenario.text(parameter.key()), parameter.defaultText());
            }
            QCOMPARE(scenario.toJson(), Scenario(system.name()).toJson());
            Simulation simulation(scenario);
            const std::vector<Event> events = simulation.advanceAndListEvents(3);
            QCOMPARE(simulation.eventCount(), events.size());
            for (const Event& event : events) {
                QCOMPARE(std::ranges::count(system.eventKinds(), event.kind()), 1);
            }
            const State state = simulation.state();
            const Position place = simulation.positions().at(0);
            const bool plane = system.columns().front() == "x";
            QVERIFY(place.x == (plane ? state["x"] : 0) && place.y == state[plane ? "y" : "height"]);
        }
    }

    void aDropKeepsToTheGeometricSeries() {
        Simulation simulation(drop());
        simulation.advanceTo(0.5);
        QVERIFY(within(1e-14, simulation.state()["height"], 2 - g / 8));
        QVERIFY(within(1e-13, simulation.state().kineticEnergy(), g * g / 8));
        QVERIFY(within(1e-13, simulation.state().energy(), 2 * g));
        const std::vector<Event> events = simulation.advanceAndListEvents(4);
        QCOMPARE(events.size(), std::size_t{5});
        double speed = std::sqrt(4 * g);
        double time = speed / g;
        for (const Event& event : events) {
            QVERIFY(event.kind() == "bounce" && event.ball() == 0 && within(1e-14, event.time(), time));
            QVERIFY(within(1e-13, event.before()["velocity"], -speed));
            speed *= 0.8;
            QVERIFY(within(1e-13, event.after()["velocity"], speed));
            time += 2 * speed / g;
        }
        QVERIFY(simulation.time() == 4 && simulation.state().time() == 4);
    }

    void aSpringSwingsAndItsSupportDoesTheWork() {
        Scenario spring("spring");
        spring.set("gravity", 0).set("damping", 0).set("mass", 2).set("stiffness", 8).set("height", 0.1);
        Simulation free(spring.set("drive_amplitude", 0));
        free.advanceTo(7);
        QVERIFY(within(1e-14, free.state()["height"], 0.1 * std::cos(14.0)));
        Simulation driven(spring.set("drive_amplitude", 0.05).set("drive_frequency", 1 / std::numbers::pi));
        driven.advanceTo(7);
        QVERIFY(driven.state().work() > 0.1);
        QVERIFY(within(1e-12, driven.state().energy() - driven.state().work(), 8 * 0.01 / 2));
    }

    void anUprightSwingIsAPlainSpring() {
        // It hangs at rest a weight over the stiffness below its length.
        Simulation simulation(Scenario("swing").set("stiffness", 4 * g).set("x", 0).set("y", -1.375));
        simulation.advanceTo(2);
        QVERIFY(within(1e-10, simulation.state()["y"], -1.25 - 0.125 * std::cos(2 * std::sqrt(4 * g))));
    }

    void aBallFallsOntoASheetThatGivesNoEnergy() {
        Simulation simulation(Scenario("sheet").set("y", 1.3).set("ball_radius", 0.3));
        const double energy = simulation.state().energy();
        QVERIFY(within(1e-9, simulation.advanceAndListEvents(0.8).at(0).time(), std::sqrt(2 / g)));
        QVERIFY(simulation.state()["vy"] > 0 && simulation.state().energy() <= energy + 1e-9);
    }

    void eachBallOfAnEnsembleLandsOnTheCircle() {
        Simulation simulation(crowd(5001).set("radius", 1).set("gravity", g));
        const std::vector<Position> starts = simulation.positions();
        const std::vector<Event> events = simulation.advanceAndListEvents(0.43);
        QVERIFY(simulation.ballCount() == 5001 && starts.size() == 5001 && events.size() == 5001);
        QVERIFY(std::ranges::is_sorted(events, {}, &Event::time));
        for (const Event& event : events) {
            const double x = 0.3 + (static_cast<double>(event.ball()) - 2500) * 1e-5;
            QVERIFY(within(1e-15, starts[event.ball()].x, x));
            QVERIFY(within(1e-14, event.time(), std::sqrt(2 * (0.9 - 1 + std::sqrt(1 - x * x)) / g)));
            QVERIFY(within(1e-13, simulation.state(event.ball()).energy(), 0.9 * g));
        }
    }

    void stepsThreadsAndCopiesChangeNoBit() {
        Simulation whole(crowd(5000));
        whole.advanceTo(20);
        Simulation stepped(crowd(5000), 1);
        stepped.advanceTo(7.3, [](const Event&) {});
        Simulation copy(drop());
        copy = stepped;
        auto other = std::async(std::launch::async, [&] { copy.advanceTo(20); });
        stepped.advanceTo(11);
        stepped.advanceTo(20);
        other.get();
        QVERIFY(same(stepped, whole) && same(copy, whole));
        Simulation greedy(crowd(5000), std::numeric_limits<std::size_t>::max());
        greedy.advanceTo(20);
        QVERIFY(same(greedy, whole));
    }

    void eventsTellThePieceAndTheOtherBall() {
        // Ball 1 hits ball 0, which goes on to the right wall of the usual box.
        Simulation simulation(Scenario::parse(R"({"format": "bouncelab", "version": 1, "system": "arena",
            "parameters": {"gravity": 0, "collisions": true, "ball_radius": 0.1, "start": "listed",
                           "bodies": [{"x": 0.5, "y": 1.5}, {"x": 0, "y": 1.5, "vx": 1}]}})"));
        const std::vector<Event> events = simulation.advanceAndListEvents(0.8);
        QCOMPARE(events.size(), std::size_t{3});
        QVERIFY(events[0].other() == 1U && events[1].other() == 0U && !events[0].piece());
        QVERIFY(within(1e-12, events[0].time(), 0.3) && within(1e-12, events[0].after()["vx"], 1));
        QVERIFY(events[2].piece() == 1U && !events[2].other());
    }

    void aListenerThatThrowsLosesNoEvent() {
        Simulation whole(crowd(5000));
        whole.advanceTo(30);
        Simulation simulation(crowd(5000));
        std::uint64_t heard = 0;
        const auto listen = [&](const Event&) {
            if (++heard == 10) {
                throw std::domain_error("enough");
            }
        };
        QVERIFY(throws<std::domain_error>("enough", [&] { simulation.advanceTo(20, listen); }));
        REFUSED("unfinished", simulation.state());
        Simulation copy = simulation;
        simulation.advanceTo(30, listen);
        copy.advanceTo(30);
        QVERIFY(heard == whole.eventCount() && same(simulation, whole) && same(copy, whole));
    }

    void misuseIsRefusedAndChangesNothing() {
        Simulation simulation(drop());
        simulation.advanceTo(1);
        for (const double time : {0.5, 1e13, std::nan(""), std::numeric_limits<double>::infinity()}) {
            REFUSED("must be from 1 to 1e12", simulation.advanceTo(time));
        }
        REFUSED("from 0 to 0", simulation.state(1));
        REFUSED("did you mean \"velocity\"", simulation.state()["velocty"]);
        QVERIFY(simulation.time() == 1 && simulation.eventCount() == 1);
        REFUSED("inside its own", simulation.advanceTo(2, [&](const Event&) { simulation.advanceTo(3); }));
        REFUSED("unfinished",
                simulation.advanceTo(3, [&](const Event&) { std::ignore = simulation.time(); }));
        simulation.advanceTo(3);
        QVERIFY(simulation.eventCount() == 3);
    }

    void aRunThatCannotGoOnStaysStopped() {
        // Beyond √(stiffness/−cubic_stiffness) = 1 the spring pushes outwards.
        Simulation simulation(Scenario("spring")
                                  .set("gravity", 0)
                                  .set("stiffness", 1)
                                  .set("cubic_stiffness", -1)
                                  .set("height", 2));
        const State start = simulation.state();
        QVERIFY(throws<RunStopped>("", [&] { simulation.advanceTo(100); }));
        QVERIFY(throws<RunStopped>("", [&] { simulation.advanceTo(200); }));
        QVERIFY(throws<RunStopped>("", [&] { std::ignore = simulation.state(); }));
        QCOMPARE(start["height"], 2);
    }

    void valuesAreCheckedAsInFiles() {
        Scenario scenario = crowd(3);
        const Scenario before = scenario;
        REFUSED("a number from 0 to 1", scenario.set("restitution", 1.5));
        REFUSED("a number from", scenario.set("x", std::nan("")));
        REFUSED("a whole number", scenario.set("balls", 2.5));
        REFUSED("one of circle", scenario.set("shape", "cube"));
        REFUSED("one of double", scenario.set("precision", 33));
        REFUSED("did you mean \"radius\"", scenario.set("raduis", 1));
        REFUSED("did you mean \"radius\"", scenario.text("raduis"));
        REFUSED("not a number", scenario.number("shape"));
        REFUSED("duration", scenario.setDuration(-1));
        QCOMPARE(scenario.toJson(), before.toJson());
        QCOMPARE(scenario.set("precision", 32).text("precision"), "32");

        scenario.set("x", 5);
        REFUSED("\"x\"", Simulation(scenario));
        REFUSED("\"x\"", scenario.toJson());
        scenario.set("radius", 10).set("ceiling", 20).set("height", 9).validate();
        QCOMPARE(before.number("x"), 0.3);
        QVERIFY(before.warnings().empty() && !crowd(3).set("spacing", 1e-20).warnings().empty());
    }

    void filesComeBackAsTheyWere() {
        const QTemporaryDir folder;
        const auto path = pathIn(folder, "Bälle 球.bounce");
        Scenario preset = Scenario::load(BOUNCELAB_SOURCE_DIR "/resources/presets/11-classic-table.bounce");
        preset.setTitle("Größe \"1\"").setDuration(2.5).set("x", 0.1 + 0.2).save(path);
        QVERIFY(QFile::exists(folder.filePath("Bälle 球.bounce")));
        const Scenario again = Scenario::load(path);
        QVERIFY(again.title() == "Größe \"1\"" && again.duration() == 2.5 && again.number("x") == 0.1 + 0.2);
        QCOMPARE(again.system().name(), "bowl");
        QVERIFY(again.toJson().find("\"followed_ball\": 127") != std::string::npos);
        QCOMPARE(Scenario::parse(again.toJson()).toJson(), preset.toJson());

        REFUSED("\"x\"", preset.set("x", 1e4).save(path));
        QCOMPARE(Scenario::load(path).toJson(), again.toJson());
        REFUSED("16 MiB", Scenario(again).setTitle(std::string(17U << 20U, 'a')).toJson());
        REFUSED("cannot be read", Scenario::load(pathIn(folder, "none.bounce")));
        REFUSED("line 1", Scenario::parse("{\"format\" 1}"));
        QVERIFY(throws<OutputError>("does not exist", [&] { again.save(pathIn(folder, "no/a.bounce")); }));
#ifndef _WIN32
        REFUSED("UTF-8", again.save(pathIn(folder, "") / "\xE4.bounce"));
#endif
    }

    void theHostsLocaleChangesNothing_data() {
        QTest::addColumn<QString>("language");
        QTest::newRow("a decimal comma, and an I that is not the capital of i") << "tr_TR";
#ifdef NDEBUG // the JSON library asserts that the mark has one byte
        QTest::newRow("a decimal mark of two bytes") << "ps_AF";
#endif
    }

    void theHostsLocaleChangesNothing() {
        QFETCH(QString, language);
        if (!QFile::exists("/usr/share/i18n/locales/" + language)) {
            QSKIP("this needs the GNU C library's locale sources");
        }
        const auto outcome = [] {
            Scenario scenario = Scenario::parse(R"({"format": "bouncelab", "version": 1, "system": "bowl",
                "parameters": {"balls": 2, "radius": 1234.5, "ceiling": 2e3, "x": 2.5e-1, "precision": 32}})");
            Simulation simulation(scenario.set("height", "0.75").set("shape", "CIRCLE"));
            simulation.advanceTo(2);
            return std::tuple(scenario.number("radius"), scenario.toJson(), simulation.state()["x"]);
        };
        const auto plain = outcome();
        QCOMPARE(std::get<0>(plain), 1234.5);

        const QTemporaryDir locales;
        const QString name = language + ".UTF-8";
        QCOMPARE(QProcess::execute("localedef", {"-i", language, "-f", "UTF-8", locales.filePath(name)}), 0);
        qputenv("LOCPATH", QFile::encodeName(locales.path()));
        const auto restore = qScopeGuard([] {
            qunsetenv("LOCPATH");
            std::setlocale(LC_ALL, "C");
        });
        QVERIFY(std::setlocale(LC_ALL, qPrintable(name)) != nullptr);
        QVERIFY(std::localeconv()->decimal_point[0] != '.');
        QVERIFY(outcome() == plain);
    }
};

QTEST_APPLESS_MAIN(LibraryTest)
#include "library_test.moc"
