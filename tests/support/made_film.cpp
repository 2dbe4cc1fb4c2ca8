#include "tests/support/made_film.h"

#include "core/media/pixel_rows.h"

#include <numbers>
#include <random>

namespace bouncelab::testing {
namespace {

constexpr double pathStep = 1e-4; // s
constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double springRest = 0.45;
constexpr Paint skin{150, 110, 152};

int marginOf(FrameSize size) {
    return size.height / 20 + 2;
}

Paint dimmed(Paint paint, double light) {
    const auto share = static_cast<float>(light);
    return {16 + (paint[0] - 16) * share, 128 + (paint[1] - 128) * share, 128 + (paint[2] - 128) * share};
}

} // namespace

struct MadeFilm::Canvas {
    /// Where a shape is at some time: all within `radius` of the line between two points.
    struct Shape {
        Point from;
        Point to;
        double radius = 0;
    };

    /// `paintAt` takes the offset from the shape's axis in radii, and the paint beneath.
    template <class ShapeAt, class PaintAt>
    void add(ShapeAt shapeAt, PaintAt paintAt, double opacity = 1, double softness = 0) {
        const auto inPixels = [&](double when) {
            const Shape shape = shapeAt(when);
            const auto seen = [&](Point place) {
                const Point flat = film.projected(place);
                return (flat + film.shakeAt(flat, time)) * size.height;
            };
            return Shape{seen(shape.from), seen(shape.to),
                         shape.radius * film.nearness(shape.to) * size.height};
        };
        const double way = norm(inPixels(time - exposure / 2).to - inPixels(time).to) +
                           norm(inPixels(time + exposure / 2).to - inPixels(time).to);
        const int count = std::clamp(static_cast<int>(way / 1.5), 1, 16);
        std::vector<Shape> shapes;
        Box box = emptyBox;
        for (int i = 0; i < count; ++i) {
            const Shape& shape = shapes.emplace_back(inPixels(time + exposure * ((i + 0.5) / count - 0.5)));
            box =
                joined(box, widened(joined(boxOf(shape.from), shape.to), shape.radius * (1 + softness) + 1));
        }
        for (int y = static_cast<int>(std::max(box.y.low, 0.0)); y < std::min(box.y.high, 1.0 * size.height);
             ++y) {
            for (int x = static_cast<int>(std::max(box.x.low, 0.0));
                 x < std::min(box.x.high, 1.0 * size.width); ++x) {
                float* pixel = &light[y * size.width + x];
                const Paint beneath{pixel[0], pixel[size.area()], pixel[2 * size.area()]};
                for (const auto& [from, to, radius] : shapes) {
                    const Point axis = to - from;
                    Point off = Point{x + 0.5, y + 0.5} - from;
                    off = off - axis * std::clamp(dot(off, axis) / (dot(axis, axis) + 1e-9), 0.0, 1.0);
                    if (const double cover = 0.5 + (radius - norm(off)) / (1 + softness * radius);
                        cover > 0) {
                        const Paint paint = paintAt(off / radius, beneath);
                        for (std::size_t plane = 0; plane < 3; ++plane) {
                            pixel[plane * size.area()] += static_cast<float>(
                                std::min(cover, 1.0) * opacity / count * (paint[plane] - beneath[plane]));
                        }
                    }
                }
            }
        }
    }

    const MadeFilm& film;
    std::vector<float>& light;
    FrameSize size;
    double time;
    double exposure;
};

MadeFilm::MadeFilm(FilmPlan plan)
    : plan_(std::move(plan)), info_{plan_.size, plan_.duration * plan_.slowness, plan_.rate} {
    const double lowest = plan_.floor - plan_.diameter / 2;
    double y = plan_.start.y;
    double speed = 0;
    for (int step = 0; step * pathStep < std::min(plan_.duration, 20.0); ++step) {
        heights_.push_back(std::min(y, lowest));
        const double pull = plan_.gravity - plan_.drag * speed * std::abs(speed);
        y += (speed + pull * pathStep / 2) * pathStep;
        speed += pull * pathStep;
        if (y > lowest && speed > 0) {
            y = lowest - (y - lowest) * plan_.restitution;
            speed *= -plan_.restitution;
        }
    }
}

std::optional<double> MadeFilm::advance() {
    frame_ += frame_ / plan_.rate >= plan_.halvedFrom && frame_ % 2 == 0 ? 2 : 1;
    return frame_ / plan_.rate < info_.duration ? std::optional(frame_ / plan_.rate) : std::nullopt;
}

void MadeFilm::seek(double time) {
    frame_ = std::max(static_cast<int>(time * plan_.rate) / 2 * 2, 0) - 1;
}

double MadeFilm::timeShownAt(double stamp) const {
    const double freshRate = plan_.rate * plan_.freshShare;
    return std::floor(stamp * freshRate + 0.01) / freshRate / plan_.slowness;
}

Point MadeFilm::ballPlace(double time) const {
    const bool isAgain = time > plan_.secondRelease - 0.5;
    const double since = std::max(time - (isAgain ? plan_.secondRelease : plan_.release), 0.0);
    if (plan_.frequency > 0) {
        return {plan_.start.x + 0.004 * std::sin(3 * since),
                springRest + (plan_.start.y - springRest) * std::exp(-plan_.damping * since) *
                                 std::cos(fullTurn * plan_.frequency * since)};
    }
    const double scale = isAgain ? 0.7 : 1; // a lower drop is the same one, smaller and quicker
    const double steps =
        std::min(since / std::sqrt(scale) / pathStep, static_cast<double>(heights_.size()) - 2);
    const auto step = static_cast<std::size_t>(steps);
    const double y = std::lerp(heights_[step], heights_[step + 1], steps - std::floor(steps));
    return {plan_.start.x + plan_.sideways * since, std::lerp(plan_.floor - plan_.diameter / 2, y, scale)};
}

double MadeFilm::nearness(Point place) const {
    return 1 / (1 - plan_.keystone * (plan_.floor - place.y));
}

Point MadeFilm::projected(Point place) const {
    const Point foot{0.5 * plan_.size.width / plan_.size.height, plan_.floor};
    return foot + (place - foot) * nearness(place);
}

Point MadeFilm::shakeAt(Point place, double time) const {
    const auto wobble = [&](double pace) {
        const auto wave = [&](double hertz) {
            const double phase = plan_.seed * hertz * pace;
            return std::sin(fullTurn * hertz * pace * time + phase) - std::sin(phase);
        };
        return plan_.shake * (0.6 * wave(0.31) + 0.3 * wave(1.3) + 0.1 * wave(5.7));
    };
    return Point{wobble(1), wobble(1.17)} + leftOf(place - Point{0.5, 0.5}) * (wobble(0.83) / 2);
}

Point MadeFilm::ballAt(double stamp) const {
    return projected(ballPlace(timeShownAt(stamp))) * plan_.size.height;
}

Point MadeFilm::ballSeenAt(double stamp) const {
    return ballAt(stamp) + shakeAt(ballAt(stamp) / plan_.size.height, timeShownAt(stamp)) * plan_.size.height;
}

double MadeFilm::diameterAt(double stamp) const {
    return plan_.diameter * nearness(ballPlace(timeShownAt(stamp))) * plan_.size.height;
}

void MadeFilm::paintRoom(FrameSize size) {
    roomSize_ = size;
    std::mt19937 random(plan_.seed);
    const auto any = [&] { return static_cast<double>(random()) * 0x1p-32; };
    const auto anyPaint = [&] {
        return Paint{static_cast<float>(40 + 170 * any()), static_cast<float>(108 + 40 * any()),
                     static_cast<float>(108 + 40 * any())};
    };
    const int margin = marginOf(size);
    const FrameSize whole{size.width + 2 * margin, size.height + 2 * margin};
    room_.assign(3 * whole.area(), 0);
    const auto fill = [&](Box box, Paint paint, double grain) {
        box = shifted({{box.x.low * size.height, box.x.high * size.height},
                       {box.y.low * size.height, box.y.high * size.height}},
                      Point{1, 1} * margin);
        const auto cover = [](Interval range, int at) {
            return std::clamp(std::min(range.high, at + 1.0) - std::max(range.low, 1.0 * at), 0.0, 1.0);
        };
        for (int y = 0; y < whole.height; ++y) {
            for (int x = 0; x < whole.width && cover(box.y, y) > 0; ++x) {
                if (const auto share = static_cast<float>(cover(box.x, x) * cover(box.y, y)); share > 0) {
                    const Point at = Point{1.0 * x - margin, 1.0 * y - margin} / size.height;
                    const Paint lit =
                        dimmed(paint, 1 - 0.12 * at.y + 0.05 * at.x +
                                          grain * std::sin(170 * at.y + 4 * std::sin(23 * at.x)));
                    for (std::size_t plane = 0; plane < 3; ++plane) {
                        float& level = room_[plane * whole.area() + std::size_t{1} * y * whole.width + x];
                        level = std::lerp(level, lit[plane], share);
                    }
                }
            }
        }
    };
    fill({{-9, 9}, {-9, 9}}, plan_.wall, 0);
    for (int piece = 0; piece < plan_.furniture; ++piece) {
        const Point place{any() * size.width / size.height, any() * plan_.floor};
        const Point reach{0.003 + 0.12 * std::pow(any(), 2), 0.003 + 0.12 * std::pow(any(), 2)};
        const Paint paint = anyPaint();
        fill(widened(boxOf(place), reach), paint, 0.15 * std::pow(any(), 3));
    }
    fill({{-9, 9}, {plan_.floor - 0.06, 9}}, anyPaint(), 0.04);
    noise_.resize(0x10000 + size.width);
    for (float& noise : noise_) {
        noise = static_cast<float>(2 * plan_.noise * (any() + any() + any() - 1.5));
    }
}

void MadeFilm::paintThings(Canvas& canvas, double time) const {
    using Shape = Canvas::Shape;
    const double radius = plan_.diameter / 2;
    const double width = 1.0 * plan_.size.width / plan_.size.height;
    const auto disc = [&](auto placeAt) {
        return [=](double when) { return Shape{placeAt(when), placeAt(when), radius}; };
    };
    const auto plain = [](Paint paint) { return [=](Point, Paint) { return paint; }; };
    const auto ballPaint = [&, spin = heading(9 * time)](Point off, Paint) {
        const Point on = turned(off, spin);
        const bool isMark = plan_.isPatterned && std::sin(4 * on.x) * std::sin(4 * on.y + 1) > 0.3;
        return dimmed(isMark ? Paint{255 - plan_.ball[0], 128, 128} : plan_.ball,
                      1 - plan_.shading * (0.5 + 0.4 * off.y + 0.3 * off.x));
    };
    if (plan_.hasPasserBy) {
        for (const double leg : {-1, 1}) {
            canvas.add(
                [&](double when) {
                    const Point hip{width * (when / plan_.duration * 1.4 - 0.2),
                                    0.3 + 0.012 * std::sin(11 * when)};
                    return Shape{hip, {hip.x + 0.08 * leg * std::sin(5.5 * when), plan_.floor - 0.1}, 0.04};
                },
                plain({70, 145, 120}));
        }
    }
    if (plan_.shadow > 0) {
        const auto shade = [&](Point, Paint beneath) { return dimmed(beneath, 1 - plan_.shadow); };
        canvas.add(disc([&](double when) { return ballPlace(when) + plan_.shadowOffset * plan_.diameter; }),
                   shade, 1, 0.5);
    }
    if (plan_.reflection > 0) {
        canvas.add(
            disc([&](double when) { return Point{ballPlace(when).x, 2 * plan_.floor - ballPlace(when).y}; }),
            ballPaint, plan_.reflection, 0.2);
    }
    if (plan_.second != FilmPlan::Second::None) {
        const auto otherPlace = [&](double when) {
            const double x = width * (plan_.start.x > width / 2 ? 0.12 : 0.88);
            if (plan_.second == FilmPlan::Second::Bouncing) { // livelier, and a little later
                const double top = plan_.floor - radius - 0.5 * std::exp(-0.4 * when);
                const double phase = 2 * std::fmod(1.1 * when + 0.2 * when * when, 1.0) - 1;
                return Point{x, std::lerp(top, plan_.floor - radius, phase * phase)};
            }
            const double share = plan_.second == FilmPlan::Second::Rolling ? when / plan_.duration : 0;
            return Point{std::lerp(x, width - x, share), plan_.floor - radius - 0.02};
        };
        canvas.add(disc(otherPlace), ballPaint);
    }
    if (plan_.frequency > 0) {
        constexpr int turns = 24;
        for (int turn = 0; turn < turns; ++turn) {
            const auto wire = [&](double when) {
                const Point hook = ballPlace(when) - Point{0, radius};
                const auto at = [&](int i) {
                    return Point{hook.x + (i % 2 - 0.5) * 0.025, hook.y * i / turns};
                };
                return Shape{at(turn), at(turn + 1), 0.002};
            };
            canvas.add(wire, plain({90, 128, 128}));
        }
    }
    canvas.add(disc([&](double when) { return ballPlace(when); }), ballPaint);
    if (plan_.hasHand) {
        const auto wrist = [&](double when) {
            const double since = std::max(when - plan_.release, 0.0);
            const double away =
                0.02 * std::min(12 * since, 1.0) + 0.25 * std::pow(std::max(since - 0.25, 0.0), 2);
            return plan_.start +
                   Point{-0.7 * radius - 0.025 - away, -0.02 + 0.002 * std::sin(7 * when) - away / 4};
        };
        canvas.add([&](double when) { return Shape{wrist(when) - Point{1, 0.1}, wrist(when), 0.022}; },
                   plain(skin));
        canvas.add([&](double when) { return Shape{wrist(when) - Point{0.03, 0}, wrist(when), 0.032}; },
                   plain(skin));
    }
}

void MadeFilm::draw(Picture& picture) {
    const FrameSize size = picture.size;
    if (size != roomSize_) {
        paintRoom(size);
    }
    const double time = timeShownAt(frame_ / plan_.rate);
    const int margin = marginOf(size);
    const std::size_t stride = size.width + 2 * margin;
    light_.resize(3 * size.area());
    constexpr int run = 32; // pixels with one shift
    for (int y = 0; y < size.height; ++y) {
        const auto shiftAt = [&](double x) {
            return shakeAt(Point{x, 1.0 * y} / size.height, time) * size.height;
        };
        const Point left = shiftAt(0);
        const Point change = shiftAt(1) - left;
        for (int x = 0; x < size.width; x += run) {
            const Point from = Point{1.0 * x + margin, 1.0 * y + margin} - left - change * (x + run / 2.0);
            const auto across = static_cast<float>(from.x - std::floor(from.x));
            const auto down = static_cast<float>(from.y - std::floor(from.y));
            for (std::size_t plane = 0; plane < 3; ++plane) {
                const float* a = &room_[plane * room_.size() / 3 + static_cast<std::size_t>(from.y) * stride +
                                        static_cast<std::size_t>(from.x)];
                const float* b = a + stride;
                fillRow(&light_[plane * size.area() + std::size_t{1} * y * size.width + x],
                        std::min(run, size.width - x), [=](std::size_t i) {
                            return (a[i] + across * (a[i + 1] - a[i])) * (1 - down) +
                                   (b[i] + across * (b[i + 1] - b[i])) * down;
                        });
            }
        }
    }
    Canvas canvas{*this, light_, size, time, plan_.shutter / plan_.rate / plan_.slowness};
    paintThings(canvas, time);

    const auto gain =
        static_cast<float>((1 + plan_.flicker * std::sin(fullTurn * 100.3 * time)) *
                           (1 + plan_.exposureChange * std::tanh(2 * (time - plan_.release - 1)) / 2));
    std::minstd_rand random(plan_.seed + static_cast<unsigned>(time * 1e4) + 1);
    picture.bytes.resize(light_.size());
    for (std::size_t start = 0; start < light_.size(); start += size.width) {
        const float black = start < size.area() ? 16 : 128;
        const float rounding = 0.5F; // std::lround would keep the loop from being vectorised
        const float* row = &light_[start];
        const float* noise = &noise_[random() % 0x10000];
        fillRow(&picture.bytes[start], size.width, [=](std::size_t i) {
            const auto level =
                static_cast<std::int16_t>(black + (row[i] - black) * gain + noise[i] + rounding);
            return std::min<std::int16_t>(std::max<std::int16_t>(level, 0), 255);
        });
    }
}

} // namespace bouncelab::testing
