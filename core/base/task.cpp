#include "core/base/task.h"

#include "core/base/interrupts.h"

#include <utility>

namespace bouncelab {
namespace {

thread_local Task* taskOfThread = nullptr;

} // namespace

Task::Scope::Scope(Task* task) : outer_(std::exchange(taskOfThread, task)) {}

Task::Scope::~Scope() {
    taskOfThread = outer_;
}

Task* Task::current() {
    return taskOfThread;
}

std::optional<double> Task::progress() const {
    const double share = progress_;
    return share < 0 ? std::nullopt : std::optional(share);
}

void checkpoint(std::optional<double> progress) {
    throwIfInterrupted();
    Task* task = taskOfThread;
    if (task == nullptr) {
        return;
    }
    if (progress) {
        task->progress_ = *progress;
    }
    if (task->attend_) {
        const Task::Scope apart(nullptr); // what the events set off is no part of this work
        task->attend_();
    }
    if (task->isCancelled()) {
        throw Cancelled();
    }
}

} // namespace bouncelab
