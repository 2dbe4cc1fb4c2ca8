#include "ui/video/video_recorder.h"

#include "ui/export/messages.h"

namespace bouncelab {

VideoRecorder::VideoRecorder(const VideoPlan& plan, VideoSources sources, const QString& path)
    : plan_(plan), sources_(std::move(sources)) {
    if (const QString fault = plan.objection(); !fault.isEmpty()) {
        throw std::runtime_error(fault.toStdString());
    }
    file_ = VideoFile::create(path, plan, sources_.scenario);
    connect(file_.get(), &VideoFile::taken, this, &VideoRecorder::orderFrame);
    connect(file_.get(), &VideoFile::finished, this, &VideoRecorder::finished);
    connect(file_.get(), &VideoFile::failed, this, &VideoRecorder::fail);
    connect(&interruptWatch_, &QTimer::timeout, this, [this] { guarded(throwIfInterrupted); });
    interruptWatch_.start(std::chrono::milliseconds(100));
    orderFrame();
}

VideoRecorder::~VideoRecorder() {
    stopped_ = true;
}

void VideoRecorder::orderFrame() {
    emit progressed(drawn_);
    if (drawn_ == plan_.frameCount()) {
        guarded([this] { file_->finish(); });
    } else {
        simulator_.add([this, t = plan_.timeOf(drawn_)]() -> JobQueue::Delivery {
            try {
                return simulateTo(t);
            } catch (...) {
                return [this, error = std::current_exception()] {
                    guarded([&] { std::rethrow_exception(error); });
                };
            }
        });
    }
}

JobQueue::Delivery VideoRecorder::simulateTo(double t) {
    constexpr std::chrono::milliseconds timeToNoticeCancel(20);
    if (!run_) {
        run_.emplace(sources_.scenario, Curves{.divergence = !sources_.charts.empty()});
    }
    while (!run_->advanceTo(t, Clock::now() + timeToNoticeCancel)) {
        if (stopped_) {
            return nullptr;
        }
    }
    return
        [this, frame = frameOf(*run_), news = run_->takeRecording()] { guarded([&] { draw(frame, news); }); };
}

void VideoRecorder::draw(const std::shared_ptr<const Frame>& frame, const Recording& news) {
    recording_.append(news);
    ++drawn_;
    file_->add(videoPicture(plan_, sources_, frame, recording_));
}

void VideoRecorder::guarded(const std::function<void()>& work) {
    try {
        if (!stopped_) {
            work();
        }
    } catch (const std::exception& error) {
        fail(causeOf(error));
    }
}

void VideoRecorder::fail(const QString& cause) {
    if (!stopped_.exchange(true)) {
        QMetaObject::invokeMethod(this, [this, cause] { emit failed(cause); }, Qt::QueuedConnection);
    }
}

} // namespace bouncelab
