#pragma once

#include "core/scenario/lesson.h"

#include <QDialog>

class QComboBox;

namespace Ui { // NOLINT(readability-identifier-naming): uic chooses the name
class LessonDialog;
}

namespace bouncelab {

/// Where a teacher chooses the pupils' controls and the mystery values, and writes the questions.
class LessonDialog : public QDialog {
    Q_OBJECT

public:
    /// What exec() returns, beside Rejected and Accepted.
    enum Next : int { TryAsPupil = Accepted + 1, SaveForPupils };

    LessonDialog(Scenario scenario, QWidget* parent);
    ~LessonDialog() override;

    [[nodiscard]] Parameters lesson() const;

private:
    enum Role : int { Fixed, Control, Mystery };

    void listValues();
    void takeRole(const std::string& key, int role);
    void addQuestion(const Parameters& question);
    void removeQuestion(std::size_t index);
    void listQuestions(int current);
    void showQuestion();
    void takeQuestion();
    [[nodiscard]] std::optional<std::size_t> questionOn(const std::string& key) const;
    void summarise(const QString& fault = {});

    std::unique_ptr<Ui::LessonDialog> ui_;
    Scenario scenario_;
    std::vector<Parameters> questions_;
    std::vector<std::pair<std::string, QComboBox*>> roles_;
    bool isFilling_ = false;
};

} // namespace bouncelab
