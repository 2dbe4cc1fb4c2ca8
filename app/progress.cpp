#include "app/progress.h"

#include "core/base/interrupts.h"
#include "core/base/numbers.h"
#include "core/base/printable.h"
#include "core/base/task.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace bouncelab {
namespace {

constexpr double quietSeconds = 1;
constexpr double secondsBetweenReports = 0.2;

/// No finer than a forecast can be.
std::string roughTime(double seconds) {
    if (seconds < 100) {
        return fmt::format("{:.0f} s", seconds < 20 ? std::ceil(seconds) : 5 * std::round(seconds / 5));
    }
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : roundedText(seconds / 3600, 2) + " h";
}

} // namespace

Progress::Progress()
    : start_(std::chrono::steady_clock::now()), nextLine_(quietSeconds),
      terminal_(isatty(fileno(stderr)) != 0) {}

double Progress::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Progress::isDue() const {
    throwIfInterrupted();
    return seconds() >= nextReport_;
}

void Progress::clear() {
    if (std::exchange(lineOpen_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void Progress::report(double fraction, std::string_view detail) {
    const double spent = seconds();
    nextReport_ = spent + secondsBetweenReports;
    pace_.note(spent, fraction);
    if (spent < nextLine_) {
        return;
    }
    // Rounded down, since a job that is still reporting is not done.
    const double percent = fraction > 0 ? std::min(std::floor(100 * fraction), 99.0) : 0.0;
    const auto left = pace_.secondsLeft();
    show(fmt::format("{:3.0f}% {}{}", percent, detail,
                     left ? fmt::format("; {} left at this pace", roughTime(*left)) : ""));
}

void Progress::announce(std::string_view stage) {
    nextReport_ = seconds() + secondsBetweenReports;
    if (seconds() >= (stage == stage_ ? nextLine_ : quietSeconds)) {
        stage_ = stage;
        show(stage_);
    }
}

void Progress::show(const std::string& line) {
    std::fputs((terminal_ ? "\r\x1b[K" + line : line + "\n").c_str(), stderr);
    lineOpen_ = terminal_;
    nextLine_ = terminal_ ? 0 : seconds() + std::max(quietSeconds, seconds() / 4);
}

void withProgress(const std::function<std::string()>& detail, const std::function<void()>& work) {
    Progress progress;
    Task task([&] {
        if (const auto share = task.progress(); share && progress.isDue()) {
            progress.report(*share, printable(detail()));
        }
    });
    const Task::Scope scope(&task);
    work();
}

} // namespace bouncelab
