#include "core/base/interrupts.h"

#include "core/base/translation.h"

#include <atomic>
#include <csignal>
#include <ctime>
#include <stdexcept>

namespace bouncelab {
namespace {

std::atomic<int> guards = 0;
std::atomic<int> waitingSignal = 0;
std::atomic<std::time_t> waitingSince = 0;

/// By the signal itself, so that a shell's loop stops too.
void endBy(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void onInterrupt(int signal) {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    // A repeat at once is no sign of impatience: programs such as timeout send each signal twice.
    const bool insisting = !waitingSince.compare_exchange_strong(first, now) && now >= first + 2;
    waitingSignal = signal;
    if (guards == 0 || insisting) {
        endBy(signal);
    }
}

void catchUnlessIgnored(int signal) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) { // as under nohup
        std::signal(signal, onInterrupt);
    }
}

} // namespace

void catchInterrupts() {
    catchUnlessIgnored(SIGINT);
    catchUnlessIgnored(SIGTERM);
#ifdef SIGHUP
    catchUnlessIgnored(SIGHUP);
#endif
}

InterruptGuard::InterruptGuard() {
    ++guards;
}

InterruptGuard::~InterruptGuard() {
    if (--guards == 0 && waitingSignal != 0) {
        endBy(waitingSignal);
    }
}

void throwIfInterrupted() {
    if (waitingSignal != 0) {
        throw std::runtime_error(Core::tr("the program was told to end"));
    }
}

} // namespace bouncelab
