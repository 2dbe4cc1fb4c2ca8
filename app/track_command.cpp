#include "app/commands.h"

#include "app/data_options.h"
#include "app/json_summary.h"
#include "core/base/csv.h"
#include "core/base/files.h"
#include "core/base/numbers.h"
#include "core/import/recordings.h"
#include "core/media/media_files.h"

#include <QFileInfo>

namespace bouncelab {
namespace {

DataTable trackTable(const FilmTrack& track) {
    const auto toPlaces = [](double value, double parts) { return std::round(value * parts) / parts; };
    DataTable table{{"t", "x", "y"}, std::vector<std::vector<double>>(3)};
    for (const TrackPoint& point : track) {
        table.columns[0].push_back(toPlaces(point.time, 1e6));
        table.columns[1].push_back(toPlaces(point.place.x, 100));
        table.columns[2].push_back(toPlaces(point.place.y, 100));
    }
    return table;
}

} // namespace

int trackCommand(const QStringList& arguments) {
    const Parameters defaults(readingOptions());
    CommandLine line(
        QStringLiteral("track VIDEO [OPTIONS]"),
        {{"csv", "Writes t,x,y: seconds, and pixels from the top left of the upright picture.", "F"},
         optionFor(defaults.spec(keys::reading::from)),
         optionFor(defaults.spec(keys::reading::to)),
         ballOption()},
        CommandLine::Input::Data);
    if (!line.parse(arguments, 1)) {
        return 0;
    }
    const Parameters options = givenOptions(line, readingOptions());
    const std::optional<BallHint> hint = givenBall(line);
    const QString path = line.positional(0);
    const auto csvPath = line.value("csv");
    CommandLine::checkOutputs(path, line.values("csv"));

    FoundBall ball;
    FilmInfo info;
    workOnFile(path, [&] {
        const std::unique_ptr<Film> film = openFilm(path.toStdString());
        if (!film) {
            throw InputError("this is a sound and no film; bouncelab fit finds the impacts in it");
        }
        info = film->info();
        ball = followBall(*film, options, hint);
    });
    if (csvPath) {
        writeFile(csvPath->toStdString(), delimited(trackTable(ball.track)));
    }
    for (const std::string& doubt : ball.doubts) {
        line.warn(doubt);
    }
    printSummary({{"points", ball.track.size()},
                  {"from", toJson(ball.track.front().time)},
                  {"to", toJson(ball.track.back().time)},
                  {"motion", ball.swings ? "spring" : "floor"},
                  {"ball_pixels", toJson(roundedTo(ball.diameter, 4))},
                  {"frame_size", {info.size.width, info.size.height}},
                  {"warnings", line.warnings()},
                  {"data", QFileInfo(path).fileName().toStdString()}});
    return 0;
}

} // namespace bouncelab
