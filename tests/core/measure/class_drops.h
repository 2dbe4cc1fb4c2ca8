#pragma once

#include "core/base/files.h"
#include "tests/core/measure/drops.h"

#include <QDir>
#include <fmt/format.h>

namespace bouncelab::testing {

/// Writes a file, and the folders that lead to it.
inline void handIn(const QString& path, const std::string& content) {
    QDir().mkpath(QFileInfo(path).path());
    writeFile(path.toStdString(), content);
}

/// The table of a drop, with noise that differs for each restitution.
inline std::string tableOfDrop(const Drop& drop) {
    std::mt19937 random(static_cast<unsigned>(1e6 * drop.restitution));
    std::string text = "t (s),y (m)\n";
    for (const Point point : drop.film(random)) {
        text += fmt::format("{:.5f},{:.5f}\n", point.x, point.y);
    }
    return text;
}

} // namespace bouncelab::testing
