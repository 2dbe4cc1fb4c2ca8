#pragma once

#include <QScrollArea>

class QLineEdit;
class QPlainTextEdit;
class QToolButton;
class QVBoxLayout;

namespace bouncelab {

class Document;
class Model;

/// The scenario's title and notes, the form of its system, and the settings of its charts.
class ParameterPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ParameterPanel(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    void replaceForm();
    void showMore(bool more);
    void reveal(QWidget* field);
    void editAbout(const char* key, const QString& text);
    void unfoldNotes(bool unfolded);
    void fitNotes();

    Document& document_;
    QVBoxLayout* column_;
    QLineEdit* title_;
    QPlainTextEdit* notes_;
    QToolButton* moreNotes_;
    bool notesUnfolded_ = false;
    QWidget* systemForm_ = nullptr;
    QWidget* runForm_;
    QToolButton* moreSettings_;
    const Model* model_ = nullptr;
    int typing_ = 0; ///< The gesture of the present burst of typing.
};

} // namespace bouncelab
