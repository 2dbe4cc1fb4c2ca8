#include "ui/playback/job_queue.h"

namespace bouncelab {

JobQueue::JobQueue() {
    connect(this, &JobQueue::jobDone, this, &JobQueue::deliver, Qt::QueuedConnection);
}

JobQueue::~JobQueue() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void JobQueue::add(Job job) {
    {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    wake_.notify_one();
    if (!thread_.joinable()) {
        thread_ = std::thread([this] { work(); });
    }
}

void JobQueue::clear() {
    const std::scoped_lock lock(mutex_);
    jobs_.clear();
    deliveries_.clear();
    ++clearings_;
}

void JobQueue::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        wake_.wait(lock, [this] { return quitting_ || !jobs_.empty(); });
        if (quitting_) {
            return;
        }
        const Job job = std::move(jobs_.front());
        jobs_.pop_front();
        const std::uint64_t clearings = clearings_;
        lock.unlock();
        Delivery delivery = job();
        lock.lock();
        if (delivery && clearings == clearings_) {
            deliveries_.push_back(std::move(delivery));
            emit jobDone({});
        }
    }
}

void JobQueue::deliver() {
    std::unique_lock lock(mutex_);
    if (!deliveries_.empty()) {
        const Delivery delivery = std::move(deliveries_.front());
        deliveries_.pop_front();
        lock.unlock();
        delivery(); // last, since it may destroy the queue
    }
}

} // namespace bouncelab
