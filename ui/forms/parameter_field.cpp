#include "ui/forms/parameter_field.h"

#include "ui/forms/parameter_slider.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/style/phrase.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace bouncelab {
namespace {

enum Column { LabelColumn, SliderColumn, EditorColumn, UnitColumn, ColumnCount };
constexpr int problemRow = 2;

QString toolTipOf(const ParameterSpec& spec) {
    const auto html = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
    return ParameterField::tr("<p>%1</p><p><small>Takes %2. In files: <code>%3</code></small></p>")
        .arg(html(spec.help.translated()), html(allowedValues(spec)), html(spec.key));
}

} // namespace

ParameterField::ParameterField(QWidget* parent)
    : QWidget(parent), grid_(new QGridLayout(this)), problem_(new QLabel(this)) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(2);
    grid_->setColumnStretch(SliderColumn, 1);
    problem_->setObjectName(QStringLiteral("problem"));
    problem_->setProperty("role", "problem");
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    problem_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    problem_->hide();
    grid_->addWidget(problem_, problemRow, 0, 1, ColumnCount);
}

void ParameterField::configure(const ParameterSpec& spec) {
    spec_ = &spec;
    setToolTip(toolTipOf(spec));
    if (spec.kind == ValueKind::Flag) {
        flag_ = new QCheckBox(translated(spec.label), this);
        grid_->addWidget(flag_, 0, 0, 1, ColumnCount);
        connect(flag_, &QCheckBox::clicked, this, [this](bool on) { emit edited(on, 0); });
        return;
    }
    grid_->setColumnMinimumWidth(LabelColumn, fontMetrics().horizontalAdvance(u'n') * 15);
    label_ = addLabel(0, spec.label);
    if (spec.kind == ValueKind::Choice) {
        addChoice();
    } else if (spec.kind == ValueKind::Text) {
        addText();
    } else {
        addNumber();
    }
    label_->buddy()->setAccessibleName(label_->text());
    label_->buddy()->setAccessibleDescription(translated(spec.help));
}

void ParameterField::tighten(int unitPixels) {
    grid_->setColumnMinimumWidth(LabelColumn, 0);
    grid_->setColumnMinimumWidth(UnitColumn, unitPixels);
}

void ParameterField::hideAlternative() {
    for (int column = 0; alternative_ != nullptr && column < ColumnCount; ++column) {
        if (const QLayoutItem* item = grid_->itemAtPosition(1, column)) {
            item->widget()->hide();
        }
    }
}

QLabel* ParameterField::addLabel(int row, Phrase text) {
    auto* label = new QLabel(translated(text), this);
    label->setTextFormat(Qt::PlainText);
    const bool roomForSlider =
        spec_->kind == ValueKind::Choice || spec_->kind == ValueKind::Text || (row == 0 && spec_->slider);
    grid_->addWidget(label, row, LabelColumn, 1, roomForSlider ? 1 : 2);
    return label;
}

NumberField* ParameterField::addNumberRow(int row, const std::string& unit) {
    const int letter = fontMetrics().horizontalAdvance(u'0');
    auto* field = new NumberField(this);
    field->setFixedWidth(
        std::max(letter * 8, fontMetrics().horizontalAdvance(translated(spec_->whenUnset)) + letter) + 6);
    grid_->addWidget(field, row, EditorColumn);
    auto* unitLabel = new QLabel(translated(Phrase(unit.c_str())), this); // not all are SI: "× duration"
    unitLabel->setProperty("role", "faint");
    grid_->addWidget(unitLabel, row, UnitColumn);
    grid_->setColumnMinimumWidth(UnitColumn, letter * 9 / 2);
    connect(field, &NumberField::cancelled, this, &ParameterField::cancelled);
    return field;
}

void ParameterField::addNumber() {
    if (spec_->slider) {
        addSlider();
    }
    number_ = addNumberRow(0, spec_->unit);
    number_->stepWithin(*spec_);
    label_->setBuddy(number_);
    if (!spec_->named.empty()) {
        addNamedValues();
    }
    connect(number_, &NumberField::committed, this,
            [this] { emit edited(interpret(*spec_, number_->text().toStdString()), number_->gesture()); });
    if (const auto& form = spec_->alternative) {
        alternative_ = addNumberRow(1, form->spec->unit);
        alternative_->setObjectName(QStringLiteral("alternative"));
        alternative_->setAccessibleName(addLabel(1, form->spec->label)->text());
        if (!form->spec->key.empty()) {
            alternative_->setToolTip(translated(form->spec->help));
        }
        connect(alternative_, &NumberField::committed, this, [this] {
            const auto typed = alternative_->number();
            emit edited(typed ? Value(spec_->alternative->toValue(*typed, others_.value()))
                              : alternative_->text().toStdString(),
                        alternative_->gesture());
        });
    }
}

void ParameterField::addNamedValues() {
    auto* button = new QToolButton(this);
    button->setObjectName(QStringLiteral("namedValues"));
    button->setText(QStringLiteral("▾"));
    button->setAccessibleName(tr("%1, by name").arg(label_->text()));
    button->setToolTip(button->accessibleName());
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    for (const NamedValue& named : spec_->named) {
        if (spec_->limits.contains(named.value)) {
            QAction* entry =
                button->menu()->addAction(translated(named.name) + u'\t' + displayNumber(named.value));
            connect(entry, &QAction::triggered, this, [this, &named] { emit edited(named.value, 0); });
        }
    }
    grid_->addWidget(button, 0, LabelColumn, Qt::AlignRight);
}

void ParameterField::addSlider() {
    slider_ = new ParameterSlider(*spec_, this);
    slider_->installEventFilter(this);
    grid_->addWidget(slider_, 0, SliderColumn);
    connect(slider_, &QSlider::sliderPressed, this, [this] { gesture_ = newGesture(); });
    connect(slider_, &QSlider::valueChanged, this, [this] {
        number_->setNumber(slider_->number());
        emit edited(slider_->number(), slider_->isSliderDown() ? gesture_ : 0);
    });
}

void ParameterField::addChoice() {
    choice_ = new QComboBox(this);
    for (const Choice& choice : spec_->choices) {
        choice_->addItem(translated(choice.label));
    }
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice_->setFocusPolicy(Qt::StrongFocus);
    choice_->installEventFilter(this);
    label_->setBuddy(choice_);
    grid_->addWidget(choice_, 0, SliderColumn, 1, ColumnCount - SliderColumn);
    connect(choice_, &QComboBox::activated, this,
            [this](int index) { emit edited(spec_->choices[static_cast<std::size_t>(index)].key, 0); });
}

void ParameterField::addText() {
    text_ = new QLineEdit(this);
    label_->setBuddy(text_);
    grid_->addWidget(text_, 0, SliderColumn, 1, ColumnCount - SliderColumn);
    connect(text_, &QLineEdit::editingFinished, this, [this] {
        if (text_->isModified()) {
            text_->setModified(false);
            emit edited(text_->text().toStdString(), 0);
        }
    });
}

void ParameterField::showBlank(const QString& words) {
    if (flag_ != nullptr) {
        flag_->setChecked(false);
    } else if (choice_ != nullptr) {
        choice_->setPlaceholderText(words);
        choice_->setCurrentIndex(-1);
    } else if (QLineEdit* editor = text_ != nullptr ? text_ : number_; !editor->isModified()) {
        editor->setPlaceholderText(words);
        text_ != nullptr ? text_->clear() : number_->clearNumber();
    }
}

void ParameterField::showValue(const Value& value) {
    if (flag_ != nullptr) {
        flag_->setChecked(std::get<bool>(value));
    } else if (text_ != nullptr) {
        if (!text_->isModified()) {
            text_->setPlaceholderText({});
            text_->setText(QString::fromStdString(std::get<std::string>(value)));
        }
    } else if (choice_ != nullptr) {
        const auto found = std::ranges::find(spec_->choices, std::get<std::string>(value), &Choice::key);
        choice_->setCurrentIndex(static_cast<int>(found - spec_->choices.begin()));
    } else {
        const double number = std::get<double>(value);
        if (!number_->isModified()) {
            number_->setNumber(number);
        }
        if (slider_ != nullptr) {
            slider_->showNumber(number);
        }
    }
}

void ParameterField::showValueIn(const Parameters& values) {
    values.isSet(spec_->key) ? showValue(values.value(spec_->key)) : showBlank(translated(spec_->whenUnset));
    if (alternative_ != nullptr) {
        others_ = values;
        if (!alternative_->isModified()) {
            alternative_->setNumber(spec_->alternative->fromValue(values.number(spec_->key), values));
        }
    }
}

void ParameterField::showProblem(const QString& problem) {
    problem_->setText(problem);
    problem_->setVisible(!problem.isEmpty());
    if (number_ != nullptr) {
        number_->setFaulty(!problem.isEmpty());
    }
}

bool ParameterField::eventFilter(QObject* watched, QEvent* event) {
    // Scrolling the form must not change whatever passes under the pointer.
    if (event->type() == QEvent::Wheel && !static_cast<QWidget*>(watched)->hasFocus()) {
        event->ignore();
        return true;
    }
    return false;
}

} // namespace bouncelab
