#pragma once

#include "core/engine/key.h"

#include <QWidget>

#include <string>

class QHBoxLayout;
class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace bouncelab {

class Document;

/// The scenario's title and notes, edited in place. Long notes are folded until they are wanted.
class AboutEditor : public QWidget {
    Q_OBJECT

public:
    explicit AboutEditor(Document& document);
    ~AboutEditor() override;

    /// The one from which Tab goes on to what lies below.
    [[nodiscard]] QWidget* lastControl() const;
    /// Under the notes, on the left.
    void addButton(QWidget* button);

private:
    void refresh();
    void editAbout(TextKey key, const QString& text);
    void unfoldNotes(bool unfolded);
    void fitNotes();

    Document& document_;
    QLineEdit* title_;
    QPlainTextEdit* notes_;
    QToolButton* moreNotes_;
    QHBoxLayout* buttons_;
    std::string shownNotes_;
    bool notesUnfolded_ = false;
    int typing_ = 0; ///< The gesture of the present burst of typing.
};

} // namespace bouncelab
