#pragma once

#include <QWidget>

#include <memory>

namespace Ui {
class BifurcationForm;
}

namespace bouncelab {

class Document;
class Parameters;

/// The settings of the bifurcation diagram. What the scenario leaves automatic is shown as what it comes to.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Document& document);
    ~SweepForm() override;

private:
    void refresh();
    void setEnd(std::size_t index, double value);
    /// Takes new settings, and lets go of a zoom that belonged to the old axes.
    void replaceAxes(const Parameters& settings);

    Document& document_;
    std::unique_ptr<Ui::BifurcationForm> ui_;
};

} // namespace bouncelab
