#include "ui/tools/measure/fit/attaching.h"

#include "ui/document/document.h"

namespace bouncelab {

void attachData(Document& document, std::shared_ptr<const Measurement> measurement, const Parameters& fit) {
    // The points stay off the simulation until it has taken their values.
    Parameters aligned = withoutAlignment(fit).with(keys::fit::linedUp, measurement == nullptr);
    // A title that was taken from the data goes with them. The next data earn it by their fitted values.
    const Scenario& current = document.scenario();
    Parameters about = current.about;
    if (const auto old = measurementOf(current);
        old && current.title() == old->name && !areOfOneFile(measurement.get(), old.get())) {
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
    return Document::tr("Measured data");
}

bool areOfOneFile(const Measurement* a, const Measurement* b) {
    if (a == nullptr || b == nullptr) {
        return false;
    }
    const std::string& path = a->readings.source.path;
    return a->name == b->name && (path.empty() ? a->text == b->text : path == b->readings.source.path);
}

} // namespace bouncelab
