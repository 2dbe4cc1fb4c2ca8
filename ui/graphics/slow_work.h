#pragma once

#include <QElapsedTimer>
#include <QString>

#include <atomic>
#include <exception>
#include <functional>
#include <memory>

class QPainter;
class QWidget;

namespace bouncelab {

/// Keeps the window alive while an export is made, and offers to cancel one that takes long.
///
/// Charts and scenes can be laid out only on the window's thread, so an export goes back and forth: it calls
/// aside() for each heavy step and checkpoint() between the light ones. Where no SlowWork lives, as in a
/// command, the same code runs straight through.
class SlowWork {
public:
    struct Cancelled : std::exception {};

    /// `doing` is shown beside the button that cancels.
    SlowWork(QWidget* parent, QString doing);
    ~SlowWork();
    SlowWork(const SlowWork&) = delete;
    SlowWork& operator=(const SlowWork&) = delete;

    /// Runs `step` on another thread while the window answers, and passes on what it throws.
    static void aside(const std::function<void()>& step);
    /// Lets the window answer. Throws Cancelled, or std::runtime_error after Ctrl-C. A step may call it too.
    static void checkpoint();

private:
    void answer();

    QWidget* parent_;
    QString doing_;
    QElapsedTimer age_;
    std::atomic<bool> cancelled_ = false;
    std::unique_ptr<QWidget> notice_; ///< Made once the work has proved slow.
};

/// Runs a step whose cost follows the pixels: aside if it paints a picture, and at once if it paints a
/// widget.
void paintHeavily(const QPainter& painter, const std::function<void()>& step);

} // namespace bouncelab
