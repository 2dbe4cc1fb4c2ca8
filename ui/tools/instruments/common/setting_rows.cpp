#include "ui/tools/instruments/common/setting_rows.h"

#include "core/base/numbers.h"
#include "core/instruments/catalogue.h"
#include "core/scenario/record_paths.h"
#include "core/scenario/view_keys.h"
#include "ui/document/document.h"
#include "ui/forms/parameter_field.h"
#include "ui/widgets/style/phrase.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListView>
#include <QPushButton>

namespace bouncelab {
namespace {

const std::array<ParameterSpec, 2>& endSpecs() {
    const auto end = [](Phrase label, Phrase help) {
        return ParameterSpec{.label = label, .help = help, .limits = {-1e200, 1e200}};
    };
    static const std::array specs{
        end(Core::phrase("From"), Core::phrase("The first value of the parameter.")),
        end(Core::phrase("To"), Core::phrase("The last value. Put it below the first to sweep downwards."))};
    return specs;
}

void offer(QComboBox& box, const std::vector<Choice>& choices, const std::string& chosen) {
    box.clear();
    for (const Choice& choice : choices) {
        box.addItem(translated(choice.label), QString::fromStdString(choice.key));
    }
    box.setCurrentIndex(chosen.empty() ? 0 : box.findData(QString::fromStdString(chosen)));
}

/// The numbers of the piece with this index, or without one those of the whole, under their paths.
std::vector<Choice> sweepChoices(const Scenario& scenario, std::optional<std::size_t> piece) {
    std::vector<Choice> choices;
    for (const ParameterSpec* spec :
         piece ? sweepableInPiece(sweptPieces(scenario)[*piece]) : sweepableParameters(scenario)) {
        choices.push_back(
            {piece ? pathTo(scenario.model->info.piecesKey.name(), *piece, spec->key) : spec->key,
             spec->label});
    }
    return choices;
}

/// A size, if there is one, since a place is seldom what a user wants to vary.
std::string firstSweep(const Scenario& scenario, std::optional<std::size_t> piece) {
    const std::vector<Choice> choices = sweepChoices(scenario, piece);
    const auto size = std::ranges::find_if(choices, [&](const Choice& choice) {
        const ParameterSpec& spec = scenario.parameters.spec(choice.key);
        return spec.limits.low == 0 && scenario.parameters.isSet(choice.key);
    });
    return size != choices.end() ? size->key : choices.front().key;
}

QComboBox* newChooser(const QString& objectName, const QString& name, const QString& help) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(name);
    box->setToolTip(help);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

QHBoxLayout* newLabelledRow(QWidget& row, const QString& text, QWidget* buddy) {
    auto* layout = new QHBoxLayout(&row);
    layout->setContentsMargins({});
    auto* label = new QLabel(text);
    label->setBuddy(buddy);
    label->setMinimumWidth(row.fontMetrics().horizontalAdvance(u'n') * 6);
    layout->addWidget(label);
    return layout;
}

/// Takes new settings, and lets go of a zoom that belonged to the old axes.
void replaceAxes(Document& document, const Instrument& instrument, const Parameters& settings) {
    document.edit(&Scenario::analysis, settings);
    document.setView(zoomKey(instrument.name), std::vector<double>());
}

bool isInUse(const Instrument& instrument, const Scenario& scenario) {
    return openInstrument(scenario.view) == &instrument && !sweepableParameters(scenario).empty();
}

} // namespace

Varied shownRange(Scenario scenario, const VariedSetting& setting) {
    const std::vector<double> ends = scenario.analysis.numbers(setting.range);
    scenario.analysis.set(setting.range, std::vector<double>());
    if (!isSweepable(scenario, scenario.analysis.text(setting.parameter))) {
        scenario.analysis.set(setting.parameter, std::string());
    }
    Varied varied = setting.of(scenario);
    if (ends.size() == 2 && !objection(*varied.parameter, ends[0]) &&
        !objection(*varied.parameter, ends[1])) {
        varied.from = ends[0];
        varied.to = ends[1];
    }
    return varied;
}

RangeRow::RangeRow(Document& document, const Instrument& instrument, const VariedSetting& setting,
                   const QString& label)
    : document_(document), instrument_(instrument), setting_(setting),
      piece_(newChooser(QStringLiteral("sweptPiece"), tr("%1: whose number").arg(label),
                        tr("Whose number it is: the whole experiment's, or one piece's."))),
      parameter_(newChooser(QStringLiteral("sweptParameter"), label, tr("The parameter along this axis."))),
      ends_{new ParameterField, new ParameterField}, zoom_(new QPushButton(tr("Use Zoom"))) {
    setObjectName(QString::fromStdString(setting.parameter));
    QHBoxLayout* row = newLabelledRow(*this, label, parameter_);
    row->addWidget(piece_, 2);
    row->addWidget(parameter_, 3);
    for (const std::size_t index : {0, 1}) {
        ends_[index]->setObjectName(QLatin1String(index == 0 ? "sweepFrom" : "sweepTo"));
        ends_[index]->configure(endSpecs()[index]);
        row->addWidget(ends_[index]);
        connectEnd(index);
    }
    zoom_->setObjectName(QStringLiteral("sweepZoom"));
    zoom_->setToolTip(tr("Sweep just the range that you have zoomed into, in full detail."));
    row->addWidget(zoom_);
    // A plain list, since the usual one measures each of what may be thousands of pieces.
    auto* pieceList = new QListView;
    pieceList->setUniformItemSizes(true);
    pieceList->setMinimumWidth(fontMetrics().horizontalAdvance(u'n') * 32);
    piece_->setView(pieceList);
    piece_->setStyleSheet(QStringLiteral("QComboBox { combobox-popup: 0; }"));
    piece_->setMaxVisibleItems(16);

    connect(parameter_, &QComboBox::activated, this,
            [this] { choose(parameter_->currentData().toString().toStdString()); });
    connect(piece_, &QComboBox::activated, this, [this](int index) {
        choose(firstSweep(document_.scenario(),
                          index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt));
    });
    connect(zoom_, &QAbstractButton::clicked, this, &RangeRow::useZoom);
    connect(&document, &Document::changed, this, &RangeRow::refresh);
    refresh();
}

void RangeRow::connectEnd(std::size_t index) {
    connect(ends_[index], &ParameterField::cancelled, this, &RangeRow::refresh);
    connect(ends_[index], &ParameterField::edited, this, [this, index](const Value& value) {
        const Varied varied = shownRange(document_.scenario(), setting_);
        if (const auto reason = objection(*varied.parameter, value)) {
            ends_[index]->showProblem(tr("This %1.").arg(QString::fromStdString(*reason)));
            return;
        }
        std::array ends{varied.from, varied.to};
        ends[index] = std::get<double>(value);
        setRange(varied, ends);
        refresh();
    });
}

void RangeRow::choose(const std::string& path) {
    replaceAxes(document_, instrument_,
                document_.scenario()
                    .analysis.with(setting_.parameter, path)
                    .with(setting_.range, std::vector<double>()));
}

void RangeRow::setRange(Varied varied, std::array<double, 2> ends) {
    std::tie(varied.from, varied.to) = std::pair(ends[0], ends[1]);
    replaceAxes(document_, instrument_, setting_.pinnedIn(document_.scenario().analysis, varied));
}

void RangeRow::useZoom() {
    const Varied varied = shownRange(document_.scenario(), setting_);
    const ParameterSpec& spec = *varied.parameter;
    const Interval shown = zoomOf(document_.scenario().view, instrument_.name)->x;
    const auto tidy = [&](double end) {
        const int digits = 3 + qRound(std::log10(std::max(std::abs(end) / shown.length(), 1.0)));
        return std::clamp(spec.kind == ValueKind::Integer ? std::round(end) : roundedTo(end, digits),
                          spec.limits.low, spec.limits.high);
    };
    const bool upwards = varied.from < varied.to;
    setRange(varied, {tidy(upwards ? shown.low : shown.high), tidy(upwards ? shown.high : shown.low)});
}

void RangeRow::offerPieces(std::optional<std::size_t> chosen) {
    const Scenario& scenario = document_.scenario();
    const RecordsKey key = scenario.model->info.piecesKey;
    piece_->setVisible(!key.empty());
    if (key.empty()) {
        return;
    }
    if (const Value& pieces = scenario.parameters.value(key);
        std::exchange(offeredPieces_, pieces) != pieces) {
        QStringList labels{tr("Experiment")};
        for (std::size_t index = 0; const Parameters& piece : sweptPieces(scenario)) {
            const ParameterSpec* type = piece.find(keys::record::type);
            labels << QString::fromStdString(recordLabel(scenario.parameters, key.name(), index++)) +
                          (type != nullptr ? QStringLiteral(": ") + translated(type->choices.front().label)
                                           : QString());
        }
        piece_->clear();
        piece_->addItems(labels);
    }
    piece_->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
}

void RangeRow::refresh() {
    const Scenario& scenario = document_.scenario();
    if (!isInUse(instrument_, scenario)) {
        return;
    }
    const Varied varied = shownRange(scenario, setting_);
    const Parameters* record = recordAt(scenario.parameters, varied.key());
    const auto piece =
        record != nullptr ? std::optional<std::size_t>(record - sweptPieces(scenario).data()) : std::nullopt;
    offerPieces(piece);
    const std::string& named = scenario.analysis.text(setting_.parameter);
    offer(*parameter_, sweepChoices(scenario, piece), named.empty() ? varied.key() : named);
    for (const auto& [field, value] : {std::pair{ends_[0], varied.from}, {ends_[1], varied.to}}) {
        field->showValue(value);
        field->showProblem({});
    }
    zoom_->setVisible(!instrument_.zoomSetsRegion && zoomOf(scenario.view, instrument_.name).has_value());
}

QWidget* newQuantityRow(Document& document, const Instrument& instrument, TextKey key,
                        std::function<std::vector<Quantity>(const Scenario&)> offered) {
    const ParameterSpec& spec = document.scenario().analysis.spec(key);
    auto* row = new QWidget;
    QComboBox* box =
        newChooser(QString::fromStdString(spec.key), translated(spec.label), translated(spec.help));
    newLabelledRow(*row, translated(spec.label), box)->addWidget(box, 1);
    QObject::connect(box, &QComboBox::activated, box, [&document, &instrument, key, box] {
        const Parameters settings =
            document.scenario().analysis.with(key, box->currentData().toString().toStdString());
        instrument.zoomSetsRegion ? document.edit(&Scenario::analysis, settings)
                                  : replaceAxes(document, instrument, settings);
    });
    QObject::connect(&document, &Document::changed, box,
                     [&document, &instrument, key, row, box, offered = std::move(offered)] {
                         const Scenario& scenario = document.scenario();
                         if (!isInUse(instrument, scenario)) {
                             return;
                         }
                         std::vector<Choice> choices;
                         for (const Quantity& quantity : offered(scenario)) {
                             choices.push_back({quantity.key, quantity.label});
                         }
                         offer(*box, choices, scenario.analysis.text(key));
                         row->setVisible(choices.size() > 1 || (!choices.empty() && box->currentIndex() < 0));
                     });
    return row;
}

QWidget* newSettingField(KeyName key) {
    auto* field = new ParameterField;
    field->setObjectName(QString::fromStdString(key));
    return field;
}

QWidget* formOfRows(std::initializer_list<std::initializer_list<QWidget*>> rows) {
    auto* form = new QWidget;
    auto* column = new QVBoxLayout(form);
    column->setContentsMargins({});
    column->setSpacing(3);
    for (const auto& widgets : rows) {
        auto* row = new QHBoxLayout;
        row->setSpacing(10);
        column->addLayout(row);
        for (QWidget* widget : widgets) {
            row->addWidget(widget, qobject_cast<ParameterField*>(widget) != nullptr ? 0 : 1);
        }
        row->addStretch();
    }
    return form;
}

} // namespace bouncelab
