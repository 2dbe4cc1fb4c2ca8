#pragma once

#include "core/measure/measurement.h"

#include <QDialog>
#include <QLineF>

class QLabel;
class QRadioButton;

namespace bouncelab {

class Document;
class FilmViewer;
class NumberField;

/// Asks what gives a film, or a table in pixels, its scale, and puts that into the document.
class ScaleDialog : public QDialog {
    Q_OBJECT

public:
    /// The line that last gave a film its scale. The document holds only the pixels per metre.
    struct KnownLength {
        std::string film;
        QLineF line;
        double metres = 0;

        [[nodiscard]] double pixelsPerMetre() const;
    };

    /// `film` is where the measurement's film is, if it can be shown, and `time` the frame to begin at.
    /// `known` is shown if it is of that film, and is replaced if a line is accepted.
    ScaleDialog(Document& document, const std::string& film, double time, KnownLength& known,
                QWidget* parent);

    /// Whether it has anything to offer.
    [[nodiscard]] static bool suits(const Readings& readings);

    void accept() override;

private:
    enum class Way { None, Length, BallSize, DropHeight, Gravity, Pixels };
    struct Row {
        Way way;
        QRadioButton* choice;
        NumberField* field; ///< Null for Way::None.
    };

    void addRow(Way way, const char* name, const QString& text, const QString& unit, double value);
    void showFilm(const std::string& film, double time);
    void followChoice();
    [[nodiscard]] const Row& chosen() const;
    /// Throws InputError.
    void apply();

    Document& document_;
    std::shared_ptr<const Measurement> measurement_;
    QWidget* ways_;
    std::vector<Row> rows_;
    NumberField* slowMotion_;
    QLabel* advice_;
    FilmViewer* viewer_ = nullptr;
    QLineF line_; ///< Along the known length.
    std::string film_;
    KnownLength& known_;
};

} // namespace bouncelab
