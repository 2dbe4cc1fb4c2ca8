#include "ui/document/presets.h"

#include "core/io/scenario_file.h"

#include <QDir>

namespace bouncelab {

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> found;
        for (const QFileInfo& file :
             QDir(QStringLiteral(":/presets")).entryInfoList(QDir::Files, QDir::Name)) {
            found.push_back({file.baseName().section(u'-', 1), loadScenario(file.filePath().toStdString())});
        }
        return found;
    }();
    return all;
}

} // namespace bouncelab
