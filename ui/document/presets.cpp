#include "ui/document/presets.h"

#include "core/format/scenario_file.h"
#include "core/scenario/lesson.h"

#include <QCoreApplication>
#include <QDir>

namespace bouncelab {
namespace {

/// "./dev translations" hands these texts to lupdate, which cannot read a scenario.
Scenario inUsersLanguage(Scenario scenario) {
    for (const TextKey key : {keys::about::title, keys::about::notes}) {
        const std::string& english = scenario.about.text(key);
        scenario.about.set(key, QCoreApplication::translate("Presets", english.c_str()).toStdString());
    }
    for (std::size_t index = 0; index < scenario.lesson.records(keys::lesson::questions).size(); ++index) {
        for (const TextKey key : {keys::question::text, keys::question::hint}) {
            const std::string path = pathTo(keys::lesson::questions, index, key);
            scenario.lesson.set(
                path,
                QCoreApplication::translate("Presets", scenario.lesson.text(path).c_str()).toStdString());
        }
    }
    return scenario;
}

} // namespace

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> found;
        for (const QFileInfo& file :
             QDir(QStringLiteral(":/presets")).entryInfoList(QDir::Files, QDir::Name)) {
            found.push_back({file.baseName().section(u'-', 1),
                             inUsersLanguage(loadScenario(file.filePath().toStdString()))});
        }
        return found;
    }();
    return all;
}

} // namespace bouncelab
