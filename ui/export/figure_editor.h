#pragma once

#include "core/engine/parameters.h"
#include "ui/views/charts/figure.h"

#include <QTabWidget>

#include <map>

namespace Ui { // NOLINT(readability-identifier-naming): uic chooses the name
class FigureForm;
}

namespace bouncelab {

class ParameterField;

/// The tabs in which a figure's axes, curves and caption are set. The dialog puts its own tab in front.
class FigureEditor : public QTabWidget {
    Q_OBJECT

public:
    FigureEditor();
    ~FigureEditor() override;

    /// Takes a record among a scenario's figures. What it leaves automatic is shown as `chart` has it.
    /// Without a chart only the caption can be set, and without a record nothing.
    void edit(const std::optional<Parameters>& figure, const FigureChart* chart);
    [[nodiscard]] const Parameters& figure() const { return figure_; }
    /// Whether a field holds what cannot be used, and says why.
    [[nodiscard]] bool hasProblem() const { return !faulty_.isEmpty(); }

signals:
    void changed();

private:
    void take(const std::string& key, const Value& value);

    std::unique_ptr<Ui::FigureForm> ui_;
    Parameters figure_;
    std::map<std::string, ParameterField*> fields_;
    QSet<const ParameterField*> faulty_;
};

} // namespace bouncelab
