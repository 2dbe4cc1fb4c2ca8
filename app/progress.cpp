#include "app/progress.h"

#include "core/io/interrupts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace bouncelab {

using namespace std::chrono_literals;

Progress::Progress()
    : start_(std::chrono::steady_clock::now()), next_(start_ + 1s), terminal_(isatty(fileno(stderr)) != 0) {}

bool Progress::isDue() const {
    throwIfInterrupted();
    return std::chrono::steady_clock::now() >= next_;
}

void Progress::clear() {
    if (std::exchange(lineOpen_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void Progress::report(double fraction, std::string_view detail) {
    const auto now = std::chrono::steady_clock::now();
    const double spent = std::chrono::duration<double>(now - start_).count();
    std::string line =
        fmt::format("{:3.0f}%  {}", fraction > 0 ? 100 * std::min(fraction, 1.0) : 0.0, detail);
    if (fraction > 1e-6 && fraction < 1) {
        line += fmt::format(", about {:.0f} s left", spent * (1 - fraction) / fraction);
    }
    std::fputs((terminal_ ? "\r\x1b[K" + line : line + "\n").c_str(), stderr);
    lineOpen_ = terminal_;
    next_ = now + (terminal_ ? 200ms : std::max<std::chrono::steady_clock::duration>(1s, (now - start_) / 4));
}

} // namespace bouncelab
