#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"
#include "ui/measure/option_fields.h"

#include <QDialog>

namespace Ui {
class ImportDialog;
}

namespace bouncelab {

class ChartView;

/// Shows how a table is read, as rows and as a plot, and lets the user correct each guess.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(std::string name, std::string text, const Parameters& options, QWidget* parent);
    ~ImportDialog() override;

    /// Null while the table cannot be read.
    [[nodiscard]] const std::shared_ptr<const Measurement>& measurement() const { return measurement_; }

    void accept() override;

private:
    void read();
    void listColumns(const Table& table);
    void showRows(const Table* table);
    void showGuesses();

    std::unique_ptr<Ui::ImportDialog> form_;
    OptionFields fields_;
    ChartView* plot_;
    std::string name_;
    std::string text_;
    std::shared_ptr<const Measurement> measurement_;
};

} // namespace bouncelab
