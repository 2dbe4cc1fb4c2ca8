#include "core/engine/drop_growth.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/deviating_ball.h"
#include "core/systems/arena/faults.h"

#include <functional>

namespace bouncelab::arena {
namespace {

/// One ball of a map, followed through so many bounces.
class Drop {
public:
    /// `ownTime` turns a difference of velocity into one of length.
    Drop(const World& world, const Body& body, Point place, std::size_t bounces, double ownTime)
        : traced_(world, {.position = place, .velocity = body.velocity, .turn = {body.spin}}, body,
                  {1, 0, 0, 0}),
          body_(body), bounces_(bounces), ownTime_(ownTime), stepsLeft_(64 * bounces) {}

    [[nodiscard]] bool isOver() const {
        const Ball& ball = traced_.ball();
        return count_ == bounces_ || stepsLeft_ == 0 || !std::isfinite(ball.due) ||
               (ball.mode != Mode::Flying && ball.mode != Mode::Waiting);
    }

    /// To its next mark.
    [[nodiscard]] Trip trip(const VectorPath& path) {
        return traced_.tripTo(HUGE_VAL, bouncesToMark(), path);
    }

    /// After that trip. Unless it has reached the mark, it goes on singly until vectors suit it again.
    void goOn(const Trip& ended) {
        traced_.rescale();
        const std::size_t bounces = bouncesToMark() - ended.stepsLeft;
        note(bounces, bounces);
        for (bool isSuited = ended.stepsLeft == 0; !isSuited && !isOver();
             isSuited = ended.path->suits(traced_.ball(), HUGE_VAL)) {
            note(1, traced_.step().kind == EventKind::Bounce ? 1 : 0);
        }
    }

    /// NaN for a ball that has no room, gets stuck or leaves: it has no lasting motion.
    [[nodiscard]] Exponent exponent() const {
        if (!traced_.ball().isInPlay()) {
            return {};
        }
        DropGrowth growth = growth_;
        growth.isComplete = count_ == bounces_;
        if (!growth.isComplete) {
            const Flights flights = traced_.flightsAt(traced_.ball().since.time);
            growth.marks.back() = {flights.time, flights.logGrowth};
        }
        return growth.exponent(bounces_);
    }

private:
    [[nodiscard]] std::size_t countAtMark() const {
        return ((marked_ + 1) * bounces_ + DropGrowth::stretches - 1) / DropGrowth::stretches;
    }
    [[nodiscard]] std::size_t bouncesToMark() const { return std::min(countAtMark() - count_, stepsLeft_); }

    void note(std::size_t steps, std::size_t bounces) {
        stepsLeft_ -= steps;
        count_ += bounces;
        const Ball& ball = traced_.ball();
        for (; ball.mode == Mode::Flying && marked_ < DropGrowth::stretches && count_ >= countAtMark();
             ++marked_) {
            const auto [way, logScale] = traced_.deviationAt(ball.since.time);
            const double rim = way[4] * body_.radius;
            const double speed = std::sqrt(way[2] * way[2] + way[3] * way[3] + body_.inertia * rim * rim);
            growth_.marks[marked_] = {
                ball.since.time, logScale + std::log(std::hypot(norm({way[0], way[1]}), ownTime_ * speed))};
        }
    }

    DeviatingBall traced_;
    const Body& body_;
    std::size_t bounces_;
    double ownTime_;
    std::size_t stepsLeft_; ///< A ball in an open lane of a repeating plane never bounces.
    std::size_t count_ = 0;
    std::size_t marked_ = 0;
    DropGrowth growth_;
};

/// Each ball starts with the middle ball's velocity, since without gravity one at rest would stay.
class StartMap final : public DropMap {
public:
    explicit StartMap(const Parameters& parameters)
        : parameters_(parameters), setup_(middleAlone(parameters).value_or(parameters)),
          body_(setup_.starts.body(0)), vectors_(*setup_.world, body_.radius) {
        const double halfWidth =
            std::max(setup_.world->box.x.length() / 2, setup_.world->tolerance.size / 1024);
        ownTime_ = halfWidth /
                   std::sqrt(setup_.world->acceleration * halfWidth + dot(body_.velocity, body_.velocity));
    }

    [[nodiscard]] Box bounds() const override {
        const World& world = *setup_.world;
        const Box box = widened(joined(world.box, body_.position), world.tolerance.size / 1024);
        return {world.wrap.x > 0 ? Interval{0, world.wrap.x} : box.x,
                world.wrap.y > 0 ? Interval{0, world.wrap.y} : box.y};
    }

    void exponents(std::span<const Point> drops, std::size_t bounces,
                   std::span<Exponent> out) const override {
        for (std::size_t first = 0; first < drops.size(); first += ballsInBlock) {
            const std::size_t count = std::min(ballsInBlock, drops.size() - first);
            follow(drops.subspan(first, count), bounces, out.subspan(first, count));
        }
    }

    [[nodiscard]] std::optional<Parameters> dropAt(Point point) const override {
        return resumed(parameters_, {point.x, point.y, body_.velocity.x, body_.velocity.y, body_.spin});
    }

private:
    void follow(std::span<const Point> places, std::size_t bounces, std::span<Exponent> out) const {
        std::vector<Drop> drops;
        drops.reserve(places.size());
        std::vector<Drop*> open;
        for (const Point place : places) {
            open.push_back(&drops.emplace_back(*setup_.world, body_, place, bounces, ownTime_));
        }
        for (std::vector<Trip> trips; !open.empty(); std::erase_if(open, std::mem_fn(&Drop::isOver))) {
            trips.resize(open.size());
            std::ranges::transform(open, trips.begin(), [this](Drop* drop) { return drop->trip(vectors_); });
            VectorPath::advance(trips);
            for (std::size_t i = 0; i < open.size(); ++i) {
                open[i]->goOn(trips[i]);
            }
        }
        std::ranges::transform(drops, out.begin(), &Drop::exponent);
    }

    Parameters parameters_;
    Setup setup_;
    Body body_;
    VectorPath vectors_;
    double ownTime_ = 1;
};

} // namespace

std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters) {
    const bool moves = worldOf(parameters)->acceleration > 0 || Starts(parameters).greatestSpeed() > 0;
    return moves && faultsOf(parameters).empty() ? std::make_unique<StartMap>(parameters) : nullptr;
}

} // namespace bouncelab::arena
