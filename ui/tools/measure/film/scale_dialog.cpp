#include "ui/tools/measure/film/scale_dialog.h"

#include "core/base/numbers.h"
#include "core/measure/scaling.h"
#include "ui/document/document.h"
#include "ui/tools/measure/film/film_viewer.h"
#include "ui/tools/measure/fit/attaching.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPainterPath>
#include <QRadioButton>

namespace bouncelab {
namespace {

/// Throws InputError, which names the field as `label`.
double positiveIn(NumberField& field, const QString& label, Interval limits) {
    const std::optional<double> number = field.number();
    const bool isFaulty = !number || *number <= 0 || !limits.contains(*number);
    field.setFaulty(isFaulty);
    if (isFaulty) {
        field.setFocus();
        throw InputError(ScaleDialog::tr("“%1” needs a number above %2, and up to %3")
                             .arg(QString(label).remove(u'&'))
                             .arg(limits.low)
                             .arg(limits.high)
                             .toStdString());
    }
    return *number;
}

/// The chosen stretch keeps its frames.
Parameters withSlowMotion(Parameters reading, double factor) {
    for (const NumberKey end : {keys::reading::from, keys::reading::to}) {
        if (reading.value(end) != reading.spec(end).fallback) {
            reading.set(end, reading.number(end) * reading.number(keys::reading::slowMotion) / factor);
        }
    }
    return reading.with(keys::reading::slowMotion, factor);
}

} // namespace

double ScaleDialog::KnownLength::pixelsPerMetre() const {
    return roundedTo(line.length() / metres, 5);
}

bool ScaleDialog::suits(const Readings& readings) {
    return (readings.model() == "floor" || readings.model() == "spring") &&
           (mayBePixels(readings) || readings.settled.text(keys::reading::heightUnit) == "px");
}

ScaleDialog::ScaleDialog(Document& document, const std::string& film, double time, KnownLength& known,
                         QWidget* parent)
    : QDialog(parent), document_(document), measurement_(measurementOf(document.scenario())),
      ways_(new QWidget), slowMotion_(new NumberField), advice_(new QLabel), film_(film), known_(known) {
    setObjectName(QStringLiteral("scaleDialog"));
    setWindowTitle(tr("Scale"));
    const Parameters& fit = document.scenario().fit;
    const Readings& readings = measurement_->readings;
    auto* grid = new QGridLayout(ways_);
    grid->setContentsMargins({});
    addRow(Way::None, "noScale", tr("&No scale"), {}, 1);
    if (!film.empty()) {
        addRow(Way::Length, "knownLength", tr("A known &length"), tr("m"), 0);
    }
    if (readings.source.ballPixels > 0) {
        addRow(Way::BallSize, "ballSize", tr("The &ball's diameter"), tr("m"),
               fit.number(keys::fit::ballSize));
    }
    if (readings.model() == "floor") {
        addRow(Way::DropHeight, "dropHeight", tr("The &drop height"), tr("m"),
               fit.number(keys::fit::dropHeight));
        addRow(Way::Gravity, "knownGravity", tr("&Gravity is known"), tr("m/s²"),
               fit.text(keys::fit::scale) == "gravity" ? fit.number(keys::fit::gravity) : 0);
        rows_.back().field->setNumber(fit.number(keys::fit::gravity));
    }
    addRow(Way::Pixels, "pixelsPerMetre", tr("&Pixels per metre"), {},
           measurement_->options.number(keys::reading::pixelsPerMetre));

    const ParameterSpec& slow = measurement_->options.spec(keys::reading::slowMotion);
    auto* slowLabel = new QLabel(tr("&Slow motion"));
    slowLabel->setBuddy(slowMotion_);
    slowMotion_->setObjectName(QStringLiteral("slowMotion"));
    slowMotion_->setToolTip(translated(slow.help));
    slowMotion_->setNumber(measurement_->options.number(keys::reading::slowMotion));
    slowMotion_->setFixedWidth(rows_.back().field->maximumWidth());
    const int row = grid->rowCount();
    grid->setRowMinimumHeight(row, 12);
    grid->addWidget(slowLabel, row + 1, 0);
    grid->addWidget(slowMotion_, row + 1, 1);
    grid->addWidget(new QLabel(tr("times")), row + 1, 2);
    grid->addWidget(advice_, row + 2, 0, 1, 3);
    grid->setRowStretch(row + 2, 1);
    advice_->setObjectName(QStringLiteral("advice"));
    advice_->setTextFormat(Qt::PlainText);
    advice_->setWordWrap(true);
    advice_->setAlignment(Qt::AlignTop);
    advice_->setContentsMargins(0, 12, 0, 0);
    advice_->setMinimumHeight(12 + 5 * fontMetrics().lineSpacing());
    advice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &ScaleDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ScaleDialog::reject);
    auto* layout = new QGridLayout(this);
    layout->addWidget(ways_, 0, 0);
    layout->addWidget(buttons, 1, 0, 1, 2);
    if (!film.empty()) {
        showFilm(film, time);
        layout->addWidget(viewer_, 0, 1);
        layout->setColumnStretch(1, 1);
        resizeWithinScreen(*this, {960, 620});
    }
    followChoice();
}

/// A value above 0 makes it the chosen one.
void ScaleDialog::addRow(Way way, const char* name, const QString& text, const QString& unit, double value) {
    auto& grid = *qobject_cast<QGridLayout*>(ways_->layout());
    const int index = static_cast<int>(rows_.size());
    const Row& row =
        rows_.emplace_back(Row{way, new QRadioButton(text), way == Way::None ? nullptr : new NumberField});
    row.choice->setObjectName(QLatin1String(name) + QStringLiteral("Choice"));
    grid.addWidget(row.choice, index, 0);
    row.choice->setChecked(value > 0);
    connect(row.choice, &QRadioButton::toggled, this, [this](bool isOn) {
        if (isOn) {
            followChoice();
        }
    });
    if (row.field == nullptr) {
        return;
    }
    row.field->setObjectName(QLatin1String(name));
    row.field->setAccessibleName(QString(text).remove(u'&'));
    row.field->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 10);
    if (value > 0) {
        row.field->setNumber(value);
    }
    connect(row.field, &QLineEdit::textEdited, row.choice,
            [choice = row.choice] { choice->setChecked(true); });
    grid.addWidget(row.field, index, 1);
    grid.addWidget(new QLabel(unit), index, 2);
}

void ScaleDialog::showFilm(const std::string& film, double time) {
    viewer_ = new FilmViewer;
    viewer_->reader().open(film, time);
    FrameView* view = &viewer_->view();
    view->setMarks([this](QPainter& painter, const QTransform& toWidget) {
        if (const QLineF line = toWidget.map(line_); !line_.isNull() && chosen().way == Way::Length) {
            QPainterPath path = crosshair(line.p1(), 3);
            path.addPath(crosshair(line.p2(), 3));
            path.moveTo(line.p1());
            path.lineTo(line.p2());
            drawCased(painter, path, theme::yellow, 1.5);
        }
    });
    const Row length = *std::ranges::find(rows_, Way::Length, &Row::way);
    if (known_.film == film) {
        line_ = known_.line;
        length.field->setNumber(known_.metres);
        if (known_.pixelsPerMetre() == measurement_->options.number(keys::reading::pixelsPerMetre)) {
            length.choice->setChecked(true);
        }
    }
    connect(view, &FrameView::pressed, this, [=, this](QPointF place) {
        // An end that is grabbed becomes the second, which is the one that moves.
        const auto isAt = [&](QPointF end) {
            return !line_.isNull() && QLineF(end, place).length() * view->toWidget().m11() < 12;
        };
        line_ = isAt(line_.p2())   ? line_
                : isAt(line_.p1()) ? QLineF(line_.p2(), line_.p1())
                                   : QLineF(place, place);
        length.choice->setChecked(true);
    });
    connect(view, &FrameView::dragged, this, [this](QPointF place) {
        line_.setP2(place);
        followChoice();
    });
    connect(view, &FrameView::released, length.field, qOverload<>(&QWidget::setFocus));
}

const ScaleDialog::Row& ScaleDialog::chosen() const {
    return *std::ranges::find_if(rows_, [](const Row& row) { return row.choice->isChecked(); });
}

void ScaleDialog::followChoice() {
    const auto adviceFor = [this](Way way) {
        switch (way) {
        case Way::None:
            return tr("Restitution and frequency need no scale. Gravity and lengths do.");
        case Way::Length:
            return line_.isNull()
                       ? tr("In the picture, drag along something of known length that is as far from the "
                            "camera as the ball.")
                       : tr("The line is %1 pixels long. The wheel zooms, and either end can be dragged.")
                             .arg(line_.length(), 0, 'f', 1);
        case Way::BallSize:
            return tr("The ball is %1 pixels wide. A longer length gives a more precise scale.")
                .arg(measurement_->readings.source.ballPixels, 0, 'f', 1);
        case Way::DropHeight:
            return tr("From the floor to the underside of the ball, where it was let go.");
        case Way::Gravity:
            return tr("Lengths then follow from how fast the ball falls, and gravity is not measured.");
        case Way::Pixels:
            break;
        }
        return tr("Measured as far from the camera as the ball is.");
    };
    advice_->setText(adviceFor(chosen().way));
    if (viewer_ != nullptr) {
        viewer_->view().update();
    }
}

void ScaleDialog::apply() {
    constexpr double shortestLine = 5; // pixels
    Parameters reading = measurement_->options.with(keys::reading::pixelsPerMetre, 0.0);
    Parameters fit = document_.scenario().fit.with(keys::fit::ballSize, 0.0).with(keys::fit::dropHeight, 0.0);
    fit.set(keys::fit::scale, std::string("auto"));
    fit.set(keys::fit::gravity, fit.spec(keys::fit::gravity).fallback);
    const Row& row = chosen();
    const auto take = [&](Parameters& options, NumberKey key) {
        options.set(key, positiveIn(*row.field, row.choice->text(), options.spec(key).limits));
    };
    switch (row.way) {
    case Way::None:
        break;
    case Way::Length:
        if (line_.length() < shortestLine) {
            throw InputError(tr("first drag along the known length in the picture").toStdString());
        }
        known_ = KnownLength{film_, line_, positiveIn(*row.field, row.choice->text(), {1e-4, 1e4})};
        reading.set(keys::reading::pixelsPerMetre, known_.pixelsPerMetre());
        break;
    case Way::BallSize:
        take(fit, keys::fit::ballSize);
        break;
    case Way::DropHeight:
        take(fit, keys::fit::dropHeight);
        break;
    case Way::Gravity:
        take(fit, keys::fit::gravity);
        fit.set(keys::fit::scale, std::string("gravity"));
        break;
    case Way::Pixels:
        take(reading, keys::reading::pixelsPerMetre);
        break;
    }
    if (reading.number(keys::reading::pixelsPerMetre) <= 0) {
        fit.set(keys::fit::floor, fit.spec(keys::fit::floor).fallback); // it was in the old scale's metres
    }
    reading = withSlowMotion(
        reading, positiveIn(*slowMotion_, tr("Slow motion"), reading.spec(keys::reading::slowMotion).limits));
    attachData(
        document_,
        readMeasurement(measurement_->name, measurement_->text, reading, measurement_->readings.source), fit);
}

void ScaleDialog::accept() {
    try {
        apply();
        QDialog::accept();
    } catch (const InputError& error) {
        advice_->setText(asSentence(error.what()));
    }
}

} // namespace bouncelab
