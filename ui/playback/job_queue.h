#pragma once

#include <QObject>

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace bouncelab {

/// Does jobs one after another on a thread of its own, so that the window need not wait for them.
/// Its destructor waits for the running job, so declare it after the members that jobs use.
class JobQueue : public QObject {
    Q_OBJECT

public:
    /// What a job leaves to be done on the window's thread; may be empty.
    using Delivery = std::function<void()>;
    /// Must not throw.
    using Job = std::function<Delivery()>;

    JobQueue();
    ~JobQueue() override;

    void add(Job job);
    /// Nothing more is delivered of the jobs added so far, and those that have not begun are dropped.
    void clear();

signals:
    void jobDone(QPrivateSignal);

private:
    void work();
    void deliver();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Job> jobs_;
    std::deque<Delivery> deliveries_;
    std::uint64_t clearings_ = 0;
    bool quitting_ = false;
    std::thread thread_; ///< Started by the first job.
};

} // namespace bouncelab
