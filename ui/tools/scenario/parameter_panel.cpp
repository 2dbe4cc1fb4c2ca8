#include "ui/tools/scenario/parameter_panel.h"

#include "ui/document/document.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/system_forms.h"
#include "ui/tools/lesson/question_list.h"
#include "ui/tools/scenario/about_editor.h"
#include "ui_run_form.h"

#include <QScrollBar>
#include <QSettings>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

constexpr auto moreSetting = "moreSettings";

} // namespace

ParameterPanel::ParameterPanel(Document& document, QWidget* parent)
    : QScrollArea(parent), document_(document), column_(new QVBoxLayout), about_(new AboutEditor(document)),
      runForm_(new QWidget), runFields_(std::make_unique<Ui::RunForm>()), moreSettings_(new QToolButton) {
    setWidget(new QWidget);
    widget()->setLayout(column_);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    column_->setContentsMargins(8, 6, 6, 6);
    column_->setSpacing(0);

    runFields_->setupUi(runForm_);
    for (const ScenarioPart part : {&Scenario::about, &Scenario::view}) {
        connect(new FormBinder(*runForm_, document, part), &FormBinder::refused, this,
                &ParameterPanel::reveal);
    }

    column_->addWidget(about_);
    addQuestions();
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

ParameterPanel::~ParameterPanel() = default;

void ParameterPanel::addQuestions() {
    auto* button = new QToolButton;
    auto* list = new QuestionList(document_);
    button->setObjectName(QStringLiteral("showQuestions"));
    button->setFocusPolicy(Qt::TabFocus);
    about_->addButton(button);
    column_->addWidget(list);
    const auto unfold = [button, list](bool unfolded) {
        list->setVisible(unfolded);
        button->setText(unfolded ? tr("Question ▴") : tr("Question ▾"));
    };
    const auto offer = [this, button] {
        button->setVisible(!document_.scenario().lesson.records(keys::lesson::questions).empty());
    };
    connect(button, &QToolButton::clicked, this, [=] { unfold(list->isHidden()); });
    connect(&document_, &Document::replaced, this, [=] { unfold(false); });
    connect(&document_, &Document::changed, this, offer);
    unfold(false);
    offer();
}

QSize ParameterPanel::sizeHint() const {
    return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(), 600};
}

void ParameterPanel::refresh() {
    const Scenario& scenario = document_.scenario();
    if (scenario.model != model_) {
        replaceForm();
    }
    runFields_->followed_ball->setVisible(scenario.bodyCount() > 1);
    runFields_->partner_ball->setVisible(!scenario.hasTwin());
    runFields_->twin_distance->setVisible(scenario.hasTwin());
    runFields_->distance->setVisible(scenario.model->info.sidewaysColumn && !scenario.interacts());
}

void ParameterPanel::replaceForm() {
    model_ = document_.scenario().model;
    delete systemForm_;
    systemForm_ = new QWidget;
    setUpSystemForm(*model_, *systemForm_);
    systemBinder_ = new FormBinder(*systemForm_, document_, &Scenario::parameters);
    connect(systemBinder_, &FormBinder::refused, this, &ParameterPanel::reveal);
    column_->insertWidget(column_->indexOf(runForm_), systemForm_);
    systemBinder_->showAll(!runForm_->isHidden());

    QWidget* previous = about_->lastControl();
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
    systemBinder_->showAll(more);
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

} // namespace bouncelab
