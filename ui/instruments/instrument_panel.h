#pragma once

#include "ui/instruments/analyser.h"
#include "ui/window/chart_panel.h"

class QMainWindow;

namespace Ui {
class InstrumentPanel;
}

namespace bouncelab {

class Player;

/// The dock of the chaos instruments, with a tab for each. The scenario says which one is open.
class InstrumentPanel : public ChartPanel {
    Q_OBJECT

public:
    InstrumentPanel(QMainWindow& window, Document& document, Player& player);
    ~InstrumentPanel() override;

    /// An entry for each instrument.
    [[nodiscard]] QMenu& menu() const { return *menu_; }
    [[nodiscard]] const Analyser& analyser() const { return analyser_; }
    /// Puts the panel where it is on first use.
    void arrange();
    /// Closes the instrument, and brings back the charts that made room for it.
    void putAway();

private:
    void addInstrument(const InstrumentInfo& info, QWidget* form);
    void open(Instrument instrument);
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
    std::vector<QWidget*> forms_;
    std::optional<Instrument> shown_;
    std::optional<Box> storedZoom_;
    std::vector<std::string> foldedCharts_; ///< Flags of the view.
    ChartSpec chart_;
    QIcon startIcon_;
    QIcon stopIcon_;
    QTimer afterZooming_;
};

} // namespace bouncelab
