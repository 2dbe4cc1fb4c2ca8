#include "ui/tools/lesson/pupil_panel.h"

#include "ui/document/document.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/lesson/pupils_view.h"
#include "ui/tools/lesson/question_list.h"

#include <QBoxLayout>
#include <QGroupBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>

namespace bouncelab {

PupilPanel::PupilPanel(Document& document) : document_(document) {
    setObjectName(QStringLiteral("pupilPanel"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&document, &Document::replaced, this, [this] {
        shown_.reset();
        isTrial_ = false;
    });
    connect(&document, &Document::changed, this, &PupilPanel::rebuild);
    rebuild();
}

QSize PupilPanel::sizeHint() const {
    return {std::max(fontMetrics().horizontalAdvance(u'0') * 36,
                     widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width()),
            600};
}

void PupilPanel::rebuild() {
    const Scenario& scenario = document_.scenario();
    if (std::exchange(shown_, scenario.lesson) == scenario.lesson) {
        return;
    }
    setWidget(new QWidget);
    if (!isPupilsView(scenario)) {
        isTrial_ = true;
        return;
    }
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(8, 8, 6, 6);
    column->addWidget(newParagraph(scenario.title().substr(0, 1000), "title"));
    column->addWidget(new QuestionList(document_));
    auto* controls = new QWidget;
    auto* group = new QGroupBox(tr("What you can change"));
    (new QVBoxLayout(controls))->addWidget(group);
    controls->layout()->setContentsMargins({});
    (new QVBoxLayout(group))->setContentsMargins(2, 4, 0, 3);
    for (const std::string& key : controlsOf(scenario)) {
        auto* field = new ParameterField;
        field->setObjectName(QString::fromStdString(key));
        group->layout()->addWidget(field);
    }
    new FormBinder(*controls, document_, &Scenario::parameters);
    for (ParameterField* field :
         Secrets(scenario).any() ? group->findChildren<ParameterField*>() : QList<ParameterField*>()) {
        field->hideAlternative();
    }
    column->addWidget(controls);
    column->addStretch();
    if (isTrial_) {
        auto* back = new QPushButton(tr("Leave the Pupil's View"));
        back->setObjectName(QStringLiteral("leavePupilsView"));
        const auto leave = [this] { setPupilsView(*window(), document_, false); };
        // Queued, since leaving deletes the button.
        connect(back, &QPushButton::clicked, this, leave, Qt::QueuedConnection);
        column->addWidget(back);
    }
    setMinimumWidth(sizeHint().width());
}

} // namespace bouncelab
