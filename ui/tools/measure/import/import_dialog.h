#pragma once

#include "core/run/job.h"
#include "ui/tools/measure/fit/option_fields.h"
#include "ui/tools/measure/import/import_preview.h"

#include <QDialog>

#include <memory>
#include <optional>

namespace Ui {
class ImportDialog;
}

namespace bouncelab {

class ChartView;

/// Shows how a table is read, as rows and as a plot, and lets the user correct each guess.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `sheets` are as readSheets() gives them.
    ImportDialog(std::string name, std::vector<Worksheet> sheets, const Parameters& options, QWidget* parent);
    ~ImportDialog() override;

    /// Null while the table cannot be read.
    [[nodiscard]] const std::shared_ptr<const Measurement>& measurement() const { return measurement_; }

    void accept() override;

private:
    void read();
    void readInBackground(const Parameters& options);
    void display(const ImportPreview& preview);
    void listColumns(const Table& table);
    void showText(const Worksheet* sheet);
    void showRows(const Table& table);
    void offerFields(const ImportPreview& preview);
    void showGuesses();

    std::unique_ptr<Ui::ImportDialog> form_;
    OptionFields fields_;
    ChartView* plot_;
    std::string name_;
    std::shared_ptr<const std::vector<Worksheet>> sheets_;
    Parameters options_; ///< As the fields last gave them, and with those that have no field here.
    std::shared_ptr<const Measurement> measurement_;
    std::optional<Parameters> asked_; ///< Of the latest reading.
    bool settled_ = false;            ///< There is a measurement, and nothing is left to ask about it.
    bool acceptWhenRead_ = false;
    Job reader_;
};

} // namespace bouncelab
