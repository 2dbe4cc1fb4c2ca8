#include "ui/forms/parameter_panel.h"

#include "ui/document/document.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/system_forms.h"
#include "ui_run_form.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSettings>
#include <QTextBlock>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>
#include <QtMath>

namespace bouncelab {
namespace {

constexpr auto moreSetting = "moreSettings";
constexpr int foldedNoteLines = 4;
constexpr int unfoldedNoteLines = 28;

} // namespace

ParameterPanel::ParameterPanel(Document& document, QWidget* parent)
    : QScrollArea(parent), document_(document), column_(new QVBoxLayout), title_(new QLineEdit),
      notes_(new QPlainTextEdit), moreNotes_(new QToolButton), runForm_(new QWidget),
      moreSettings_(new QToolButton) {
    setWidget(new QWidget);
    widget()->setLayout(column_);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    column_->setContentsMargins(8, 6, 6, 6);
    column_->setSpacing(0);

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
    connect(title_, &QLineEdit::textEdited, this, [this] { editAbout("title", title_->text()); });
    connect(title_, &QLineEdit::returnPressed, title_, &QWidget::clearFocus);
    connect(notes_, &QPlainTextEdit::textChanged, this,
            [this] { editAbout("notes", notes_->toPlainText()); });
    // Not while a file's notes are put in, since that blocks the signals.
    connect(notes_, &QPlainTextEdit::cursorPositionChanged, this, [this] { unfoldNotes(true); });
    connect(moreNotes_, &QToolButton::clicked, this, [this] { unfoldNotes(!notesUnfolded_); });
    connect(&document, &Document::replaced, this, [this] { unfoldNotes(false); });
    connect(notes_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &ParameterPanel::fitNotes, Qt::QueuedConnection);
    connect(qApp, &QApplication::focusChanged, this, [this] { typing_ = Document::newGesture(); });

    Ui::RunForm().setupUi(runForm_);
    for (const ScenarioPart part : {&Scenario::about, &Scenario::view}) {
        connect(new FormBinder(*runForm_, document, part), &FormBinder::refused, this,
                &ParameterPanel::reveal);
    }

    column_->addWidget(title_);
    column_->addWidget(notes_);
    column_->addWidget(moreNotes_, 0, Qt::AlignRight);
    column_->addWidget(runForm_);
    column_->addWidget(moreSettings_, 0, Qt::AlignRight);
    column_->addStretch();
    moreSettings_->setObjectName(QStringLiteral("moreSettings"));
    moreSettings_->setFocusPolicy(Qt::TabFocus);
    connect(moreSettings_, &QToolButton::clicked, this, [this] { showMore(runForm_->isHidden()); });
    connect(&document, &Document::changed, this, &ParameterPanel::refresh);
    connect(&document, &Document::replaced, this, [this] { verticalScrollBar()->setValue(0); });
    refresh();
    showMore(QSettings().value(moreSetting).toBool());
}

QSize ParameterPanel::sizeHint() const {
    return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(), 600};
}

void ParameterPanel::refresh() {
    const Scenario& scenario = document_.scenario();
    if (scenario.model != model_) {
        replaceForm();
    }
    if (const QString title = QString::fromStdString(scenario.title()); title != title_->text()) {
        title_->setText(title);
        title_->setCursorPosition(0);
    }
    if (const QString notes = QString::fromStdString(scenario.about.text("notes"));
        notes != notes_->toPlainText()) {
        const QSignalBlocker quiet(notes_);
        notes_->setPlainText(notes);
    }
    const bool many = scenario.bodyCount() > 1;
    for (const auto& [key, shown] : {std::pair{"followed_ball", many},
                                     {"partner_ball", many},
                                     {"twin_distance", !many},
                                     {"distance", scenario.model->info().sidewaysColumn.has_value()}}) {
        runForm_->findChild<QWidget*>(QString::fromLatin1(key))->setVisible(shown);
    }
}

void ParameterPanel::replaceForm() {
    model_ = document_.scenario().model;
    delete systemForm_;
    systemForm_ = new QWidget;
    setUpSystemForm(*model_, *systemForm_);
    connect(new FormBinder(*systemForm_, document_, &Scenario::parameters), &FormBinder::refused, this,
            &ParameterPanel::reveal);
    column_->insertWidget(column_->indexOf(runForm_), systemForm_);
    systemForm_->findChild<FormBinder*>()->showAll(!runForm_->isHidden());

    setTabOrder(notes_, moreNotes_);
    QWidget* previous = moreNotes_;
    for (const QWidget* form : {systemForm_, runForm_}) {
        for (QWidget* editor : form->findChildren<QWidget*>()) {
            if ((editor->focusPolicy() & Qt::TabFocus) != 0 && editor->window() == window()) {
                setTabOrder(std::exchange(previous, editor), editor);
            }
        }
    }
    setTabOrder(previous, moreSettings_);
}

void ParameterPanel::showMore(bool more) {
    QSettings().setValue(moreSetting, more);
    runForm_->setVisible(more);
    systemForm_->findChild<FormBinder*>()->showAll(more);
    moreSettings_->setText(more ? tr("Fewer settings ▴") : tr("More settings ▾"));
}

bool ParameterPanel::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) {
        setMinimumWidth(sizeHint().width()); // other panels must not squeeze the fields out of sight
    }
    return QScrollArea::viewportEvent(event);
}

void ParameterPanel::reveal(QWidget* field) {
    // After the layout has made room for the message.
    QTimer::singleShot(30, field, [this, field] { ensureWidgetVisible(field, 0, 8); });
}

void ParameterPanel::editAbout(const char* key, const QString& text) {
    document_.edit(&Scenario::about, document_.scenario().about.with(key, text.toStdString()), typing_);
}

void ParameterPanel::unfoldNotes(bool unfolded) {
    notesUnfolded_ = unfolded;
    fitNotes();
    if (!unfolded) {
        notes_->verticalScrollBar()->setValue(0);
    }
}

void ParameterPanel::fitNotes() {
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
