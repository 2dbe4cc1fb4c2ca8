#pragma once

#include "core/base/files.h"
#include "core/measure/rows.h"
#include "tests/core/measure/apparatus.h"

#include <QString>

namespace bouncelab::testing {

using Settings = std::vector<std::pair<std::string, std::string>>;

inline std::string tableIn(const std::string& name) {
    return readFile(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/" + name, mostTableBytes);
}

/// The message, and after it the option that was asked about, with its suggested answer.
inline QString refusalOf(const std::string& text, const Settings& settings = {}) {
    try {
        return QString("fitted: %1").arg(fitTable(text, settings).estimates.front().value);
    } catch (const OpenQuestion& question) {
        return QString("%1 --%2 %3")
            .arg(question.what(), std::string(question.option()).c_str(), question.answer());
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace bouncelab::testing
