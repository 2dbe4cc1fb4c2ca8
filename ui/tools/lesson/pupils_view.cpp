#include "ui/tools/lesson/pupils_view.h"

#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/widgets/messages.h"

namespace bouncelab {
namespace {

class PupilsViewSwitch : public QUndoCommand {
public:
    explicit PupilsViewSwitch(Document& document)
        : QUndoCommand(QCoreApplication::translate("Lessons", "Switch the View")), document_(document) {}

    void undo() override { redo(); }

    void redo() override {
        const Scenario& scenario = document_.scenario();
        document_.assign(&Scenario::lesson,
                         scenario.lesson.with(keys::lesson::pupilsView, !isPupilsView(scenario)));
    }

private:
    Document& document_;
};

} // namespace

void setPupilsView(QWidget& window, Document& document, bool shown) {
    if (shown != isPupilsView(document.scenario()) && maySwitchView(window, document.scenario())) {
        document.undoStack().push(new PupilsViewSwitch(document));
    }
}

bool isViewSwitch(const QUndoCommand* edit) {
    return dynamic_cast<const PupilsViewSwitch*>(edit) != nullptr;
}

bool maySwitchView(QWidget& window, const Scenario& scenario) {
    const QString question = QCoreApplication::translate(
        "Lessons", "The full view shows the mystery values. Leave the pupil's view?");
    return !Secrets(scenario).any() ||
           PlainMessage(&window, QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::Cancel)
                   .exec() == QMessageBox::Yes;
}

} // namespace bouncelab
