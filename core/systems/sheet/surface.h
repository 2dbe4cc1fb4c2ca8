#pragma once

#include "core/engine/solid_stage.h"
#include "core/systems/sheet/setup.h"

namespace bouncelab::sheet {

/// The sheet of one moment, between the nodes too: level with them, and where that would cut through the
/// ball, along the ball.
class Surface {
public:
    /// Both must outlive it.
    Surface(const Setup& setup, const Snapshot& world);

    /// 0 on the frame and beyond it.
    [[nodiscard]] double heightAt(double x, double z) const;
    /// Along x under the ball's centre, from frame to frame. Empty if that line misses the sheet.
    [[nodiscard]] std::vector<Point> cut() const;
    /// Rings and spokes about the ball, whose flat triangles clear it.
    [[nodiscard]] Mesh mesh() const;
    [[nodiscard]] Relief relief(Colouring colouring) const;

private:
    /// A place along x or z: a line of the grid, and the share of the way to the next.
    struct Between {
        std::size_t line = 0;
        double beyond = 0;
    };

    [[nodiscard]] Between linesAbout(double place) const;
    [[nodiscard]] static double amongNodes(const Field& field, Between columns, Between rows);
    [[nodiscard]] std::vector<double> resampled(const Field& field, std::size_t columns) const;
    /// The height, kept below a ball of `radius` about the true centre.
    [[nodiscard]] double heightBelow(double x, double z, double radius) const;
    /// The points of the frame in equal directions from `hub`, with the corners among them.
    [[nodiscard]] std::vector<Vector3> spokeEnds(const Vector3& hub, int count) const;
    [[nodiscard]] std::optional<Tinting> scaleOf(Colouring colouring) const;

    const Setup& setup_;
    const Field& heights_;
    const Field& velocities_;
    Vector3 centre_;
};

} // namespace bouncelab::sheet
