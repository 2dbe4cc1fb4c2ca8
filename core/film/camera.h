#pragma once

#include "core/film/pixels.h"

namespace bouncelab::film {

/// How a frame differs from what a steady camera in steady light would have seen.
struct CameraState {
    Point middle; ///< Of the frame.
    Point shift;
    double roll = 0; ///< A small angle, about the middle.
    double gain = 1;
    Colour tint{0, 0, 0};  ///< Added after the gain.
    bool isJolted = false; ///< The frame could not be matched to those before it.

    [[nodiscard]] Point shakeAt(Point place) const { return shift + leftOf(place - middle) * roll; }
};

/// Follows the shake and the exposure from frame to frame, by matching edges to those of a key frame.
class CameraFollower {
public:
    CameraState follow(const Picture& frame);

private:
    struct Edge {
        Point place;
        Point way;            ///< In which the brightness rises.
        double steepness = 0; ///< This and the next come from a pixel's step each way.
        double level = 0;
        double vote = 0;
    };
    /// The brightness at a smaller size.
    struct Level {
        unsigned factor = 1; ///< Of the frame.
        int cell = 1;        ///< Each square of this side gives one edge.
        Picture picture;
        std::vector<Edge> edges;
    };
    struct Swatch {
        Point place;
        Colour colour;
    };

    void takeKey(const Picture& frame);
    void matchLight(const Picture& frame);
    /// Gives the share of the votes that agree.
    double matchEdges(const Level& level);
    static void findEdges(Level& level);

    std::array<Level, 2> levels_{{{.factor = 2, .cell = 8}, {.factor = 8, .cell = 4}}};
    std::vector<Swatch> swatches_;
    CameraState key_;
    CameraState sinceKey_;
};

/// Undoes the shake and the change of light. Where `frame` shows nothing, its edge is drawn out.
void steady(const Picture& frame, const CameraState& camera, Picture& steadied);

} // namespace bouncelab::film
