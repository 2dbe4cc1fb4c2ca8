#include "core/instruments/common/wording.h"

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

std::string groupedText(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : groupedText(count / 1000) + "\u202F" + fmt::format("{:03}", count % 1000);
}

std::string countText(std::uint64_t count) {
    return wordsForWindow ? groupedText(count) : std::to_string(count);
}

std::string settingName(const ParameterSpec& spec) {
    const std::string label = spec.label.translated();
    return wordsForWindow ? label : fmt::format("{} (\"{}\")", label, spec.key);
}

} // namespace bouncelab
