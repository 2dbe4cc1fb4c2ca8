#pragma once

namespace bouncelab {

/// Lets an InterruptGuard put off Ctrl-C, a request to end and the loss of the terminal. Call it from main.
void catchInterrupts();

/// Held by whatever has temporary files. While one lives, an interrupt only makes throwIfInterrupted() throw;
/// it ends the program when the last guard has gone, or when it comes again two seconds later.
class InterruptGuard {
public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
};

/// Throws std::runtime_error if an interrupt is waiting.
void throwIfInterrupted();

} // namespace bouncelab
