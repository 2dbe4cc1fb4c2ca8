#pragma once

#include "core/run/job.h"
#include "ui/tools/measure/sound/waveform.h"
#include "ui/workbench/chart_panel.h"

namespace bouncelab {

class Banner;
class FitPanel;

/// The sound or the level log of the document's measurement, with the impacts marked, and the ways to mend
/// them.
class SoundPanel : public ChartPanel {
    Q_OBJECT

public:
    SoundPanel(const Workbench& bench, const FitPanel& fit);

    /// Null while it is being read, or if it cannot be.
    [[nodiscard]] const Waveform* waveform() const { return waveform_.get(); }
    /// Shows the panel if the measurement is of a sound or a level log, and hides it if not.
    void showIfWanted();

private:
    void addEdits();
    void followDocument();
    void read();
    void showWaveform(std::shared_ptr<const Waveform> waveform);
    void redraw();
    [[nodiscard]] ChartSpec chart() const;
    [[nodiscard]] Interval allTimes() const;
    [[nodiscard]] Interval shownTimes() const;
    /// With the range of values that suits it.
    void showStretch(Interval times);
    void goToMark(int way);
    void locateSound();

    /// Removes the mark at this time, or else adds one.
    void toggleMark(double time);
    void listenAgain();
    /// Replaces the impacts, as an edit. Tells the user if they cannot be read.
    void amend(const std::vector<double>& marks, Source source);

    Workbench bench_;
    const FitPanel& fit_;
    Banner* trouble_;
    QAction* listen_ = nullptr;
    std::shared_ptr<const Measurement> measurement_; ///< Null unless it is of a sound or a level log.
    std::vector<double> marks_;
    std::shared_ptr<const Waveform> waveform_;
    std::string edition_; ///< Of the file that the waveform is of.
    Interval wholeRange_;
    std::shared_ptr<const WaveRaster> raster_;
    bool isReading_ = false;
    Job reading_;
};

} // namespace bouncelab
