#include "ui/tools/instruments/bifurcation/sweep_form.h"

#include "core/base/numbers.h"
#include "core/instruments/bifurcation/sweep.h"
#include "core/instruments/catalogue.h"
#include "core/scenario/record_paths.h"
#include "ui/document/document.h"
#include "ui/widgets/style/phrase.h"
#include "ui_bifurcation_form.h"

#include <QListView>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

const std::array<ParameterSpec, 2>& endSpecs() {
    const auto end = [](Phrase label, Phrase help) {
        return ParameterSpec{
            .key = keys::bifurcation::range, .label = label, .help = help, .limits = {-1e200, 1e200}};
    };
    static const std::array specs{
        end(Core::phrase("From"), Core::phrase("The first value of the parameter.")),
        end(Core::phrase("To"), Core::phrase("The last value. Put it below the first to sweep downwards."))};
    return specs;
}

/// The range to show even while the scenario's own is faulty, so that the user can mend it.
Sweep shownRange(Scenario scenario) {
    const std::vector<double> ends = scenario.analysis.numbers(keys::bifurcation::range);
    scenario.analysis.set(keys::bifurcation::range, std::vector<double>());
    if (!isSweepable(scenario, scenario.analysis.text(keys::bifurcation::parameter))) {
        scenario.analysis.set(keys::bifurcation::parameter, std::string());
    }
    Sweep sweep = sweptRange(scenario);
    if (ends.size() == 2 && !objection(*sweep.parameter, ends[0]) && !objection(*sweep.parameter, ends[1])) {
        sweep.from = ends[0];
        sweep.to = ends[1];
    }
    return sweep;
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

} // namespace

SweepForm::SweepForm(Document& document) : document_(document), ui_(std::make_unique<Ui::BifurcationForm>()) {
    ui_->setupUi(this);
    for (const std::size_t index : {0, 1}) {
        ParameterField* field = index == 0 ? ui_->sweepFrom : ui_->sweepTo;
        field->configure(endSpecs()[index]);
        connect(field, &ParameterField::cancelled, this, &SweepForm::refresh);
        connect(field, &ParameterField::edited, this, [this, field, index](const Value& value) {
            if (const auto reason = objection(*shownRange(document_.scenario()).parameter, value)) {
                field->showProblem(tr("This %1.").arg(QString::fromStdString(*reason)));
            } else {
                setEnd(index, std::get<double>(value));
                refresh();
            }
        });
    }
    const auto choose = [this](const std::string& path) {
        replaceAxes(document_.scenario()
                        .analysis.with(keys::bifurcation::parameter, path)
                        .with(keys::bifurcation::range, std::vector<double>()));
    };
    connect(ui_->sweptParameter, &QComboBox::activated, this,
            [this, choose] { choose(ui_->sweptParameter->currentData().toString().toStdString()); });
    // A plain list, since the usual one measures each of what may be thousands of pieces.
    auto* pieceList = new QListView;
    pieceList->setUniformItemSizes(true);
    ui_->sweptPiece->setView(pieceList);
    ui_->sweptPiece->setStyleSheet(QStringLiteral("QComboBox { combobox-popup: 0; }"));
    ui_->sweptPiece->setMaxVisibleItems(16);
    connect(ui_->sweptPiece, &QComboBox::activated, this, [this, choose](int row) {
        choose(
            firstSweep(document_.scenario(), row > 0 ? std::optional<std::size_t>(row - 1) : std::nullopt));
    });
    connect(ui_->sweptChannel, &QComboBox::activated, this, [this] {
        replaceAxes(document_.scenario().analysis.with(
            keys::bifurcation::channel, ui_->sweptChannel->currentData().toString().toStdString()));
    });
    connect(ui_->sweepZoom, &QAbstractButton::clicked, this, [this] {
        const Sweep sweep = shownRange(document_.scenario());
        const Interval shown = zoomOf(document_.scenario().view, bifurcationInstrument().name)->x;
        const auto tidy = [&](double end) {
            const int digits = 3 + qRound(std::log10(std::max(std::abs(end) / shown.length(), 1.0)));
            const double rounded =
                sweep.parameter->kind == ValueKind::Integer ? std::round(end) : roundedTo(end, digits);
            return std::clamp(rounded, sweep.parameter->limits.low, sweep.parameter->limits.high);
        };
        const bool upwards = sweep.from < sweep.to;
        replaceAxes(document_.scenario()
                        .analysis.with(keys::bifurcation::parameter, sweep.parameter->key)
                        .with(keys::bifurcation::range, std::vector{tidy(upwards ? shown.low : shown.high),
                                                                    tidy(upwards ? shown.high : shown.low)}));
    });
    connect(&document, &Document::changed, this, &SweepForm::refresh);
    refresh();
}

SweepForm::~SweepForm() = default;

void SweepForm::setEnd(std::size_t index, double value) {
    const Sweep sweep = shownRange(document_.scenario());
    std::vector ends{sweep.from, sweep.to};
    ends[index] = value;
    replaceAxes(document_.scenario()
                    .analysis.with(keys::bifurcation::parameter, sweep.parameter->key)
                    .with(keys::bifurcation::range, ends));
}

void SweepForm::replaceAxes(const Parameters& settings) {
    document_.edit(&Scenario::analysis, settings);
    document_.setView(zoomKey(bifurcationInstrument().name), std::vector<double>());
}

void SweepForm::offerPieces(std::optional<std::size_t> chosen) {
    const Scenario& scenario = document_.scenario();
    const RecordsKey key = scenario.model->info.piecesKey;
    ui_->sweptPieceRow->setVisible(!key.empty());
    if (key.empty()) {
        return;
    }
    if (const Value& pieces = scenario.parameters.value(key);
        std::exchange(offeredPieces_, pieces) != pieces) {
        QStringList labels{tr("The whole experiment")};
        for (std::size_t index = 0; const Parameters& piece : sweptPieces(scenario)) {
            const ParameterSpec* type = piece.find(keys::record::type);
            labels << QString::fromStdString(recordLabel(scenario.parameters, key.name(), index++)) +
                          (type != nullptr ? QStringLiteral(": ") + translated(type->choices.front().label)
                                           : QString());
        }
        ui_->sweptPiece->clear();
        ui_->sweptPiece->addItems(labels);
    }
    ui_->sweptPiece->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
}

void SweepForm::refresh() {
    const Scenario& scenario = document_.scenario();
    if (openInstrument(scenario.view) != &bifurcationInstrument() || sweepableParameters(scenario).empty()) {
        return;
    }
    const Sweep sweep = shownRange(scenario);
    const Parameters* record = recordAt(scenario.parameters, sweep.parameter->key);
    const auto piece =
        record != nullptr ? std::optional<std::size_t>(record - sweptPieces(scenario).data()) : std::nullopt;
    offerPieces(piece);
    const std::string& named = scenario.analysis.text(keys::bifurcation::parameter);
    offer(*ui_->sweptParameter, sweepChoices(scenario, piece), named.empty() ? sweep.parameter->key : named);
    std::vector<Choice> channels;
    for (const SweepChannel& channel : channelsOf(scenario, sweep)) {
        channels.push_back({channel.quantity.key, channel.quantity.label});
    }
    offer(*ui_->sweptChannel, channels, scenario.analysis.text(keys::bifurcation::channel));
    for (const auto& [field, value] : {std::pair{ui_->sweepFrom, sweep.from}, {ui_->sweepTo, sweep.to}}) {
        field->showValue(value);
        field->showProblem({});
    }
    // A tick that has no effect stays in sight, beside the finding that says so.
    ui_->bifurcation_continue->setVisible(scenario.analysis.flag(keys::bifurcation::continues) ||
                                          !obstacleToContinuing(scenario, sweep));
    ui_->sweepZoom->setEnabled(zoomOf(scenario.view, bifurcationInstrument().name).has_value());
}

} // namespace bouncelab
