#pragma once

#include "core/base/interrupts.h"
#include "core/run/job.h"
#include "core/run/run.h"
#include "ui/export/video/video_file.h"

#include <QTimer>

namespace bouncelab {

/// Records a video from a run of its own, one frame at a time. The run advances on another thread; only
/// the drawing happens on this one. With charts, a rehearsal first finds axes that hold the whole video.
/// Destroying the recorder cancels, and leaves nothing behind.
class VideoRecorder : public QObject {
    Q_OBJECT

public:
    /// Throws std::runtime_error if the plan cannot be recorded or nothing can be written at `path`.
    VideoRecorder(const VideoPlan& plan, VideoSources sources, const QString& path);
    ~VideoRecorder() override;

    /// What the user should know of the finished file; mostly nothing.
    [[nodiscard]] QString remark() const { return file_->remark(); }

signals:
    /// How far the run has come while no frame can be drawn yet.
    void prepared(double t);
    void progressed(int frames);
    // Just one of these two comes, and only once.
    void finished(const QString& path);
    void failed(const QString& cause);

private:
    void orderFrame();
    Job::Delivery simulateTo(double t, bool rehearsing);
    void fixAxes(const Frame& last, const Recording& whole);
    void draw(const std::shared_ptr<const Frame>& frame, const Recording& news);
    void guarded(const std::function<void()>& work);
    void fail(const QString& cause);

    InterruptGuard guard_; ///< First, so that it outlives the scratch folders and ffmpeg.
    QTimer interruptWatch_;
    VideoPlan plan_;
    VideoSources sources_;
    std::unique_ptr<VideoFile> file_;
    Recording recording_;
    int drawn_ = 0;
    bool stopped_ = false;
    std::optional<Run> run_; ///< Only the other thread touches it.
    Job simulator_;
};

} // namespace bouncelab
