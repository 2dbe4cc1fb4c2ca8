#pragma once

#include "ui/export/picture_files.h"

#include <QDialog>
#include <QTimer>

#include <functional>

class QPushButton;

namespace Ui { // NOLINT(readability-identifier-naming): uic chooses the name
class ExportDialog;
}

namespace bouncelab {

class FigureEditor;
class WholeRun;

struct NamedChart {
    QString name;              ///< Short, as on its panel.
    FigureChart chart;         ///< As the window shows it.
    std::optional<Chart> kind; ///< Of a chart of the run.
    bool zoomed = false;
    QString source; ///< The name of the scenario or the data that it shows, to suggest a file name.
    std::function<FigureChart()> latest; ///< For one that is still being computed.
};

/// All that can be exported at one moment.
struct Exportables {
    Scenario scenario;
    QString name; ///< Of the scenario, to suggest file names.
    std::vector<NamedChart> charts;
    SceneCamera scene;
    double playedTo = 0;
    /// Set for a chart that is of no scenario, has no scene, and needs this size whatever was chosen before.
    std::optional<PictureSize> apart;
};

/// Asks what to export and how, with a preview; then asks for a file and writes it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// What is exported: one of these, or the index of a chart.
    enum Subject : int { Scene = -1, OneFigure = -2, FileEach = -3 };

    ExportDialog(QWidget* parent, Exportables sources, int firstSubject);
    ~ExportDialog() override;

    /// False if it is cancelled.
    bool run();
    /// The scenario's figures, as they have been set here.
    [[nodiscard]] const Parameters& figures() const { return sources_.scenario.figures; }
    /// Whether more than a size or a style has been set.
    [[nodiscard]] bool hasNewLooks() const { return hasNewLooks_; }
    void accept() override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] int subject() const;
    [[nodiscard]] theme::Style chosenStyle() const;
    [[nodiscard]] bool inMillimetres() const;
    [[nodiscard]] std::optional<PictureSize> typedSize(bool millimetres) const;
    [[nodiscard]] QString objection() const;
    [[nodiscard]] QString settingsGroup() const;
    [[nodiscard]] bool showsTheRun(int subject) const;
    /// Started on first need. Null if the subject is exported as the window shows it.
    [[nodiscard]] const WholeRun* wholeRunFor(int subject);
    [[nodiscard]] Figure figure(int subject, PictureSize size);
    [[nodiscard]] FigureChart chartOf(const NamedChart& named, int subject);
    /// The name of its record among the figures; empty if it has none.
    [[nodiscard]] std::string recordName(int subject) const;
    [[nodiscard]] QString usualTitle() const;
    [[nodiscard]] QImage sceneImage(PictureSize size) const;
    void followSubject();
    void showRecord();
    void followProgress();
    void takeLooks();
    void keepPage();
    void exportSubject();
    void showFault(const QString& fault, const QString& facts);
    void convertUnits();
    void recallChoices();
    void rememberChoices() const;
    void summarise();
    void drawPreview();

    std::unique_ptr<Ui::ExportDialog> ui_;
    Exportables sources_;
    std::unique_ptr<WholeRun> wholeRun_;
    FigureEditor* editor_;
    QPushButton* keep_;
    bool hasNewLooks_ = false;
    bool adjusted_ = false; ///< The user has set something, which another subject must not undo.
    QTimer previewTimer_;
};

} // namespace bouncelab
