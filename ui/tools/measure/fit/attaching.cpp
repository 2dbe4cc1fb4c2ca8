#include "ui/tools/measure/fit/attaching.h"

#include "ui/document/document.h"

namespace bouncelab {

void attachData(Document& document, std::shared_ptr<const Measurement> measurement, const Parameters& fit) {
    const Scenario& current = document.scenario();
    const auto old = measurementOf(current);
    const bool isMoved = old && measurement && !old->readings.source.path.empty() &&
                         old->name == measurement->name && old->text == measurement->text;
    const bool isSameFile = isMoved || areOfOneFile(measurement.get(), old.get());
    // The points stay off the simulation until it has taken their values. A mended recording keeps its place.
    const bool isMended = isSameFile && !old->readings.source.path.empty() &&
                          old->options == measurement->options &&
                          withoutAlignment(fit) == withoutAlignment(current.fit);
    Parameters aligned =
        isMended ? current.fit : withoutAlignment(fit).with(keys::fit::linedUp, measurement == nullptr);
    // A title that was taken from the data goes with them. The next data earn it by their fitted values.
    Parameters about = current.about;
    if (old && current.title() == old->name && !isSameFile) {
        about.set(keys::about::title, std::string());
    }
    QUndoStack& edits = document.undoStack();
    edits.beginMacro(dataEditName());
    document.editBySwapping(dataEditName(), [data = std::shared_ptr<const Attachment>(std::move(measurement)),
                                             options = std::move(aligned)](Scenario& scenario) mutable {
        std::swap(scenario.attachment, data);
        std::swap(scenario.fit, options);
    });
    document.edit(&Scenario::about, about);
    edits.endMacro();
}

QString dataEditName() {
    return Document::tr("Measured Data");
}

bool areOfOneFile(const Measurement* a, const Measurement* b) {
    if (a == nullptr || b == nullptr) {
        return false;
    }
    const std::string& path = a->readings.source.path;
    return a->name == b->name && (path.empty() ? a->text == b->text : path == b->readings.source.path);
}

} // namespace bouncelab
