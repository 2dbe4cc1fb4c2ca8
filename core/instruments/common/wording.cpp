#include "core/instruments/common/wording.h"

#include "core/base/numbers.h"

#include <fmt/format.h>

#include <utility>

namespace bouncelab {
namespace {

thread_local bool wordsForWindow = false;

} // namespace

WindowWording::WindowWording() : before_(std::exchange(wordsForWindow, true)) {}

WindowWording::~WindowWording() {
    wordsForWindow = before_;
}

std::string countText(std::uint64_t count) {
    return wordsForWindow ? groupedText(count) : std::to_string(count);
}

std::string settingName(const ParameterSpec& spec) {
    const std::string label = spec.label.translated();
    return wordsForWindow ? label : fmt::format("{} (\"{}\")", label, spec.key);
}

} // namespace bouncelab
