#include "tests/support/film_plan.h"

#include <random>

namespace bouncelab::testing {

FilmPlan hardPlan(unsigned seed) {
    std::mt19937_64 random(seed);
    // The standard's distributions differ between libraries.
    const auto between = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(random() >> 11) * 0x1p-53);
    };
    const auto chance = [&](double share) { return between(0, 1) < share; };
    const auto perhaps = [&](double share, double low, double high) {
        return chance(share) ? between(low, high) : 0;
    };
    const auto level = [&](double low, double high) { return static_cast<float>(between(low, high)); };

    FilmPlan plan{.seed = seed};
    plan.size = chance(0.06)  ? FrameSize{1920, 1080}
                : chance(0.5) ? FrameSize{360, 640}
                              : FrameSize{640, 360};
    const double width = 1.0 * plan.size.width / plan.size.height;
    plan.rate = chance(0.25) ? 60 : 30;
    plan.slowness = plan.rate == 30 && plan.size.height < 1080 && chance(0.15) ? (chance(0.5) ? 4 : 8) : 1;
    plan.shutter = between(0.05, 0.9);
    plan.restitution = between(0.45, 0.92);
    plan.gravity = 9.81 / between(0.8, 2.2);
    plan.drag = perhaps(0.25, 0.02, 0.15);
    plan.release = plan.slowness > 1 ? between(0.1, 0.4) : chance(0.15) ? between(3, 6) : between(0, 1.2);
    plan.duration = plan.release + (plan.slowness > 1 ? between(1.5, 2)
                                    : chance(0.15)    ? between(5, 8)
                                                      : between(2, 3.5));
    if (plan.slowness == 1 && chance(0.15)) {
        plan.halvedFrom = plan.release + between(0.3, 1.5);
    } else if (chance(0.12)) {
        plan.freshShare = plan.rate == 60 ? 0.5 : 25.0 / 30;
    }
    plan.start = {width * between(0.25, 0.75), chance(0.15) ? between(-0.7, 0) : between(0.08, 0.35)};
    plan.floor = between(0.75, 0.93);
    plan.sideways = perhaps(0.6, -0.15, 0.15) * width;
    plan.diameter = chance(0.25) ? between(0.012, 0.025) : between(0.025, 0.11);

    plan.wall = {level(60, 210), level(116, 140), level(116, 140)};
    const double kind = between(0, 1);
    const Point hue = heading(between(0, 6.28)) * between(20, 60);
    plan.ball = {level(50, 210), static_cast<float>(128 + hue.x), static_cast<float>(128 + hue.y)};
    plan.shading = between(0.1, 0.45);
    if (kind < 0.15) { // it differs only in hue
        plan.ball[0] = plan.wall[0];
        plan.shading = 0;
    } else if (kind < 0.45) { // white, grey or black
        plan.ball = {chance(0.5) ? level(200, 235) : level(25, 120), 128, 128};
    }
    plan.isPatterned = chance(0.2);
    plan.furniture = chance(0.25) ? 0 : static_cast<int>(between(3, 30));
    plan.shadow = perhaps(0.6, 0.1, 0.5);
    plan.shadowOffset = {between(-1.5, 1.5), between(0, 0.8)};
    plan.reflection = perhaps(0.4, 0.15, 0.6);
    plan.hasHand = chance(0.7);
    plan.hasPasserBy = chance(0.2);
    if (chance(0.35)) {
        plan.second = chance(0.5) ? FilmPlan::Second::Still : FilmPlan::Second::Rolling;
    } else if (chance(0.06)) {
        plan.second = FilmPlan::Second::Bouncing;
    }
    plan.keystone = perhaps(0.4, -0.05, 0.15);
    plan.shake = perhaps(0.5, 0.001, 0.012);
    plan.noise = between(0.5, 5);
    plan.flicker = perhaps(0.3, 0.01, 0.06);
    plan.exposureChange = perhaps(0.3, -0.25, 0.25);
    plan.codec = chance(0.15) ? "libx265" : "libx264";
    plan.quality = static_cast<int>(between(18, 31));

    if (seed % 8 == 0) {
        plan.frequency = between(0.7, 2.5);
        plan.damping = between(0.02, 0.25);
        plan.start.y = between(0.55, 0.68);
        plan.slowness = 1;
        plan.sideways = 0;
        plan.diameter = between(0.04, 0.1);
        plan.duration = plan.release + between(5, 8);
        plan.second = plan.second == FilmPlan::Second::Bouncing ? FilmPlan::Second::None : plan.second;
    }
    return plan;
}

} // namespace bouncelab::testing
