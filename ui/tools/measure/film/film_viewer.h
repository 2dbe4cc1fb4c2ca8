#pragma once

#include "ui/tools/measure/film/film_reader.h"
#include "ui/tools/measure/film/frame_view.h"

#include <QTimer>

class QHBoxLayout;
class QLabel;
class QSlider;

namespace bouncelab {

/// A film's frame over the controls that step through it.
class FilmViewer : public QWidget {
    Q_OBJECT

public:
    explicit FilmViewer(QWidget* parent = nullptr);

    [[nodiscard]] FilmReader& reader() { return reader_; }
    [[nodiscard]] FrameView& view() const { return *view_; }
    /// The time is shown divided by this, as the charts show it.
    void setSlowMotion(double factor);
    void addButton(QAction* action);
    void pause();

signals:
    /// The user has stepped, moved the slider or started the film.
    void steered();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void showFrame();
    void step(int direction);
    void togglePlaying();

    FilmReader reader_;
    FrameView* view_;
    QHBoxLayout* controls_;
    QSlider* slider_;
    QLabel* clock_;
    QAction* play_;
    QTimer playing_;
    double slowMotion_ = 1;
};

} // namespace bouncelab
