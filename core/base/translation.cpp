#include "core/base/translation.h"

#include <QCoreApplication>

namespace bouncelab {

std::string Phrase::translated() const {
    return empty() ? std::string() : Core::tr(english_);
}

std::string Core::tr(const char* english) {
    return QCoreApplication::translate("Core", english).toStdString();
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
