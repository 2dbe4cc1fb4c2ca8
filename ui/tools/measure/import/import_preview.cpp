#include "ui/tools/measure/import/import_preview.h"

#include "core/measure/fit.h"
#include "core/measure/rows.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/messages.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// A script gets a warning where two readings are equally good. Here the user is at hand, and is asked.
void askAboutTies(ImportPreview& preview, const Parameters& options) {
    for (const Remark& remark : preview.measurement->readings.remarks) {
        for (const TextKey key :
             {keys::reading::heightColumn, keys::reading::timeColumn, keys::reading::model}) {
            if (remark.warning && remark.option == key && options.value(key) == options.spec(key).fallback) {
                preview.problem = QCoreApplication::translate("ImportPreview",
                                                              "The table can be read in more than one way.");
                preview.openOption = key;
                return;
            }
        }
    }
}

} // namespace

ImportPreview previewOf(const std::string& name, const std::vector<Worksheet>& sheets,
                        const Parameters& options) {
    ImportPreview preview;
    try {
        preview.sheet = &chosenSheet(sheets, options);
        preview.table = std::make_shared<const Table>(readTable(tableText(preview.sheet->bytes), options));
        Measurement read = measureSheet(name, *preview.sheet, *preview.table, options);
        // The guess is in plain view here, whereas a script must ask for a spring's other values.
        if (options.text(keys::reading::model) == "auto" && read.readings.model() == "floor" &&
            modelShownBy(read.readings) == "spring") {
            read = measureSheet(name, *preview.sheet, *preview.table,
                                Parameters(options).with(keys::reading::model, std::string("spring")));
        }
        preview.measurement = std::make_shared<const Measurement>(std::move(read));
        askAboutTies(preview, options);
    } catch (const OpenQuestion& question) {
        preview.problem = asSentence(question.what());
        preview.openOption = question.option();
        preview.answers = QString::fromLatin1(question.answer()).split(u'|', Qt::SkipEmptyParts);
    } catch (const std::exception& error) {
        preview.problem = asSentence(causeOf(error).toStdString());
    }
    return preview;
}

bool appliesTo(KeyName key, const Parameters& settled, bool accelerations) {
    namespace reading = keys::reading;
    const std::string& model = settled.text(reading::model);
    const bool byHand = isKeptByHand(model);
    const bool timed = !byHand || isTimedByHand(model);
    const bool lengths = model != "impacts" && model != "intervals" && !accelerations;
    const std::array<std::pair<KeyName, bool>, 10> uses{
        {{reading::dropColumn, byHand && model != "peaks"},
         {reading::timeColumn, model != "rebounds"},
         {reading::timeUnit, timed},
         {reading::frameRate, !byHand || settled.text(reading::timeUnit) == "frames"},
         {reading::heightColumn, model != "intervals" && !isTimedByHand(model)},
         {reading::heightUnit, lengths},
         {reading::pixelsPerMetre, lengths && (!byHand || settled.text(reading::heightUnit) == "px")},
         {reading::direction, lengths && !byHand},
         {reading::from, !byHand},
         {reading::to, !byHand}}};
    return std::ranges::count(uses, std::pair(key, false)) == 0;
}

} // namespace bouncelab
