#pragma once

#include "core/run/job.h"

#include <QElapsedTimer>
#include <QString>

#include <functional>
#include <memory>

class QPainter;
class QProgressBar;
class QWidget;

namespace bouncelab {

/// While it lives, the window's thread works on a task: at each checkpoint() the window answers, and once the
/// work has proved slow it shows the progress and offers to cancel.
///
/// Charts and scenes can be laid out only on this thread, so an export goes back and forth: it calls aside()
/// for each heavy step and checkpoint() between the light ones.
class SlowWork {
public:
    /// `doing` is shown beside the button that cancels.
    SlowWork(QWidget* parent, QString doing);
    ~SlowWork();
    SlowWork(const SlowWork&) = delete;
    SlowWork& operator=(const SlowWork&) = delete;

private:
    void answer();

    QWidget* parent_;
    QString doing_;
    QElapsedTimer age_;
    Task task_{[this] { answer(); }};
    Task::Scope scope_{&task_};
    QProgressBar* bar_ = nullptr;
    std::unique_ptr<QWidget> notice_; ///< Made once the work has proved slow.
};

/// Runs a step whose cost follows the pixels: aside if it paints a picture, and at once if it paints a
/// widget.
void paintHeavily(const QPainter& painter, const std::function<void()>& step);

} // namespace bouncelab
