#include "ui/tools/measure/film/recording_import.h"

#include "core/import/data_files.h"
#include "ui/tools/measure/film/ball_dialog.h"
#include "ui/tools/measure/film/film_viewer.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"

#include <QFileInfo>

namespace bouncelab {

std::shared_ptr<const Measurement> importRecording(QWidget* parent, const QString& path,
                                                   const Parameters& options, std::optional<double> askAt) {
    const std::string file = path.toStdString();
    const QString doing = dataKindOf(file) == DataKind::Sound ? FilmViewer::tr("Listening for impacts…")
                                                              : FilmViewer::tr("Following the ball…");
    std::shared_ptr<const Measurement> found;
    attempt(parent, FilmViewer::tr("“%1” was not imported.").arg(QFileInfo(path).fileName()), [&] {
        for (QString problem; !found;) {
            const std::optional<BallHint> hint =
                askAt ? askForBall(parent, file, *askAt, problem) : std::nullopt;
            if (askAt && !hint) {
                return;
            }
            try {
                const SlowWork work(parent, doing);
                aside([&] { found = importData(file, options, hint); });
            } catch (const BallNotFound& error) {
                problem = asSentence(error.what());
                askAt = hint ? hint->time : 0;
            } catch (const InputError& error) {
                throw InputError(asSentence(error.what()).toStdString());
            }
        }
    });
    return found;
}

} // namespace bouncelab
