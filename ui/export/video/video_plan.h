#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"
#include "ui/views/charts/figure.h"
#include "ui/views/scene_area.h"

#include <QCoreApplication>
#include <QImage>

#include <functional>

namespace bouncelab {

enum class VideoFormat { Mp4, Gif, Pngs };

struct VideoPlan {
    double start = 0;   ///< Simulated seconds.
    double length = 10; ///< Simulated seconds.
    double speed = 1;   ///< Simulated seconds in one second of video.
    int rate = 30;      ///< Frames a second.
    QSize pixels{1280, 720};
    VideoFormat format = VideoFormat::Mp4;
    theme::Style style = theme::Style::Dark;

    /// Why it cannot be recorded; empty if it can.
    [[nodiscard]] QString objection() const;
    [[nodiscard]] int frameCount() const;
    [[nodiscard]] double timeOf(int frame) const { return start + frame * speed / rate; }
    /// What a time axis shows throughout the video.
    [[nodiscard]] Interval times() const;

    Q_DECLARE_TR_FUNCTIONS(VideoPlan)
};

struct VideoChart {
    std::function<ChartSpec(const Frame& frame, const Recording& recording, Interval times)> at;
    /// The same in every frame. If there is none, the recorder finds one that holds them all.
    std::optional<Box> view;
};

/// What a video shows.
struct VideoSources {
    Scenario scenario;
    VideoCamera scene;
    std::vector<VideoChart> charts;
};

/// One picture of the video: the scene with a clock, and any charts beside it.
QImage videoPicture(const VideoPlan& plan, const VideoSources& sources,
                    const std::shared_ptr<const Frame>& frame, const Recording& recording);

} // namespace bouncelab
