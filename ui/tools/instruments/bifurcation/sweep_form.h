#pragma once

#include "core/engine/parameters.h"

#include <QWidget>

#include <memory>

namespace Ui {
class BifurcationForm;
}

namespace bouncelab {

class Document;

/// The settings of the bifurcation diagram. What the scenario leaves automatic is shown as what it comes to.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Document& document);
    ~SweepForm() override;

private:
    void offerPieces(std::optional<std::size_t> chosen);
    void refresh();
    void setEnd(std::size_t index, double value);
    /// Takes new settings, and lets go of a zoom that belonged to the old axes.
    void replaceAxes(const Parameters& settings);

    Document& document_;
    std::unique_ptr<Ui::BifurcationForm> ui_;
    Value offeredPieces_; ///< Listing them is slow if they are many.
};

} // namespace bouncelab
