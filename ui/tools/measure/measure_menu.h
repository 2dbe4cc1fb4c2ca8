#pragma once

#include "core/import/table_files.h"
#include "ui/tools/measure/film/scale_dialog.h"
#include "ui/workbench/workbench.h"

#include <QMenu>

namespace bouncelab {

class ChartPanel;
class FilmPanel;
class FitPanel;
class Panel;
class SoundPanel;

/// Brings measured data into the document, and owns the panels of the fit and its charts.
class MeasureMenu : public QMenu {
    Q_OBJECT

public:
    explicit MeasureMenu(const Workbench& bench);

    /// Whether the file is a film, a sound or a table, and not a scenario under a table's name.
    [[nodiscard]] static bool isDataFile(const QString& path);
    /// False if it fails, which the user is told, or is cancelled.
    bool importFile(const QString& path);

    [[nodiscard]] QList<Panel*> panels() const;
    /// The export menus of the charts that are open.
    [[nodiscard]] QList<QAction*> exportActions() const;
    /// Docks the panels where they are on first use.
    void arrange();
    /// Opens the panels if there is a measurement, and closes them if not.
    void showPanels();

private:
    void addSamples();
    void paste();
    bool importSheets(const QString& name, const std::function<std::vector<Worksheet>()>& read);
    bool preview(const std::string& name, std::vector<Worksheet> sheets, const Parameters& options,
                 const Parameters& fit);
    [[nodiscard]] bool onlyDataAreUnsaved() const;
    /// Whether it is the opening scenario or an earlier fit, with no edit but of the data.
    [[nodiscard]] bool holdsNothingOfItsOwn() const;
    void applyFit();
    void followDocument();
    void followFit();

    QMainWindow& window_;
    Document& document_;
    DocumentFiles& files_;
    FitPanel* fit_;
    ChartPanel* curve_;
    ChartPanel* bounces_;
    FilmPanel* film_ = nullptr;
    QAction* reread_;
    QAction* scale_;
    SoundPanel* sound_;
    QList<QAction*> needingData_;
    std::shared_ptr<const Measurement> shown_;
    ScaleDialog::KnownLength knownLength_;
    bool startedAsFit_ = false; ///< The document was made by "Use Fitted Values", and has no file.
    bool takesNextFit_ = false; ///< So that an unrelated simulation does not play beside a new recording.
};

} // namespace bouncelab
