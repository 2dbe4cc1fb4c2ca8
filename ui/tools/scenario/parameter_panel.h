#pragma once

#include <QScrollArea>

#include <memory>

class QToolButton;
class QVBoxLayout;

namespace Ui {
class RunForm;
}

namespace bouncelab {

class AboutEditor;
class Document;
class FormBinder;
struct Model;

/// The scenario's title and notes, the form of its system, and the settings of its charts.
class ParameterPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ParameterPanel(Document& document, QWidget* parent = nullptr);
    ~ParameterPanel() override;

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    void addQuestions();
    void replaceForm();
    void showMore(bool more);
    void reveal(QWidget* field);

    Document& document_;
    QVBoxLayout* column_;
    AboutEditor* about_;
    QWidget* systemForm_ = nullptr;
    FormBinder* systemBinder_ = nullptr;
    QWidget* runForm_;
    std::unique_ptr<Ui::RunForm> runFields_;
    QToolButton* moreSettings_;
    const Model* model_ = nullptr;
};

} // namespace bouncelab
