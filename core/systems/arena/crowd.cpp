#include "core/systems/arena/crowd.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/systems/arena/billiard.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/setup.h"

#include <utility>

namespace bouncelab::arena {
namespace {

/// What all clones of a run share.
struct CrowdSetup : Setup {
    CrowdSetup(const Parameters& values, Selection selection)
        : Setup(values), fault(faultSentence(values)),
          billiard(starts.isListed() ? std::nullopt : Billiard::of(*world, starts.largestRadius())) {
        if (selection) {
            chosen.emplace(selection->begin(), selection->end());
        }
    }

    [[nodiscard]] std::size_t count() const { return chosen ? chosen->size() : starts.count(); }
    [[nodiscard]] std::size_t numberOf(std::size_t index) const { return chosen ? (*chosen)[index] : index; }

    std::string fault;
    std::optional<Billiard> billiard;
    std::optional<std::vector<std::size_t>> chosen;
};

class Crowd final : public Ensemble {
public:
    explicit Crowd(std::shared_ptr<const CrowdSetup> setup)
        : Ensemble(setup->count(), ballsInBlock, 1, flightTime(setup->parameters)), setup_(std::move(setup)),
          world_(*setup_->world), balls_(setup_->count()), tallies_(blockCount()), exits_(world_.exitCount) {
        inParallel(blockCount(), [this](std::size_t block) {
            for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
                const std::size_t number = setup_->numberOf(i);
                balls_[i] = setup_->fault.empty() ? setup_->ballAtStart(number) : Ball{.position = setup_->starts.body(number).position, .due = HUGE_VAL};
            }
            tallies_[block].waiting = endOf(block) - firstOf(block);
        });
    }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override { return std::make_unique<Crowd>(*this); }
    [[nodiscard]] std::size_t footprint() const override { return 4096 + balls_.size() * sizeof(Ball) + exits_.size() * sizeof(std::size_t); }

    [[nodiscard]] Sample sample(std::size_t body) const override {
        return setup_->sampleAt(setup_->numberOf(body), balls_[body], reached());
    }

    [[nodiscard]] Point offset(std::size_t a, std::size_t b) const override {
        return shortest(placeOf(balls_[b], reached()) - placeOf(balls_[a], reached()));
    }

    [[nodiscard]] std::optional<Census> census() const override {
        Census census{.exits = exits_};
        for (const Tally& tally : tallies_) {
            census.waiting += tally.waiting;
            census.escaped += tally.escaped;
        }
        if (!hasAdvanced_) { // those that are due at once have yet to take their first step
            census.waiting = static_cast<std::size_t>(std::ranges::count_if(balls_, [](const Ball& ball) { return ball.due > 0; }));
        }
        census.inside = balls_.size() - census.waiting - census.escaped - exited_;
        return census;
    }

    void addPresence(Cells& cells, double weight) const override {
        const auto side = static_cast<double>(cells.side);
        const Point scale{side / cells.region.x.length(), side / cells.region.y.length()};
        for (std::size_t block = 0; block < blockCount(); ++block) {
            for (std::size_t i = firstOf(block); !isIdle(block) && i < endOf(block); ++i) {
                if (const Ball& ball = balls_[i]; ball.isInPlay() || ball.due == 0) {
                    const Point place = placeOf(ball, reached());
                    const double column = (place.x - cells.region.x.low) * scale.x;
                    const double row = (place.y - cells.region.y.low) * scale.y;
                    if (column >= 0 && column < side && row >= 0 && row < side) {
                        cells.values[static_cast<std::size_t>(row) * cells.side + static_cast<std::size_t>(column)] += weight;
                    }
                }
            }
        }
    }

private:
    /// Of one block, so that threads share nothing.
    struct Tally {
        std::size_t waiting = 0;
        std::size_t escaped = 0;
        std::size_t exited = 0;
        std::vector<std::uint32_t> freshExits; ///< Not yet in the counts.
        std::optional<std::size_t> stuck;      ///< The ball that got stuck first.
    };

    [[nodiscard]] static std::size_t firstOf(std::size_t block) { return block * ballsInBlock; }
    [[nodiscard]] std::size_t endOf(std::size_t block) const { return std::min(firstOf(block + 1), balls_.size()); }
    [[nodiscard]] bool isIdle(std::size_t block) const {
        const Tally& tally = tallies_[block];
        return hasAdvanced_ && tally.waiting + tally.escaped + tally.exited == endOf(block) - firstOf(block);
    }

    [[nodiscard]] Point placeOf(const Ball& ball, double t) const {
        return world_.wrapped(ball.motionAfter(ball.elapsedAt(t), world_.gravity).position);
    }

    [[nodiscard]] Point shortest(Point way) const {
        return {world_.wrap.x > 0 ? std::remainder(way.x, world_.wrap.x) : way.x, world_.wrap.y > 0 ? std::remainder(way.y, world_.wrap.y) : way.y};
    }

    std::size_t beginAdvance(double t) override {
        if (t > 0 && !setup_->fault.empty()) {
            throw RunStopped(setup_->fault);
        }
        return 0;
    }

    void endAdvance() override {
        hasAdvanced_ = true;
        std::optional<std::size_t> stuck;
        for (Tally& tally : tallies_) {
            for (const std::uint32_t exit : tally.freshExits) {
                ++exits_[exit];
                ++exited_;
            }
            tally.freshExits.clear();
            stuck = earlier(stuck, tally.stuck);
        }
        if (stuck) {
            setup_->stopFor(setup_->numberOf(*stuck), balls_[*stuck]);
        }
    }

    [[nodiscard]] std::optional<std::size_t> earlier(std::optional<std::size_t> a, std::optional<std::size_t> b) const {
        return !a || (b && balls_[*b].since.time < balls_[*a].since.time) ? b : a;
    }

    BlockProgress advanceBlock(std::size_t block, double t, Budget quota, std::vector<Event>* events) override {
        const Tally& tally = tallies_[block];
        // Once a ball is stuck the run is over, and only an earlier one still matters.
        const auto until = [&] { return tally.stuck ? std::min(t, balls_[*tally.stuck].since.time) : t; };
        BlockProgress progress;
        const auto hasFunds = [&] { return progress.work == 0 || progress.work < quota; };
        const bool inVectors = setup_->billiard && events == nullptr && endOf(block) - firstOf(block) > 1;
        do {
            if (inVectors) {
                bounceInVectors(block, until(), quota - std::min(quota, progress.work), progress);
            }
            progress.firstDue = HUGE_VAL;
            for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
                const Ball& ball = balls_[i];
                while (ball.due <= until() && hasFunds()) {
                    step(i, progress, events);
                    if (inVectors && isForVectors(ball, t)) {
                        break;
                    }
                }
                progress.firstDue = std::min(progress.firstDue, ball.due);
            }
        } while (progress.firstDue <= until() && hasFunds());
        progress.finished = progress.firstDue > until();
        return progress;
    }

    void step(std::size_t index, BlockProgress& progress, std::vector<Event>* events) {
        Ball& ball = balls_[index];
        Tally& tally = tallies_[index / ballsInBlock];
        const std::size_t number = setup_->numberOf(index);
        const double t = ball.due;
        tally.waiting -= ball.mode == Mode::Waiting ? 1 : 0;
        const Step taken = Mover(world_, setup_->starts.traits(number).radius).step(ball);
        ++progress.work;
        if (taken.kind) {
            ++progress.events;
            if (events != nullptr) {
                events->push_back({index, static_cast<std::size_t>(*taken.kind), setup_->sampleOf(number, t, taken.arrival, taken.arrivalWork),
                                   setup_->sampleOf(number, t, {ball.position, ball.velocity}, ball.work), taken.piece});
            }
        }
        if (ball.mode == Mode::Exited) {
            ++tally.exited;
            tally.freshExits.push_back(*ball.hit.element->exit);
        } else if (ball.mode == Mode::Escaped) {
            ++tally.escaped;
        } else if (ball.mode == Mode::Stuck) {
            tally.stuck = earlier(tally.stuck, index);
        }
    }

    /// Coming back costs a step, so it pays only for several bounces.
    [[nodiscard]] bool isForVectors(const Ball& ball, double t) const {
        return ball.mode == Mode::Flying && ball.next == Ball::Next::Meet && !ball.hasMargin &&
               (t - ball.due) * (std::abs(ball.velocity.x) + std::abs(ball.velocity.y)) > world_.tolerance.size;
    }

    void bounceInVectors(std::size_t block, double t, Budget quota, BlockProgress& progress) {
        std::array<std::size_t, ballsInBlock> origins{};
        std::size_t count = 0;
        for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
            origins[count] = i;
            count += isForVectors(balls_[i], t) ? 1 : 0;
        }
        if (count == 0) {
            return;
        }
        BilliardBalls packed{.count = count};
        for (std::size_t n = 0; n < count; ++n) {
            const Ball& ball = balls_[origins[n]];
            packed.x[n] = ball.position.x;
            packed.y[n] = ball.position.y;
            packed.vx[n] = ball.velocity.x;
            packed.vy[n] = ball.velocity.y;
            packed.time[n] = ball.since.time;
            packed.remainder[n] = ball.since.remainder;
        }
        constexpr Budget bouncesForOneStep = 16;
        constexpr Budget mostRounds = 1024; // balls that have dropped out wait that long
        bounceOrdinarily(*setup_->billiard, packed, t, std::min(quota / count, mostRounds / bouncesForOneStep) * bouncesForOneStep);
        const Mover mover(world_, setup_->starts.largestRadius());
        Budget bounces = 0;
        for (std::size_t n = 0; n < count; ++n) {
            if (packed.bounces[n] > 0) {
                Ball& ball = balls_[origins[n]];
                ball.position = {packed.x[n], packed.y[n]};
                ball.velocity = {packed.vx[n], packed.vy[n]};
                ball.since = {packed.time[n], packed.remainder[n]};
                ball.last = &world_.elements[static_cast<std::size_t>(packed.element[n])];
                ball.strikes = 0;
                mover.fly(ball);
                bounces += static_cast<Budget>(packed.bounces[n]);
            }
        }
        progress.events += bounces;
        progress.work += bounces / bouncesForOneStep;
    }

    [[nodiscard]] double blockHeadway(std::size_t block, Interval span) const override {
        double sum = 0;
        for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
            sum += std::clamp(balls_[i].due, span.low, span.high) - span.low;
        }
        return sum;
    }

    void blockPositions(std::size_t block, double t, std::span<Point> out) const override {
        std::ranges::transform(std::span(balls_).subspan(firstOf(block), out.size()), out.begin(), [&](const Ball& ball) { return placeOf(ball, t); });
    }

    [[nodiscard]] double blockSpacing(std::size_t block, double t) const override {
        double sum = 0;
        Point last = placeOf(balls_[firstOf(block)], t);
        for (std::size_t i = firstOf(block) + 1; i < endOf(block); ++i) {
            const Point place = placeOf(balls_[i], t);
            sum += norm(shortest(place - std::exchange(last, place)));
        }
        return sum;
    }

    std::shared_ptr<const CrowdSetup> setup_;
    const World& world_;
    std::vector<Ball> balls_;
    std::vector<Tally> tallies_;
    std::vector<std::size_t> exits_;
    std::size_t exited_ = 0;
    bool hasAdvanced_ = false;
};

} // namespace

std::unique_ptr<Simulation> startCrowd(const Parameters& parameters, Selection selection) {
    return std::make_unique<Crowd>(std::make_shared<const CrowdSetup>(parameters, selection));
}

} // namespace bouncelab::arena
