#include "ui/tools/lesson/pupils_view.h"

#include "core/scenario/lesson.h"
#include "ui/widgets/messages.h"

namespace bouncelab {

QString viewSwitchName() {
    return QCoreApplication::translate("Lessons", "Switch the View");
}

bool maySwitchView(QWidget& window, const Scenario& scenario) {
    const QString question = QCoreApplication::translate(
        "Lessons", "The full view shows the mystery values. Leave the pupil's view?");
    return !Secrets(scenario).any() ||
           PlainMessage(&window, QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::Cancel)
                   .exec() == QMessageBox::Yes;
}

} // namespace bouncelab
