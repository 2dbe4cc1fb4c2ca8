#pragma once

#include "tests/support/film_plan.h"

namespace bouncelab::testing {

/// Paints a plan's frames, in Yuv only, and knows the truth about them.
class MadeFilm final : public Film {
public:
    explicit MadeFilm(FilmPlan plan);

    [[nodiscard]] const FilmInfo& info() const override { return info_; }
    std::optional<double> advance() override;
    void seek(double time) override;
    void draw(Picture& picture) override;
    [[nodiscard]] bool isDamaged() const override { return false; }

    /// Where the frame with this stamp shows the ball's centre, and how wide, in a TrackPoint's pixels.
    [[nodiscard]] Point ballSeenAt(double stamp) const;
    [[nodiscard]] double diameterAt(double stamp) const;
    /// Where a steady camera would show it.
    [[nodiscard]] Point ballAt(double stamp) const;

private:
    struct Canvas;

    [[nodiscard]] double timeShownAt(double stamp) const;
    [[nodiscard]] Point ballPlace(double time) const;
    [[nodiscard]] double nearness(Point place) const;
    [[nodiscard]] Point projected(Point place) const;
    [[nodiscard]] Point shakeAt(Point place, double time) const;
    void paintRoom(FrameSize size);
    void paintThings(Canvas& canvas, double time) const;

    FilmPlan plan_;
    FilmInfo info_;
    std::vector<double> heights_; ///< Of the ball, at short steps from its release.
    int frame_ = -1;
    FrameSize roomSize_;
    std::vector<float> room_; ///< Three planes, with a margin for the shake.
    std::vector<float> light_;
    std::vector<float> noise_;
};

} // namespace bouncelab::testing
