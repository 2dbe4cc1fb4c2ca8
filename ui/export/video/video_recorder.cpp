#include "ui/export/video/video_recorder.h"

#include "ui/widgets/messages.h"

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

VideoRecorder::~VideoRecorder() = default;

void VideoRecorder::orderFrame() {
    emit progressed(drawn_);
    if (drawn_ == plan_.frameCount()) {
        guarded([this] { file_->finish(); });
    } else {
        const bool rehearsing = std::ranges::any_of(sources_.charts, [](auto& chart) { return !chart.view; });
        const double t = plan_.timeOf(rehearsing ? plan_.frameCount() - 1 : drawn_);
        simulator_.start([this, t, rehearsing] { return simulateTo(t, rehearsing); },
                         [this](const std::exception& error) { fail(causeOf(error)); });
    }
}

Job::Delivery VideoRecorder::simulateTo(double t, bool rehearsing) {
    constexpr std::chrono::milliseconds timeToNoticeCancel(20);
    if (!run_) {
        // The twin of a world of colliding balls would double the work.
        const bool wantsDivergence =
            !sources_.scenario.interacts() || sources_.scenario.view.flag(keys::view::chartDivergence);
        run_.emplace(sources_.scenario,
                     Curves{.divergence = !sources_.charts.empty() && wantsDivergence,
                            .presence = !sources_.charts.empty() && showsPresence(sources_.scenario)});
    }
    while (!run_->advanceTo(t, WallClock::now() + timeToNoticeCancel)) {
        checkpoint();
        emit prepared(run_->progress());
    }
    auto frame = run_->frame();
    Recording news = run_->takeRecording();
    if (rehearsing) {
        run_.reset();
    }
    return [this, rehearsing, frame = std::move(frame), news = std::move(news)] {
        guarded([&] { rehearsing ? fixAxes(*frame, news) : draw(frame, news); });
    };
}

void VideoRecorder::fixAxes(const Frame& last, const Recording& whole) {
    for (VideoChart& chart : sources_.charts) {
        chart.view = chart.view.value_or(naturalView(chart.at(last, whole, plan_.times())));
    }
    orderFrame();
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
    if (!std::exchange(stopped_, true)) {
        simulator_.cancel();
        QMetaObject::invokeMethod(this, [this, cause] { emit failed(cause); }, Qt::QueuedConnection);
    }
}

} // namespace bouncelab
