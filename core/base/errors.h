#pragma once

#include <stdexcept>

namespace bouncelab {

/// The user's file, option or value is at fault. The message names the cause and is shown as it is.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A run cannot go on, as when a fixed step blows up. The message tells the user why and what to change.
class RunStopped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace bouncelab
