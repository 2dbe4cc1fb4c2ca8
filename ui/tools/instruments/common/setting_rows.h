#pragma once

#include "core/instruments/common/instrument.h"
#include "core/instruments/common/varied.h"

#include <QWidget>

class QComboBox;
class QPushButton;

// The parts of an instrument's form whose choices depend on the scenario.

namespace bouncelab {

class Document;
class ParameterField;

/// Chooses a number to run through, and its range. What the scenario leaves automatic is shown as what it
/// comes to.
class RangeRow : public QWidget {
    Q_OBJECT

public:
    RangeRow(Document& document, const Instrument& instrument, const VariedSetting& setting,
             const QString& label);

private:
    void connectEnd(std::size_t index);
    void offerPieces(std::optional<std::size_t> chosen);
    void refresh();
    void choose(const std::string& path);
    void useZoom();
    void setRange(Varied varied, std::array<double, 2> ends);

    Document& document_;
    const Instrument& instrument_;
    const VariedSetting& setting_;
    QComboBox* piece_;
    QComboBox* parameter_;
    std::array<ParameterField*, 2> ends_;
    QPushButton* zoom_;
    Value offeredPieces_; ///< Listing them is slow if they are many.
};

/// The range to show even while the scenario's own is faulty, so that the user can mend it.
Varied shownRange(Scenario scenario, const VariedSetting& setting);

/// Chooses one of the `offered` quantities for a setting, whose label it takes. It hides if there is no
/// choice.
QWidget* newQuantityRow(Document& document, const Instrument& instrument, TextKey key,
                        std::function<std::vector<Quantity>(const Scenario&)> offered);

/// A field, which the panel binds to that setting.
QWidget* newSettingField(KeyName key);

/// More than two fields in a row would make the panel too wide for a small screen.
QWidget* formOfRows(std::initializer_list<std::initializer_list<QWidget*>> rows);

} // namespace bouncelab
