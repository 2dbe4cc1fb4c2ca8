#include "ui/tools/lesson/question_list.h"

#include "ui/document/document.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/style/elision.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

namespace bouncelab {

QLabel* newParagraph(const std::string& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setText(QString::fromStdString(text));
    label->setProperty("role", role);
    return label;
}

QuestionList::QuestionList(const Document& document) : document_(document) {
    (new QVBoxLayout(this))->setContentsMargins(2, 4, 0, 4);
    connect(&document, &Document::replaced, this, &QuestionList::rebuild);
    connect(&document, &Document::changed, this, [this] {
        if (shown_ != document_.scenario().lesson.value(keys::lesson::questions)) {
            rebuild();
        }
    });
    rebuild();
}

void QuestionList::rebuild() {
    shown_ = document_.scenario().lesson.value(keys::lesson::questions);
    delete std::exchange(rows_, new QWidget);
    auto* column = new QVBoxLayout(rows_);
    column->setContentsMargins({});
    column->setSpacing(4);
    const std::vector<Question> questions = questionsOf(document_.scenario());
    for (std::size_t index = 0; index < questions.size(); ++index) {
        const Question& question = questions[index];
        column->addSpacing(index > 0 ? 8 : 0);
        column->addWidget(newParagraph(questions.size() > 1 ? fmt::format("{}. {}", index + 1, question.text)
                                                            : question.text));
        if (!question.hint.empty()) {
            column->addWidget(newParagraph(question.hint, "faint"));
        }
        if (question.answer) {
            QLabel* verdict = newParagraph({});
            verdict->setObjectName(QStringLiteral("verdict%1").arg(index));
            column->addWidget(newAnswerRow(index, question, verdict));
            column->addWidget(verdict);
            verdict->hide();
        }
    }
    layout()->addWidget(rows_);
}

QWidget* QuestionList::newAnswerRow(std::size_t index, const Question& question, QLabel* verdict) {
    auto* row = new QWidget;
    auto* field = new NumberField;
    field->setObjectName(QStringLiteral("answer%1").arg(index));
    field->setAccessibleName(tr("Answer to question %1").arg(index + 1));
    field->setPlaceholderText(tr("Answer"));
    field->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 12);
    auto* check = new QPushButton(tr("Check"));
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(field);
    layout->addWidget(new ElidedLabel(QString::fromStdString(question.unit).simplified()), 1);
    layout->addWidget(check);
    const auto judge = [this, index, field, verdict] {
        // Read anew, since a teacher may have changed the mystery value.
        const std::optional<double> given = field->number();
        const Question::Verdict result =
            given ? questionsOf(document_.scenario()).at(index).judge(*given)
                  : Question::Verdict{false, tr("Type just the number, such as 1.25.").toStdString()};
        verdict->setText(QString::fromStdString(result.words));
        verdict->setProperty("role", result.isRight ? "success" : "problem");
        verdict->style()->polish(verdict);
        verdict->show();
    };
    connect(field, &NumberField::committed, this, judge);
    connect(check, &QPushButton::clicked, this, judge);
    connect(field, &QLineEdit::textEdited, verdict, &QWidget::hide);
    return row;
}

} // namespace bouncelab
