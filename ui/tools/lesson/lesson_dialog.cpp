#include "ui/tools/lesson/lesson_dialog.h"

#include "core/base/errors.h"
#include "core/scenario/parameter_json.h"
#include "ui/export/dialog_parts.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/style/phrase.h"
#include "ui_lesson_dialog.h"

#include <QComboBox>
#include <QPushButton>
#include <QScopedValueRollback>

namespace bouncelab {
namespace {

QString shownValue(const Parameters& parameters, const ParameterSpec& spec) {
    if (spec.kind == ValueKind::Choice) {
        return translated(std::ranges::find(spec.choices, parameters.text(spec.key), &Choice::key)->label);
    }
    if (spec.kind == ValueKind::Flag) {
        return parameters.flag(spec.key) ? LessonDialog::tr("On") : LessonDialog::tr("Off");
    }
    return canBeMystery(spec)
               ? displayNumber(parameters.number(spec.key)) + u' ' + QString::fromStdString(spec.unit)
               : QString();
}

} // namespace

LessonDialog::LessonDialog(Scenario scenario, QWidget* parent)
    : QDialog(parent), ui_(std::make_unique<Ui::LessonDialog>()), scenario_(std::move(scenario)) {
    ui_->setupUi(this);
    resizeWithinScreen(*this, size());
    const std::vector<Question> read = questionsOf(scenario_);
    for (std::size_t index = 0;
         const Parameters& record : scenario_.lesson.records(keys::lesson::questions)) {
        questions_.push_back(record.with(keys::question::mystery, read[index++].mystery));
    }
    listValues();
    listQuestions(0);

    for (const auto& [text, name, next] : {std::tuple{tr("&Try as a Pupil"), "tryAsPupil", TryAsPupil},
                                           {tr("&Save for Pupils…"), "saveForPupils", SaveForPupils}}) {
        QPushButton* button = ui_->buttons->addButton(text, QDialogButtonBox::ActionRole);
        button->setObjectName(QLatin1String(name));
        connect(button, &QPushButton::clicked, this, [this, result = next] { done(result); });
    }
    connect(ui_->buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(ui_->buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(ui_->addQuestion, &QPushButton::clicked, this, [this] {
        addQuestion(Parameters(questionTable()));
        ui_->questionText->setFocus();
    });
    connect(ui_->removeQuestion, &QPushButton::clicked, this,
            [this] { removeQuestion(static_cast<std::size_t>(ui_->questions->currentRow())); });
    connect(ui_->questions, &QListWidget::currentRowChanged, this, &LessonDialog::showQuestion);
    connect(ui_->questionText, &QPlainTextEdit::textChanged, this, &LessonDialog::takeQuestion);
    connect(ui_->questionHint, &QPlainTextEdit::textChanged, this, &LessonDialog::takeQuestion);
    for (QLineEdit* field : {ui_->questionAnswer, ui_->questionUnit, ui_->questionTolerance}) {
        connect(field, &QLineEdit::textEdited, this, &LessonDialog::takeQuestion);
    }
    showQuestion();
}

LessonDialog::~LessonDialog() = default;

void LessonDialog::listValues() {
    const std::vector<std::string> controls = controlsOf(scenario_);
    for (const ParameterSpec& spec : scenario_.parameters.table()) {
        const int role = questionOn(spec.key)                         ? Mystery
                         : std::ranges::count(controls, spec.key) > 0 ? Control
                                                                      : Fixed;
        if (!canBeControl(spec) ||
            (role == Fixed && (spec.looksOnly || !spec.appliesTo(scenario_.parameters)))) {
            continue;
        }
        auto* box = new QComboBox;
        box->setObjectName(QString::fromStdString("role_" + spec.key));
        box->setAccessibleName(translated(spec.label));
        box->addItems({tr("Fixed"), tr("Pupils change it")});
        if (canBeMystery(spec)) {
            box->addItem(tr("Mystery"));
        }
        box->setCurrentIndex(role);
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, &spec](int chosen) { takeRole(spec.key, chosen); });
        const int row = static_cast<int>(roles_.size());
        ui_->valueRows->addWidget(new QLabel(translated(spec.label)), row, 0);
        ui_->valueRows->addWidget(new QLabel(shownValue(scenario_.parameters, spec)), row, 1);
        ui_->valueRows->addWidget(box, row, 2);
        roles_.emplace_back(spec.key, box);
    }
    ui_->valueRows->setRowStretch(static_cast<int>(roles_.size()), 1);
    ui_->valueArea->setMinimumWidth(ui_->valueRows->minimumSize().width() + 24);
}

std::optional<std::size_t> LessonDialog::questionOn(const std::string& key) const {
    const auto found = std::ranges::find_if(questions_, [&](const Parameters& question) {
        return question.text(keys::question::mystery) == key;
    });
    return found == questions_.end() ? std::nullopt
                                     : std::optional(static_cast<std::size_t>(found - questions_.begin()));
}

void LessonDialog::takeRole(const std::string& key, int role) {
    if (role == Mystery && !questionOn(key)) {
        addQuestion(
            Parameters(questionTable())
                .with(keys::question::mystery, key)
                .with(keys::question::text,
                      Core::tr("Find this value: {}.", scenario_.parameters.spec(key).label.translated())));
    }
    for (auto index = questionOn(key); role != Mystery && index; index = questionOn(key)) {
        removeQuestion(*index);
    }
    summarise();
}

void LessonDialog::addQuestion(const Parameters& question) {
    questions_.push_back(question);
    listQuestions(static_cast<int>(questions_.size()) - 1);
}

void LessonDialog::removeQuestion(std::size_t index) {
    const std::string mystery = questions_.at(index).text(keys::question::mystery);
    questions_.erase(questions_.begin() + static_cast<std::ptrdiff_t>(index));
    for (const auto& [key, box] : roles_) {
        if (key == mystery && box->currentIndex() == Mystery && !questionOn(key)) {
            box->setCurrentIndex(Fixed);
        }
    }
    listQuestions(static_cast<int>(index));
}

void LessonDialog::listQuestions(int current) {
    {
        const QSignalBlocker quiet(ui_->questions);
        ui_->questions->clear();
        for (const Parameters& question : questions_) {
            ui_->questions->addItem(QString::fromStdString(question.text(keys::question::text)).simplified());
        }
        ui_->questions->setCurrentRow(std::min(current, ui_->questions->count() - 1));
    }
    showQuestion();
}

void LessonDialog::showQuestion() {
    namespace own = keys::question;
    const QScopedValueRollback filling(isFilling_, true);
    const int row = ui_->questions->currentRow();
    const Parameters question = row >= 0 ? questions_.at(row) : Parameters(questionTable());
    const auto textOf = [&](KeyName key) { return QString::fromStdString(typedText(question.value(key))); };
    ui_->question->setEnabled(row >= 0);
    ui_->removeQuestion->setEnabled(row >= 0);
    ui_->addQuestion->setEnabled(questions_.size() < mostQuestions);
    ui_->questionText->setPlainText(textOf(own::text));
    ui_->questionHint->setPlainText(textOf(own::hint));
    ui_->questionAnswer->setText(question.isSet(own::answer) ? textOf(own::answer) : QString());
    ui_->questionUnit->setText(textOf(own::unit));
    ui_->questionTolerance->setText(textOf(own::tolerance));
    const ParameterSpec* mystery = scenario_.parameters.find(question.text(own::mystery));
    ui_->questionAnswer->setEnabled(mystery == nullptr);
    ui_->questionUnit->setEnabled(mystery == nullptr);
    ui_->questionAnswer->setPlaceholderText(mystery != nullptr ? shownValue(scenario_.parameters, *mystery)
                                                               : tr("none: in words"));
    summarise();
}

void LessonDialog::takeQuestion() {
    namespace own = keys::question;
    const int row = ui_->questions->currentRow();
    if (isFilling_ || row < 0) {
        return;
    }
    Parameters& question = questions_.at(row);
    try {
        assignText(question, own::text, ui_->questionText->toPlainText().toStdString());
        assignText(question, own::hint, ui_->questionHint->toPlainText().toStdString());
        assignText(question, own::unit, ui_->questionUnit->text().toStdString());
        assignText(question, own::tolerance, ui_->questionTolerance->text().toStdString());
        const QString answer = ui_->questionAnswer->text().trimmed();
        answer.isEmpty() ? question.unset(own::answer)
                         : assignText(question, own::answer, answer.toStdString());
        ui_->questions->currentItem()->setText(ui_->questionText->toPlainText().simplified());
        summarise();
    } catch (const InputError& error) {
        summarise(causeOf(error));
    }
}

Parameters LessonDialog::lesson() const {
    std::vector<std::string> controls;
    for (const auto& [key, box] : roles_) {
        if (box->currentIndex() == Control) {
            controls.push_back(key);
        }
    }
    std::vector<Parameters> questions = questions_;
    std::erase(questions, Parameters(questionTable())); // one that was never written
    return scenario_.lesson.with(keys::lesson::controls, fmt::format("{}", fmt::join(controls, ", ")))
        .with(keys::lesson::questions, Records(std::move(questions)));
}

void LessonDialog::summarise(const QString& fault) {
    const QString problem =
        questions_.size() > mostQuestions ? tr("A lesson can have %1 questions.").arg(mostQuestions) : fault;
    const bool hasMystery =
        std::ranges::any_of(roles_, [](const auto& role) { return role.second->currentIndex() == Mystery; });
    showSummary(
        *ui_->summary, problem,
        hasMystery
            ? tr("Pupils get no table, no energy in numbers and no instrument, since these would give a "
                 "mystery away. The file itself is not secret: a text editor shows every value.")
            : tr("Pupils get the scene, the charts and the tools as you have left them."));
    for (QAbstractButton* button : ui_->buttons->buttons()) {
        button->setEnabled(problem.isEmpty() ||
                           ui_->buttons->buttonRole(button) == QDialogButtonBox::RejectRole);
    }
}

} // namespace bouncelab
