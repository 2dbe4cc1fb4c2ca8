#include "ui/export/figure_editor.h"

#include "core/scenario/figure_keys.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"
#include "ui_figure_form.h"

#include <QLineEdit>

namespace bouncelab {

FigureEditor::FigureEditor() : ui_(std::make_unique<Ui::FigureForm>()), figure_(figureTable()) {
    ui_->setupUi(this);
    for (ParameterField* field : findChildren<ParameterField*>()) {
        const ParameterSpec& spec = figure_.spec(field->objectName().toStdString());
        field->configure(spec);
        fields_[spec.key] = field;
        connect(field, &ParameterField::edited, this,
                [this, &spec](const Value& value) { take(spec.key, value); });
        if (auto* typed = field->findChild<QLineEdit*>()) { // the preview follows each key
            connect(typed, &QLineEdit::textEdited, this, [this, &spec](const QString& text) {
                take(spec.key, interpret(spec, text.toStdString()));
            });
        }
    }
}

FigureEditor::~FigureEditor() = default;

void FigureEditor::edit(const std::optional<Parameters>& figure, const FigureChart* chart) {
    figure_ = figure.value_or(Parameters(figureTable()));
    faulty_.clear();
    setTabVisible(indexOf(ui_->axesPage), chart != nullptr);
    setTabVisible(indexOf(ui_->curvesPage), chart != nullptr);
    setTabVisible(indexOf(ui_->captionPage), figure.has_value());
    std::map<std::string, QString> usual;
    const auto describeAxis = [&](const keys::figure::Axis& keys, const ChartAxis& axis, Interval range) {
        const auto endText = [&](double end) {
            return axis.decades ? displayPowerOfTen(end) : displayNumber(end);
        };
        usual[keys.label] = withUnit(axis.label, axis.unit);
        usual[keys.from] = endText(range.low);
        usual[keys.to] = endText(range.high);
    };
    if (chart != nullptr) {
        describeAxis(keys::figure::x, chart->spec.x, chart->view.x);
        describeAxis(keys::figure::y, chart->spec.y, chart->view.y);
    }
    for (const auto& [key, field] : fields_) {
        auto* typed = field->findChild<QLineEdit*>();
        if (typed != nullptr) {
            typed->setModified(false);
        }
        field->showProblem({});
        figure_.isSet(key) ? field->showValue(figure_.value(key)) : field->showBlank({});
        if (typed != nullptr) {
            typed->setPlaceholderText(usual.contains(key) ? usual[key]
                                                          : translated(figure_.spec(key).whenUnset));
        }
    }
}

void FigureEditor::take(const std::string& key, const Value& value) {
    const ParameterSpec& spec = figure_.spec(key);
    const bool isCleared = !spec.whenUnset.empty() && value == Value(std::string());
    const auto reason = isCleared ? std::nullopt : objection(spec, value);
    ParameterField* field = fields_.at(key);
    field->showProblem(reason ? tr("This %1.").arg(QString::fromStdString(*reason)) : QString());
    if (reason) {
        faulty_.insert(field);
    } else {
        faulty_.remove(field);
        isCleared ? figure_.unset(key) : figure_.set(key, value);
    }
    emit changed();
}

} // namespace bouncelab
