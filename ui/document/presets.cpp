#include "ui/document/presets.h"

#include "core/io/scenario_file.h"

#include <QCoreApplication>
#include <QDir>

namespace bouncelab {
namespace {

/// "./dev translations" hands these texts to lupdate, which cannot read a scenario.
Scenario translated(Scenario scenario) {
    for (const char* key : {"title", "notes"}) {
        const std::string& english = scenario.about.text(key);
        scenario.about.set(key, QCoreApplication::translate("Presets", english.c_str()).toStdString());
    }
    return scenario;
}

} // namespace

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> found;
        for (const QFileInfo& file :
             QDir(QStringLiteral(":/presets")).entryInfoList(QDir::Files, QDir::Name)) {
            found.push_back(
                {file.baseName().section(u'-', 1), translated(loadScenario(file.filePath().toStdString()))});
        }
        return found;
    }();
    return all;
}

} // namespace bouncelab
