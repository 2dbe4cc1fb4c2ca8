#pragma once

#include "core/media/film.h"
#include "core/run/job.h"

#include <QImage>
#include <QObject>

namespace bouncelab {

/// The present frame of `film`, made smaller if a side is longer than `longestSide`.
QImage imageOf(Film& film, int longestSide);

struct FilmFrame {
    QImage image;
    double time = 0;
};

/// Fetches a film's frames on a thread of its own. A wish that is still waiting gives way to the next.
class FilmReader : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// An empty path closes the film.
    void open(const std::string& path, double time);
    /// To the frame that is nearest.
    void goTo(double time);
    /// To the next frame, or with −1 to the one before.
    void step(int direction);

    /// Null until the first has come.
    [[nodiscard]] const FilmFrame& frame() const { return frame_; }
    [[nodiscard]] const FilmInfo& info() const { return info_; }
    [[nodiscard]] bool isBusy() const { return isBusy_; }

signals:
    void frameChanged();
    void reachedEnd();
    void failed(const QString& cause);

private:
    class Cursor;
    struct Wish {
        double time = 0;
        int direction = 0; ///< If not 0, the time does not count.
    };

    void fetch(Wish wish);
    void deliver(const FilmInfo& info, const FilmFrame& frame);

    std::shared_ptr<Cursor> cursor_;
    FilmInfo info_;
    FilmFrame frame_;
    std::optional<Wish> waiting_;
    bool isBusy_ = false;
    Job job_;
};

} // namespace bouncelab
