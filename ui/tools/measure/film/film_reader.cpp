#include "ui/tools/measure/film/film_reader.h"

#include "core/base/errors.h"
#include "core/media/media_files.h"
#include "ui/widgets/messages.h"

#include <map>
#include <utility>

namespace bouncelab {

QImage imageOf(Film& film, int longestSide) {
    QSize size(film.info().size.width, film.info().size.height);
    if (std::max(size.width(), size.height()) > longestSide) {
        size = size.scaled(longestSide, longestSide, Qt::KeepAspectRatio).expandedTo({1, 1});
    }
    Picture picture{{size.width(), size.height()}, Picture::Colours::Rgb};
    film.draw(picture);
    return QImage(picture.bytes.data(), size.width(), size.height(), QImage::Format_RGB32).copy();
}

/// A place in a film. A film can be decoded only forward, so this notes the stamps that it passes.
class FilmReader::Cursor {
public:
    explicit Cursor(std::string path) : path_(std::move(path)) {}

    Film& film() {
        if (!film_) {
            film_ = openFilm(path_);
        }
        if (!film_) {
            throw InputError(tr("it holds only sound").toStdString());
        }
        return *film_;
    }

    /// The image is null if there is no such frame.
    FilmFrame fetch(Wish wish, double shown) {
        constexpr int longestSide = 1920;
        if (wish.direction < 0 && !earlier_.contains(shown)) {
            rewindTo(shown - 2 * tick);
            advanceTo(shown - tick);
        }
        const auto earlier = earlier_.find(shown);
        if (wish.direction < 0 && earlier == earlier_.end()) {
            return {};
        }
        const double rate = film().info().frameRate;
        const double least = wish.direction > 0   ? shown + tick
                             : wish.direction < 0 ? earlier->second - tick
                                                  : wish.time - (rate > 0 ? 0.3 / rate : tick);
        reach(least);
        if (!at_ && wish.direction == 0 && last_) {
            reach(*last_ - tick);
        }
        return at_ ? FilmFrame{imageOf(film(), longestSide), *at_} : FilmFrame();
    }

private:
    static constexpr double tick = 1e-5; ///< In seconds; less than between any two frames.

    /// The first frame from `least` on.
    void reach(double least) {
        constexpr double longestRun = 2; // s; further ahead, a key frame is likely to be nearer
        const auto earlier = at_ ? earlier_.find(*at_) : earlier_.end();
        const bool hasPassed =
            at_ && (earlier == earlier_.end() ? *at_ > least + tick * 2 : earlier->second >= least);
        if (!at_ || hasPassed || least > *at_ + longestRun) {
            rewindTo(least);
        }
        advanceTo(least);
    }

    void rewindTo(double time) {
        at_.reset();
        film().seek(time);
    }

    void advanceTo(double least) {
        while (!at_ || *at_ < least) {
            checkpoint();
            const std::optional<double> before = std::exchange(at_, film().advance());
            if (!at_) {
                return;
            }
            last_ = std::max(last_, at_);
            if (before && *before < *at_) {
                earlier_[*at_] = *before;
            }
        }
    }

    std::string path_;
    std::unique_ptr<Film> film_;
    std::optional<double> at_;
    std::optional<double> last_;       ///< The latest stamp that was seen.
    std::map<double, double> earlier_; ///< From a stamp to the one before.
};

void FilmReader::open(const std::string& path, double time) {
    job_.cancel();
    isBusy_ = false;
    waiting_.reset();
    info_ = {};
    frame_ = {};
    cursor_ = path.empty() ? nullptr : std::make_shared<Cursor>(path);
    emit frameChanged();
    goTo(time);
}

void FilmReader::goTo(double time) {
    fetch({.time = time});
}

void FilmReader::step(int direction) {
    fetch({.direction = direction});
}

void FilmReader::fetch(Wish wish) {
    if (!cursor_) {
        return;
    }
    if (std::exchange(isBusy_, true)) {
        waiting_ = wish;
        return;
    }
    job_.start(
        [this, cursor = cursor_, wish, shown = frame_.time] {
            const FilmFrame frame = cursor->fetch(wish, shown);
            return [this, info = cursor->film().info(), frame] { deliver(info, frame); };
        },
        [this](const std::exception& error) {
            open({}, 0);
            emit failed(causeOf(error));
        });
}

void FilmReader::deliver(const FilmInfo& info, const FilmFrame& frame) {
    isBusy_ = false;
    info_ = info;
    if (!frame.image.isNull()) {
        frame_ = frame;
    }
    if (const std::optional<Wish> next = std::exchange(waiting_, std::nullopt)) {
        fetch(*next);
    }
    frame.image.isNull() ? emit reachedEnd() : emit frameChanged();
}

} // namespace bouncelab
