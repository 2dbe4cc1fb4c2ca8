#pragma once

#include "core/base/errors.h"
#include "core/measure/measurement.h"
#include "core/scenario/scenario.h"

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace bouncelab::fuzz {

/// One of the readers, as libFuzzer and the property test drive it.
struct Target {
    std::string name;
    /// Whether the reader accepted the bytes. Any exception is a broken promise.
    bool (*accepts)(std::string_view bytes);
    /// Inputs that are all accepted.
    std::vector<std::string> (*seeds)();
};

Target scenarioTarget();
Target tableTarget();
Target pictureTarget();
Target workbookTarget();
Target labelTarget();

/// Throws std::logic_error, which names the promise, unless it is `kept`.
void require(bool kept, std::string_view promise);
/// A refusal is short, readable text, whatever was in the file.
void checkRefusal(const InputError& error);
void checkReadings(const Readings& readings);
/// Its numbers are finite, and it saves and reads back equal.
void checkScenario(const Scenario& scenario);

/// Drops a line, takes one from `other`, or puts an extreme in place of a number. Unlike a changed byte, that
/// often leaves a sound file, and so reaches what comes after the parser.
void reshape(std::string& text, const std::string& other, std::mt19937& random);

/// The contents of the files in a folder of the checkout that match `pattern`, in order of name.
std::vector<std::string> filesIn(const char* folder, const char* pattern);

} // namespace bouncelab::fuzz
