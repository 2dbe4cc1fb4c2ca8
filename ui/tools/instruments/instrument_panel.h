#pragma once

#include "ui/tools/instruments/analyser.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/workbench/chart_panel.h"

namespace Ui {
class InstrumentPanel;
}

namespace bouncelab {

/// The dock of the chaos instruments, with a tab for each. The scenario says which one is open.
class InstrumentPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit InstrumentPanel(const Workbench& bench);
    ~InstrumentPanel() override;

    /// An entry for each instrument.
    [[nodiscard]] QMenu& menu() const { return *menu_; }
    [[nodiscard]] const Analyser& analyser() const { return analyser_; }
    /// Puts the panel where it is on first use.
    void arrange();
    /// Closes the instrument, and brings back the charts that made room for it.
    void putAway();

private:
    struct Tab {
        InstrumentView view;
        QWidget* form;
        QAction* action;
    };

    void addInstrument(const Instrument& instrument);
    void open(const Instrument& instrument);
    /// Null if the open instrument has none.
    [[nodiscard]] const InstrumentView::Details* details() const;
    void followDocument();
    void showResult();
    void storeZoom();
    void play(Point point);

    QMainWindow& window_;
    Document& document_;
    Player& player_;
    Analyser analyser_;
    std::unique_ptr<Ui::InstrumentPanel> ui_;
    QMenu* menu_;
    std::vector<Tab> tabs_;
    const Instrument* shown_ = nullptr;
    std::optional<Box> storedZoom_;
    std::vector<std::string> foldedCharts_; ///< Flags of the view.
    ChartSpec chart_;
    QIcon startIcon_;
    QIcon stopIcon_;
    QTimer afterZooming_;
};

} // namespace bouncelab
