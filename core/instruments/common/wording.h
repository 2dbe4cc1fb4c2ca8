#pragma once

#include "core/engine/parameters.h"

#include <cstdint>

// The parts of a finding or a refusal that the window words otherwise than the command line does. They are
// worded where they go into the sentence, since a finished one may also hold a user's words.
namespace bouncelab {

/// While one lives, its thread words them for the window.
class WindowWording {
public:
    WindowWording();
    ~WindowWording();
    WindowWording(const WindowWording&) = delete;
    WindowWording& operator=(const WindowWording&) = delete;

private:
    bool before_;
};

/// Plain digits, which for the window are grouped.
std::string countText(std::uint64_t count);

/// Such as `Gravity ("gravity")`. The window has no use for the key.
std::string settingName(const ParameterSpec& spec);

} // namespace bouncelab
