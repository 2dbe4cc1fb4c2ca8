#pragma once

#include "core/scenario/lesson.h"

#include <QWidget>

class QLabel;

namespace bouncelab {

class Document;

/// The scenario's questions, each with a field for its answer if that can be checked. Answers are not saved.
class QuestionList : public QWidget {
    Q_OBJECT

public:
    explicit QuestionList(const Document& document);

private:
    void rebuild();
    QWidget* newAnswerRow(std::size_t index, const Question& question, QLabel* verdict);

    const Document& document_;
    Value shown_;
    QWidget* rows_ = nullptr;
};

/// A label of the user's words, which wraps and is never read as markup.
QLabel* newParagraph(const std::string& text, const char* role = nullptr);

} // namespace bouncelab
