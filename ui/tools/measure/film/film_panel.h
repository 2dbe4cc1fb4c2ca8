#pragma once

#include "ui/tools/measure/film/film_marks.h"
#include "ui/tools/measure/film/strobe.h"
#include "ui/widgets/panel.h"
#include "ui/workbench/workbench.h"

class QLabel;
class QMenu;

namespace bouncelab {

class Banner;
class ChartView;
class FilmViewer;
class FitPanel;

/// The film of the document's measurement, with the track and the fitted ball on it, and the ways to mend
/// them.
class FilmPanel : public Panel {
    Q_OBJECT

public:
    /// The frame follows the pointer in `chart`, which is over the measured times.
    FilmPanel(const Workbench& bench, const FitPanel& fit, ChartView& chart);

    /// The measured time of the frame that shows; nothing if none does.
    [[nodiscard]] std::optional<double> time() const;
    /// Its stamp.
    [[nodiscard]] double frameTime() const;
    /// Where the film is; empty if it cannot be shown.
    [[nodiscard]] std::string filmPath() const { return time() ? path_ : std::string(); }
    [[nodiscard]] const FilmMarks& marks() const { return marks_; }
    [[nodiscard]] QMenu& exportMenu() const { return *exportMenu_; }
    /// Shows the panel, with room for a picture, if the measurement is of a film, and hides it if not.
    void showIfWanted();

private:
    void addEdits();
    void joinPointer();
    void joinCharts(ChartView& chart);
    void followDocument();
    void followPlayer();
    void updateMarks();
    void updateControls();
    void locateFilm();

    /// Puts this frame's point there, or drops it.
    void setPoint(std::optional<Point> seenAt);
    void trim(NumberKey end);
    void findBall();
    /// Replaces the measurement, as an edit. Tells the user if what is left cannot be read.
    void amend(const std::string& text, const Parameters& options, const Source& source);
    void exportStrobe(StrobeKind kind);
    [[nodiscard]] double slowMotion() const;

    Workbench bench_;
    const FitPanel& fit_;
    FilmViewer* viewer_;
    Banner* trouble_;
    QLabel* legend_;
    QMenu* exportMenu_;
    QAction* drop_ = nullptr;
    QAction* untrim_ = nullptr;
    std::shared_ptr<const Measurement> measurement_; ///< Null unless it is of a film.
    std::string path_;                               ///< Where its film was found.
    std::string edition_;
    FilmMarks marks_;
    std::optional<Point> held_;
    std::optional<double> returnTo_; ///< The frame from before the pointer entered the chart.
    double played_ = 0;
};

} // namespace bouncelab
