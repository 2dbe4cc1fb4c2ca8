// Each kind of input at its usual size, at ten times that, and just past its limit.

#include "tests/bench/whole_process.h"
#include "tests/support/film_files.h"
#include "tests/support/made_sounds.h"
#include "tests/support/zip_files.h"

#include <fmt/format.h>

#include <numbers>
#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Json = nlohmann::json;
/// Writes an input of this size, whose name begins with `stem`, and gives the command that takes it.
using Maker = QStringList (*)(const std::string& stem, int size);

QStringList commandOn(const char* verb, const std::string& path) {
    return {verb, QString::fromStdString(path)};
}

QStringList tenSecondsOf(const char* system, const Json& parameters, const std::string& stem) {
    const Json file{{"format", "bouncelab"}, {"version", 1}, {"system", system}, {"parameters", parameters}};
    writeFile(stem + ".bounce", file.dump());
    return commandOn("run", stem + ".bounce") + QStringList{"--until", "10"};
}

Json polygonOf(int sides, double radius) {
    Json pieces;
    const double step = 2 * std::numbers::pi / sides;
    for (int i = 0; i < sides; ++i) {
        const int next = (i + 1) % sides;
        pieces.push_back({{"type", "segment"},
                          {"x1", radius * std::cos(i * step)},
                          {"y1", radius * std::sin(i * step)},
                          {"x2", radius * std::cos(next * step)},
                          {"y2", radius * std::sin(next * step)}});
    }
    return pieces;
}

QStringList drawing(const std::string& stem, int pieces) {
    return tenSecondsOf(
        "arena",
        {{"pieces", polygonOf(pieces, 2)}, {"balls", 1000}, {"restitution", 1}, {"x", 0.5}, {"y", 0}}, stem);
}

/// They collide, at the same density whatever their number.
QStringList listedBalls(const std::string& stem, int count) {
    const int across = static_cast<int>(std::ceil(std::sqrt(count)));
    Json bodies;
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, across);
        bodies.push_back({{"x", column - across / 2.0},
                          {"y", row - across / 2.0},
                          {"vx", std::cos(i)},
                          {"vy", std::sin(i)},
                          {"radius", 0.3}});
    }
    return tenSecondsOf("arena",
                        {{"pieces", polygonOf(8, across)},
                         {"bodies", bodies},
                         {"start", "listed"},
                         {"collisions", true},
                         {"gravity", 0},
                         {"restitution", 1}},
                        stem);
}

QStringList throwing(const std::string& stem, int count) {
    Json throws;
    for (int i = 0; i < count; ++i) {
        throws.push_back({{"t", 10.0 * i / count}, {"y", 0.1}, {"vy", -5}});
    }
    return tenSecondsOf("floor", {{"throws", throws}}, stem);
}

/// Three seconds of a drop from 1 m at restitution 0.8, with a millimetre of noise.
std::string dropRows(int rows, const char* form, unsigned seed = 1) {
    std::mt19937 random(seed);
    std::normal_distribution noise(0.0, 1e-3);
    std::string text;
    double speed = std::sqrt(2 * 9.81);
    double launch = -speed / 9.81;
    for (int row = 0; row < rows; ++row) {
        const double t = 3.0 * row / rows;
        for (; t - launch > 2 * speed / 9.81; speed *= 0.8) {
            launch += 2 * speed / 9.81;
        }
        text += fmt::format(fmt::runtime(form), t,
                            (t - launch) * (speed - 9.81 * (t - launch) / 2) + noise(random));
    }
    return text;
}

std::string dropTable(int rows, unsigned seed) {
    return "time (s),height (m)\n" + dropRows(rows, "{:.6f},{:.4f}\n", seed);
}

QStringList table(const std::string& stem, int rows) {
    writeFile(stem + ".csv", dropTable(rows, 1));
    return commandOn("fit", stem + ".csv");
}

QStringList workbook(const std::string& stem, int rows) {
    writeZip(stem + ".xlsx",
             {{"xl/workbook.xml", R"(<workbook xmlns:r="r"><sheet name="A" r:id="1"/></workbook>)"},
              {"xl/_rels/workbook.xml.rels", R"(<a><b Id="1" Target="a.xml"/></a>)"},
              {"xl/a.xml", "<worksheet><row><c><v>time (s)</v></c><c><v>height (m)</v></c></row>" +
                               dropRows(rows, "<row><c><v>{:.6f}</v></c><c><v>{:.4f}</v></c></row>") +
                               "</worksheet>"}});
    return commandOn("fit", stem + ".xlsx");
}

QStringList wholeClass(const std::string& stem, int files) {
    QDir().mkpath(QString::fromStdString(stem));
    for (int file = 0; file < files; ++file) {
        writeFile(fmt::format("{}/{}.csv", stem, file), dropTable(300, static_cast<unsigned>(file) + 1));
    }
    return commandOn("fit", stem);
}

/// One drop, and then faint noise.
QStringList sound(const std::string& stem, int seconds) {
    Sound made = madeDrop(1, Hardship::Quiet).sound;
    std::mt19937 random(1);
    std::normal_distribution noise(0.0F, 1e-4F);
    while (static_cast<double>(made.samples.size()) < seconds * made.rate) {
        made.samples.push_back(noise(random));
    }
    writeFile(stem + ".wav", wavOf(made));
    return commandOn("fit", stem + ".wav");
}

/// Past the limit, a few small frames are enough.
QStringList film(const std::string& stem, int seconds) {
    const auto duration = static_cast<double>(seconds);
    writeFilm(seconds > 1800 ? FilmPlan{.size = {64, 64}, .duration = duration, .rate = 1}
                             : FilmPlan{.size = {480, 640}, .duration = duration},
              QString::fromStdString(stem + ".mp4"));
    return commandOn("fit", stem + ".mp4");
}

void take(benchmark::State& state, Maker make) {
    const QTemporaryDir folder;
    const QStringList command = make(folder.filePath("input").toStdString(), static_cast<int>(state.range()));
    for ([[maybe_unused]] auto turn : state) {
        const Outcome outcome = runCommand(command, 2);
        state.counters["peak_MB"] = outcome.peakMegabytes;
        state.counters["status"] = outcome.status;
        state.SetLabel(outcome.status == 0 ? "" : outcome.lastError.toStdString());
    }
}

} // namespace

BENCHMARK_CAPTURE(take, pieces, drawing)->Arg(200)->Arg(2000)->Arg(20'001)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, listed_balls, listedBalls)->Arg(100)->Arg(1000)->Arg(20'001)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, throws, throwing)->Arg(10)->Arg(100)->Arg(1001)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, table_rows, table)->Arg(300)->Arg(3000)->Arg(200'002)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, workbook_rows, workbook)->Arg(300)->Arg(3000)->Arg(200'002)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, class_files, wholeClass)->Arg(30)->Arg(300)->Arg(501)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, sound_seconds, sound)->Arg(10)->Arg(100)->Arg(610)->Apply(oneProcess);
BENCHMARK_CAPTURE(take, film_seconds, film)->Arg(3)->Arg(30)->Arg(1810)->Apply(oneProcess);

BENCHMARK_MAIN();
