#include "core/systems/sheet/surface.h"

#include "core/systems/sheet/sheet_run.h"
#include "core/systems/spatial/spatial_state.h"

#include <numbers>

namespace bouncelab::sheet {
namespace {

using std::numbers::pi;

/// The least of 2, 4, 6, 8 and 10 times a power of ten that holds `value`. Its quarter is a short number too.
double roundedUp(double value) {
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    return 2 * decade * std::ceil(value / decade / 2);
}

} // namespace

Surface::Surface(const Setup& setup, const Snapshot& world)
    : setup_(setup), heights_(world.fields.at(Heights)), velocities_(world.fields.at(Velocities)),
      centre_(spatial::centreOf(world.followed.state)) {}

Surface::Between Surface::linesAbout(double place) const {
    const auto cells = static_cast<double>(heights_.columns - 1);
    const double at = std::clamp((place / setup_.size + 0.5) * cells, 0.0, cells);
    const double line = std::min(std::floor(at), cells - 1);
    return {static_cast<std::size_t>(line), at - line};
}

double Surface::amongNodes(const Field& field, Between columns, Between rows) {
    const double* const near = &field.values[rows.line * field.columns + columns.line];
    const double* const far = near + field.columns;
    const double onNear = near[0] + columns.beyond * (near[1] - near[0]);
    return onNear + rows.beyond * (far[0] + columns.beyond * (far[1] - far[0]) - onNear);
}

std::vector<double> Surface::resampled(const Field& field, std::size_t columns) const {
    std::vector<Between> lines(columns);
    for (std::size_t line = 0; line < columns; ++line) {
        lines[line] =
            linesAbout(setup_.size * (static_cast<double>(line) / static_cast<double>(columns - 1) - 0.5));
    }
    std::vector<double> values;
    values.reserve(columns * columns);
    for (const Between row : lines) {
        for (const Between column : lines) {
            values.push_back(amongNodes(field, column, row));
        }
    }
    return values;
}

double Surface::heightBelow(double x, double z, double radius) const {
    const double height = amongNodes(heights_, linesAbout(x), linesAbout(z));
    const double square = radius * radius - spatial::squareOf({x - centre_.x(), 0, z - centre_.z()});
    return square > 0 ? std::min(height, centre_.y() - std::sqrt(square)) : height;
}

double Surface::heightAt(double x, double z) const {
    return setup_.insideBy(x, z) > 0 ? heightBelow(x, z, setup_.radius) : 0;
}

std::vector<Point> Surface::cut() const {
    const double z = centre_.z();
    const double half = setup_.size / 2;
    if (std::abs(z) >= half) {
        return {};
    }
    const double reach = setup_.outline == Outline::Round ? std::sqrt(half * half - z * z) : half;
    constexpr int roundBall = 48;
    std::vector<double> places;
    places.reserve(heights_.columns + roundBall + 1);
    for (std::size_t column = 0; column < heights_.columns; ++column) {
        places.push_back(
            std::lerp(-half, half, static_cast<double>(column) / static_cast<double>(heights_.columns - 1)));
    }
    for (int i = 0; i <= roundBall; ++i) {
        places.push_back(centre_.x() + setup_.radius * std::cos(pi * i / roundBall));
    }
    std::erase_if(places, [&](double x) { return std::abs(x) >= reach; });
    std::ranges::sort(places);
    std::vector<Point> points{{-reach, 0}};
    for (const double x : places) {
        points.push_back({x, heightAt(x, z)});
    }
    points.push_back({reach, 0});
    return points;
}

std::vector<Vector3> Surface::spokeEnds(const Vector3& hub, int count) const {
    const double half = setup_.size / 2;
    std::vector<Vector3> ends;
    for (int spoke = 0; spoke < count; ++spoke) {
        const Vector3 way(std::cos(2 * pi * spoke / count), 0, std::sin(2 * pi * spoke / count));
        const auto toSide = [&](Eigen::Index axis) {
            return (half - hub[axis] * std::copysign(1.0, way[axis])) / std::abs(way[axis]);
        };
        const double ahead = hub.dot(way);
        ends.emplace_back(hub +
                          way * (setup_.outline == Outline::Round
                                     ? std::sqrt(ahead * ahead + half * half - hub.squaredNorm()) - ahead
                                     : std::min(toSide(0), toSide(2))));
    }
    if (setup_.outline == Outline::Square) {
        for (const Vector3& corner :
             {Vector3(half, 0, half), {half, 0, -half}, {-half, 0, half}, {-half, 0, -half}}) {
            const double turns = std::atan2(corner.z() - hub.z(), corner.x() - hub.x()) / (2 * pi) + 1;
            ends[std::lround(turns * count) % count] = corner;
        }
    }
    return ends;
}

Mesh Surface::mesh() const {
    constexpr int spokes = 80;
    constexpr int outerRings = 20;
    const bool isClear = centre_.y() - 2 * setup_.radius > heightAt(centre_.x(), centre_.z());
    const int innerRings = isClear ? 4 : 14;
    // A triangle that spans the angle 2θ of a sphere reaches 1 − cos θ into it.
    const double swollen = setup_.radius / std::cos(0.75 * std::hypot(2 * pi / spokes, pi / 2 / innerRings));
    const bool isOver = setup_.insideBy(centre_.x(), centre_.z()) > setup_.size / 500;
    const Vector3 hub = isOver ? Vector3(centre_.x(), 0, centre_.z()) : Vector3::Zero();
    const std::vector<Vector3> ends = spokeEnds(hub, spokes);
    // Rings close to the ball are evenly spaced on it; the others widen towards the frame.
    return gridMesh(spokes, innerRings + outerRings, [&](int spoke, int ring) {
        const Vector3& end = ends[spoke % spokes];
        const double length = (end - hub).norm();
        const double inner = std::min(swollen * (1 - 1e-12), length);
        const double beyond = static_cast<double>(ring - innerRings) / outerRings;
        const double distance = ring <= innerRings
                                    ? std::min(inner, swollen * std::sin(pi / 2 * ring / innerRings))
                                    : std::lerp(inner, length, beyond * (0.2 + 0.8 * beyond));
        Vector3 point = hub + distance / length * (end - hub);
        point.y() = distance < length * (1 - 1e-9) ? heightBelow(point.x(), point.z(), swollen) : 0;
        return Vertex{point, Vector3::UnitY()};
    });
}

std::optional<Tinting> Surface::scaleOf(Colouring colouring) const {
    const double dip = deepestDip(setup_).depth;
    switch (colouring) {
    case Colouring::Height:
        return Tinting{{"height", Core::phrase("Height"), "m"}, roundedUp(0.8 * dip), true};
    case Colouring::Speed:
        return Tinting{{"speed", Core::phrase("Speed"), "m/s"}, roundedUp(0.8 * setup_.fastest())};
    case Colouring::Plain:
        break;
    }
    return std::nullopt;
}

Relief Surface::relief(Colouring colouring) const {
    constexpr std::size_t mostTexels = 256;
    std::size_t last = heights_.columns - 1;
    while (last > mostTexels) {
        last /= 2;
    }
    Relief relief{setup_.size, last + 1, {}, scaleOf(colouring)};
    const double spacing = setup_.size / static_cast<double>(last);
    const std::vector<double> heights = resampled(heights_, relief.columns);
    const std::vector<double> shown =
        colouring == Colouring::Speed ? resampled(velocities_, relief.columns) : heights;
    const double perValue = relief.scale ? 1 / relief.scale->greatest : 0;
    relief.texels.reserve(heights.size());
    for (std::size_t row = 0; row <= last; ++row) {
        const std::size_t back = (row > 0 ? row - 1 : row) * relief.columns;
        const std::size_t here = row * relief.columns;
        const std::size_t front = std::min(row + 1, last) * relief.columns;
        for (std::size_t column = 0; column <= last; ++column) {
            const std::size_t left = column > 0 ? column - 1 : column;
            const std::size_t right = std::min(column + 1, last);
            // Weights of 1, 2, 1 leave out the lattice's own shortest wave, which is no wave of the cloth.
            const auto across = [&](const std::vector<double>& of, std::size_t start) {
                return (of[start + left] + 2 * of[start + column] + of[start + right]) / 4;
            };
            const auto along = [&](std::size_t at) {
                return (heights[back + at] + 2 * heights[here + at] + heights[front + at]) / 4;
            };
            const double value = (across(shown, back) + 2 * across(shown, here) + across(shown, front)) / 4;
            relief.texels.push_back(
                {static_cast<float>((along(right) - along(left)) / (2 * spacing)),
                 static_cast<float>((across(heights, front) - across(heights, back)) / (2 * spacing)),
                 static_cast<float>((colouring == Colouring::Speed ? std::abs(value) : value) * perValue)});
        }
    }
    return relief;
}

} // namespace bouncelab::sheet
