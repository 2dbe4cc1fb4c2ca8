#include "core/film/diameter.h"

#include "core/base/task.h"

#include <Eigen/LU>

#include <numbers>

namespace bouncelab::film {
namespace {

struct Outline {
    Point centre;
    double radius = 0;
    double scatter = 0; ///< Of the edge about the circle.
};

constexpr int rayCount = 48;

Point rayAt(int ray) {
    return heading(2 * std::numbers::pi * ray / rayCount);
}

/// How fast the colour changes along a ray, over one pixel.
double edgeAt(const Picture& picture, Point centre, Point way, double radius) {
    return stressed(colourAt(picture, centre + way * (radius + 0.5)) -
                    colourAt(picture, centre + way * (radius - 0.5)))
        .norm();
}

/// The circle with an edge most of the way round. The root keeps a short, strong edge from winning.
Outline roughOutline(const Picture& picture, Outline guess) {
    const double radius = guess.radius;
    Outline best = guess;
    double most = 0;
    for (const double step : {radius / 10, radius / 30}) {
        guess = best;
        const int reach = step > radius / 20 ? 3 : 2;
        for (int x = -reach; x <= reach; ++x) {
            for (int y = -reach; y <= reach; ++y) {
                for (int r = -reach; r <= reach + 1; ++r) {
                    const Outline circle{guess.centre + Point{x * step, y * step}, guess.radius + r * step};
                    double sum = 0;
                    for (int ray = 0; ray < rayCount; ray += 3) {
                        const Point way = rayAt(ray);
                        sum += std::sqrt(
                            stressed(
                                colourAt(picture, circle.centre + way * (circle.radius + step / 2 + 0.5)) -
                                colourAt(picture, circle.centre + way * (circle.radius - step / 2 - 0.5)))
                                .norm() /
                            (step + 1));
                    }
                    if (sum > most) {
                        most = sum;
                        best = circle;
                    }
                }
            }
        }
        most = 0;
    }
    return best;
}

/// Nothing if the edge is not round. `blur` is the way that the ball moves in a frame.
std::optional<Outline> outlineOf(const Picture& picture, const Outline& guess, Point blur) {
    Outline circle = roughOutline(picture, guess);
    const double reach = 1.5 + 0.12 * circle.radius;
    std::vector<Point> edge;
    std::size_t rays = 0;
    for (int ray = 0; ray < rayCount; ++ray) {
        const Point way = rayAt(ray);
        if (std::abs(dot(way, blur)) > reach && std::abs(dot(way, unit(blur))) > 0.4) {
            continue;
        }
        ++rays;
        std::array<double, 25> slopes{};
        const auto radiusAt = [&](double i) { return circle.radius + reach * (i / 12 - 1); };
        for (int i = 0; i < 25; ++i) {
            slopes[i] = edgeAt(picture, circle.centre, way, radiusAt(i));
        }
        const double half = std::ranges::max(slopes) / 2;
        double sum = 0;
        double moment = 0;
        for (int i = 0; i < 25; ++i) {
            sum += std::max(slopes[i] - half, 0.0);
            moment += std::max(slopes[i] - half, 0.0) * i;
        }
        if (half > 1) {
            edge.push_back(circle.centre + way * radiusAt(moment / sum));
        }
    }
    const auto missOf = [&](Point point) { return norm(point - circle.centre) - circle.radius; };
    for (int round = 0; round < 5; ++round) {
        circle.scatter = 1.48 * medianOf(edge, [&](Point point) { return std::abs(missOf(point)); });
        // The small ridge holds the centre along the blur, where no ray looks.
        Eigen::Matrix3d normal = 0.5 * Eigen::Matrix3d::Identity();
        Eigen::Vector3d pull = Eigen::Vector3d::Zero();
        for (const Point point : edge) {
            const Point way = unit(point - circle.centre);
            const Eigen::Vector3d row(way.x, way.y, 1);
            const double weight = 1 / (1 + std::pow(missOf(point) / (2 * circle.scatter + 0.1), 2));
            normal += weight * row * row.transpose();
            pull += weight * missOf(point) * row;
        }
        const Eigen::Vector3d step = normal.inverse() * pull;
        circle.centre = circle.centre + Point{step[0], step[1]};
        circle.radius += step[2];
    }
    const bool isRound = 3 * edge.size() > 2 * rays && circle.scatter < 0.3 + 0.04 * circle.radius;
    return isRound ? std::optional(circle) : std::nullopt;
}

/// By the frame.
Point strideAt(const Trail& trail, std::size_t index) {
    const Blob& before = trail[index - 1];
    const Blob& after = trail[index + 1];
    const Point first = (trail[index].place - before.place) / (trail[index].frame - before.frame);
    const Point second = (after.place - trail[index].place) / (after.frame - trail[index].frame);
    return norm(first) > norm(second) ? first : second; // so that an impact does not count as slow
}

/// The slowest blob of the first slow stretch, which is the quickest to decode again. It is clear of the
/// hand.
std::size_t slowBlob(const Motion& motion) {
    const Trail& trail = motion.trail;
    const double from = motion.swings ? trail.front().time : motion.impacts.front().time;
    std::size_t slowest = trail.size() / 2;
    double least = HUGE_VAL;
    for (std::size_t i = 1; i + 1 < trail.size(); ++i) {
        const double stride = trail[i].time > from ? norm(strideAt(trail, i)) : HUGE_VAL;
        if (stride < least) {
            least = stride;
            slowest = i;
        } else if (least < std::max(motion.width / 2, 3.0) && stride > least + motion.width / 20 + 0.5) {
            break;
        }
    }
    return slowest;
}

} // namespace

Diameter measureDiameter(Film& film, const Motion& motion, FrameSize size) {
    const FrameSize full = film.info().size;
    const Trail& trail = motion.trail;
    Picture picture{full};
    while (motion.width * picture.size.width / size.width > 80) {
        picture.size = {picture.size.width / 2, picture.size.height / 2};
    }
    const double zoom = 1.0 * picture.size.width / size.width;
    const std::size_t slowest = slowBlob(motion);
    std::size_t index = std::max<std::size_t>(slowest, 2) - 1;
    const std::size_t end = std::min(slowest + 2, trail.size() - 1);
    std::vector<Outline> outlines;
    film.seek(trail[index].time);
    for (std::optional<double> time; index < end && (time = film.advance());) {
        checkpoint();
        if (const Blob& blob = trail[index]; *time >= blob.time) {
            film.draw(picture);
            const Outline guess{rescaled(blob.place + blob.shake, size, picture.size),
                                motion.width * zoom / 2};
            if (const auto outline = outlineOf(picture, guess, strideAt(trail, index) * (zoom / 2))) {
                outlines.push_back(*outline);
            }
            ++index;
        }
    }
    const double enlargement = 1.0 * full.width / picture.size.width;
    const double rough = motion.width * zoom;
    if (outlines.size() < 2) {
        return {rough * enlargement, std::hypot(0.15 * rough, 0.5 * zoom) * enlargement};
    }
    const double value = 2 * medianOf(outlines, &Outline::radius);
    const auto [least, most] = std::ranges::minmax(outlines, {}, &Outline::radius);
    // Sharpening and shading move an edge the same way in every frame, so that part does not average out.
    const double bias = std::hypot(0.3, 0.01 * value);
    const double unrest = std::hypot(most.radius - least.radius, medianOf(outlines, &Outline::scatter));
    // A blob much wider than the circle means that the circle may be a mark on the ball.
    const double discord = std::max(std::abs(rough - value) - 0.12 * value - zoom / 2, 0.0);
    return {value * enlargement, std::hypot(bias, unrest, discord) * enlargement};
}

} // namespace bouncelab::film
