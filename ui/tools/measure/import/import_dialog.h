#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"
#include "core/run/job.h"
#include "ui/tools/measure/fit/option_fields.h"

#include <QDialog>

#include <memory>
#include <optional>

namespace Ui {
class ImportDialog;
}

namespace bouncelab {

class ChartView;

/// What came of reading a table in one way.
struct ImportPreview {
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Measurement> measurement;
    QString problem;
    KeyName openOption; ///< The option that would settle the problem.
};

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
    void readInBackground(const Parameters& options);
    void display(const ImportPreview& preview);
    void listColumns(const Table& table);
    void showRows(const Table* table);
    void showGuesses();

    std::unique_ptr<Ui::ImportDialog> form_;
    OptionFields fields_;
    ChartView* plot_;
    std::string name_;
    std::string text_;
    std::shared_ptr<const Measurement> measurement_;
    std::optional<Parameters> asked_; ///< Of the latest reading.
    bool acceptWhenRead_ = false;
    Job reader_;
};

} // namespace bouncelab
