#include "core/io/translation.h"

#include "core/io/retranslation.h"

#include <QCoreApplication>
#include <fmt/format.h>

#include <mutex>
#include <unordered_map>

namespace bouncelab {
namespace {

/// The English of each translation that has been given out.
struct Sources {
    std::mutex mutex;
    std::unordered_map<std::string, std::string> english;
};

Sources& sources() {
    static Sources all;
    return all;
}

} // namespace

std::string Core::tr(const char* english) {
    std::string text = QCoreApplication::translate("Core", english).toStdString();
    if (text != english) {
        const std::scoped_lock lock(sources().mutex);
        // "Speed" and "Velocity" may have one translation. A word joiner, which is invisible, tells them
        // apart.
        while (sources().english.try_emplace(text, english).first->second != english) {
            text += "\u2060";
        }
    }
    return text;
}

std::string retranslated(const std::string& text) {
    std::unique_lock lock(sources().mutex);
    const auto found = sources().english.find(text);
    if (found == sources().english.end()) {
        return text;
    }
    const std::string english = found->second;
    lock.unlock();
    return Core::tr(english.c_str());
}

std::string Core::formatted(fmt::string_view english, fmt::format_args arguments) {
    const std::string source(english.data(), english.size());
    try {
        return fmt::vformat(QCoreApplication::translate("Core", source.c_str()).toStdString(), arguments);
    } catch (const fmt::format_error&) {
        return fmt::vformat(english, arguments);
    }
}

} // namespace bouncelab
