#include "ui/tools/scenario/about_editor.h"

#include "ui/document/document.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/style/elision.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolButton>
#include <QVBoxLayout>
#include <QtMath>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr int foldedNoteLines = 4;
constexpr int unfoldedNoteLines = 28;
constexpr qsizetype mostShownCharacters = 30000; // laying out megabytes would stall the window

/// Unlike toPlainText(), this keeps no-break spaces, as in "9.81 m/s²".
QString exactTextOf(const QPlainTextEdit& editor) {
    return editor.document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, u'\n')
        .replace(QChar::LineSeparator, u'\n');
}

} // namespace

AboutEditor::AboutEditor(Document& document)
    : document_(document), title_(new ElidedLineEdit), notes_(new ElidedTextEdit),
      moreNotes_(new QToolButton), buttons_(new QHBoxLayout) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed); // the notes would claim all spare height
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(title_);
    column->addWidget(notes_);
    column->addLayout(buttons_);
    buttons_->addStretch();
    buttons_->addWidget(moreNotes_);

    title_->setObjectName(QStringLiteral("scenarioTitle"));
    title_->setAccessibleName(tr("Title"));
    title_->setPlaceholderText(tr("Untitled"));
    notes_->setObjectName(QStringLiteral("scenarioNotes"));
    notes_->setAccessibleName(tr("Notes"));
    notes_->setPlaceholderText(tr("Notes"));
    notes_->setTabChangesFocus(true);
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    notes_->setAcceptDrops(false);
    notes_->document()->setDocumentMargin(2);
    moreNotes_->setObjectName(QStringLiteral("moreNotes"));
    moreNotes_->setFocusPolicy(Qt::TabFocus);
    connect(title_, &QLineEdit::textEdited, this, [this] { editAbout(keys::about::title, title_->text()); });
    connect(title_, &QLineEdit::returnPressed, title_, &QWidget::clearFocus);
    connect(notes_, &QPlainTextEdit::textChanged, this, [this] {
        shownNotes_ = exactTextOf(*notes_).toStdString();
        editAbout(keys::about::notes, QString::fromStdString(shownNotes_));
    });
    // Not while a file's notes are put in, since that blocks the signals.
    connect(notes_, &QPlainTextEdit::cursorPositionChanged, this, [this] { unfoldNotes(true); });
    connect(moreNotes_, &QToolButton::clicked, this, [this] { unfoldNotes(!notesUnfolded_); });
    connect(&document, &Document::replaced, this, [this] { unfoldNotes(false); });
    connect(notes_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &AboutEditor::fitNotes, Qt::QueuedConnection);
    connect(qApp, &QApplication::focusChanged, this, [this] { typing_ = newGesture(); });
    connect(&document, &Document::changed, this, &AboutEditor::refresh);
    refresh();
}

AboutEditor::~AboutEditor() {
    disconnect(qApp, nullptr, this, nullptr); // a field that has the focus gives it up as it goes
}

QWidget* AboutEditor::lastControl() const {
    return moreNotes_;
}

void AboutEditor::addButton(QWidget* button) {
    buttons_->insertWidget(0, button);
    setTabOrder(notes_, button);
}

void AboutEditor::refresh() {
    const Scenario& scenario = document_.scenario();
    if (const QString title = QString::fromStdString(scenario.title()); title != title_->text()) {
        title_->setText(title);
        title_->setCursorPosition(0);
    }
    if (scenario.about.text(keys::about::notes) != shownNotes_) {
        shownNotes_ = scenario.about.text(keys::about::notes);
        QString notes = QString::fromStdString(shownNotes_);
        const qsizetype hidden = notes.size() - mostShownCharacters;
        if (hidden > 0) {
            notes = tr("[Too long to edit here; use a text editor on the file. The last %L1 characters are "
                       "not shown, but are saved.]")
                        .arg(hidden) +
                    u'\n' + notes.left(mostShownCharacters);
        }
        const QSignalBlocker quiet(notes_);
        notes_->setReadOnly(hidden > 0);
        notes_->setPlainText(notes);
    }
}

void AboutEditor::editAbout(TextKey key, const QString& text) {
    document_.edit(&Scenario::about, document_.scenario().about.with(key, text.toStdString()), typing_);
}

void AboutEditor::unfoldNotes(bool unfolded) {
    notesUnfolded_ = unfolded;
    fitNotes();
    if (!unfolded) {
        notes_->verticalScrollBar()->setValue(0);
    }
}

void AboutEditor::fitNotes() {
    // A plain-text layout counts its height in lines, and a paragraph that it has not yet measured as one.
    const QTextDocument& text = *notes_->document();
    for (int block = 0; block < std::min(text.blockCount(), unfoldedNoteLines); ++block) {
        text.documentLayout()->blockBoundingRect(text.findBlockByNumber(block));
    }
    const int lines = qRound(text.size().height());
    const int shown = std::clamp(lines, 1, notesUnfolded_ ? unfoldedNoteLines : foldedNoteLines);
    const double lineHeight =
        text.firstBlock().layout()->boundingRect().height() / std::max(1, text.firstBlock().lineCount());
    // A margin below would show the top of the next line.
    const double margins = shown < lines ? 0 : 2 * text.documentMargin() + 1;
    notes_->setFixedHeight(qCeil(shown * lineHeight + margins) + 2 * notes_->frameWidth() + 1);
    notes_->setVerticalScrollBarPolicy(lines > unfoldedNoteLines && notesUnfolded_ ? Qt::ScrollBarAlwaysOn
                                                                                   : Qt::ScrollBarAlwaysOff);
    moreNotes_->setVisible(lines > foldedNoteLines);
    moreNotes_->setText(notesUnfolded_ ? tr("Show less ▴") : tr("Read on ▾"));
    moreNotes_->setAccessibleName(notesUnfolded_ ? tr("Fold the notes") : tr("Show all the notes"));
}

} // namespace bouncelab
