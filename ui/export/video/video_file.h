#pragma once

#include "ui/export/video/video_plan.h"

#include <QObject>

namespace bouncelab {

class Job;

/// Takes a video's pictures one by one. Nothing appears or changes at the destination until finished();
/// destroying it before then cancels.
class VideoFile : public QObject {
    Q_OBJECT

public:
    /// Throws std::runtime_error if nothing can be written there. Numbered PNGs go into a new folder that is
    /// named after `path`.
    static std::unique_ptr<VideoFile> create(const QString& path, const VideoPlan& plan,
                                             const Scenario& scenario);

    // Both may throw std::runtime_error.
    /// taken() follows when there is room for the next.
    virtual void add(const QImage& picture) = 0;
    virtual void finish() = 0;
    /// What the user should know of the finished file; mostly nothing.
    [[nodiscard]] virtual QString remark() const { return {}; }

signals:
    void taken();
    void finished(const QString& path);
    void failed(const QString& cause);

protected:
    /// Does `step` as the job's work, and then `next` on this one; or fails with what the step throws.
    void later(Job& job, std::function<void()> step, std::function<void()> next);
};

/// Where the ffmpeg program is; empty if it is not installed.
QString ffmpegPath();

} // namespace bouncelab
