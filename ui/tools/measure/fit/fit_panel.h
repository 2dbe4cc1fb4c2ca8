#pragma once

#include "core/measure/fit.h"
#include "core/run/job.h"
#include "ui/tools/measure/fit/option_fields.h"
#include "ui/widgets/panel.h"

namespace Ui {
class FitPanel;
}

namespace bouncelab {

class Document;

/// Fits the document's measurement, on a thread of its own, whenever it or the fit's options change.
class FitPanel : public Panel {
    Q_OBJECT

public:
    FitPanel(Document& document, QWidget* parent);
    ~FitPanel() override;

    /// Null without a measurement, during a fit, and after one that failed.
    [[nodiscard]] const std::shared_ptr<const FitResult>& result() const { return result_; }
    /// A button beside the one that applies the values. The mnemonic of `text` must not be one of the menu
    /// bar's.
    void addButton(QAction* action, const QString& text);

signals:
    void resultChanged();
    void applyRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Gives the table the room that it needs, and the remarks the rest: beside it, or else under it.
    void shareRoom();
    void followDocument();
    void editOptions();
    void display(std::shared_ptr<const FitResult> result, const QString& message);
    void copyResults();

    Document& document_;
    std::unique_ptr<Ui::FitPanel> form_;
    OptionFields fields_;
    std::shared_ptr<const Measurement> measurement_; ///< What the latest fit was started with.
    Parameters options_{fitOptions()};
    std::shared_ptr<const FitResult> result_;
    QAction* copy_;
    Job fitter_;
};

} // namespace bouncelab
