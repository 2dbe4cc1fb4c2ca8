#include "core/run/job.h"

#include <QCoreApplication>
#include <QEvent>

#include <future>
#include <thread>
#include <utility>

namespace bouncelab {

using namespace std::chrono_literals;

/// Lives on the owner's thread, where an event tells it that the work has ended.
class Job::Owner final : public QObject {
public:
    ~Owner() override {
        if (thread.joinable()) {
            thread.join();
        }
    }

    void customEvent(QEvent* /*event*/) override {
        // The event may stem from work that a later start has replaced.
        if (!task->isCancelled() && outcome.wait_for(0ms) == std::future_status::ready &&
            !std::exchange(delivered, true)) {
            deliver();
        }
    }

    std::shared_ptr<Task> task = std::make_shared<Task>();
    std::shared_future<Delivery> outcome;
    Failure failure;
    bool delivered = false;
    std::thread thread;

private:
    /// Calls copies, since either may destroy this object.
    void deliver() const {
        Delivery delivery;
        try {
            delivery = std::shared_future(outcome).get();
        } catch (const std::exception& error) {
            if (const Failure report = failure) {
                report(error);
            }
        }
        if (delivery) {
            delivery();
        }
    }
};

Job::Job() : owner_(std::make_unique<Owner>()) {}

Job::~Job() {
    cancel();
}

void Job::start(Work work, Failure failure) {
    cancel();
    Owner& owner = *owner_;
    std::packaged_task<Delivery()> packaged([work = std::move(work)]() mutable {
        const Work once = std::exchange(work, nullptr); // what it holds goes when it ends
        checkpoint();
        return once();
    });
    owner.task = std::make_shared<Task>();
    owner.outcome = packaged.get_future();
    owner.failure = std::move(failure);
    owner.delivered = false;
    owner.thread = std::thread([&owner, task = owner.task, earlier = std::move(owner.thread),
                                packaged = std::move(packaged)]() mutable {
        if (earlier.joinable()) {
            earlier.join();
        }
        const Task::Scope scope(task.get());
        packaged();
        QCoreApplication::postEvent(&owner, new QEvent(QEvent::User));
    });
}

void Job::cancel() {
    owner_->task->cancel();
}

bool Job::wait(std::chrono::milliseconds patience) const {
    if (!owner_->outcome.valid()) {
        return true;
    }
    if (owner_->outcome.wait_for(patience) != std::future_status::ready) {
        return false;
    }
    owner_->outcome.get();
    return true;
}

void Job::await() const {
    while (!wait(5ms)) {
        checkpoint(progress());
    }
}

std::optional<double> Job::progress() const {
    return owner_->task->progress();
}

void aside(const std::function<void()>& step) {
    checkpoint();
    const Task* task = Task::current();
    if (task == nullptr || !task->isAttended()) {
        step();
        return;
    }
    Job job;
    job.start([&] {
        step();
        return nullptr;
    });
    // Even a cancelled step is seen to its end, since it may be past the point of return.
    while (!job.wait(5ms)) {
        try {
            checkpoint(job.progress());
        } catch (const Cancelled&) {
            job.cancel();
        }
    }
}

} // namespace bouncelab
