#include "core/systems/arena/crowd.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/systems/arena/cell_filler.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/setup.h"
#include "core/systems/arena/vector_path.h"

#include <numeric>
#include <utility>

namespace bouncelab::arena {
namespace {

/// What all clones of a run share.
struct CrowdSetup : Setup {
    CrowdSetup(const Parameters& values, Selection selection)
        : Setup(values), fault(faultSentence(*this)), mover(*world, starts.traits(0)),
          vectors(*world, starts.largestRadius()) {
        if (selection) {
            chosen.emplace(selection->begin(), selection->end());
        }
    }

    [[nodiscard]] std::size_t count() const { return chosen ? chosen->size() : starts.count(); }
    [[nodiscard]] std::size_t numberOf(std::size_t index) const { return chosen ? (*chosen)[index] : index; }

    std::string fault;
    Mover mover; ///< Of balls that are not listed.
    VectorPath vectors;
    std::optional<std::vector<std::size_t>> chosen;
};

class Crowd final : public Ensemble {
public:
    explicit Crowd(std::shared_ptr<const CrowdSetup> setup)
        : Ensemble(setup->count(), ballsInBlock, 1, setup->flightTime()), setup_(std::move(setup)),
          world_(*setup_->world), balls_(setup_->count()), tallies_(blockCount()), exits_(world_.exitCount) {
        inParallel(blockCount(), [this](std::size_t block) {
            for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
                const std::size_t number = setup_->numberOf(i);
                balls_[i] = setup_->fault.empty()
                                ? setup_->ballAtStart(number)
                                : Ball{.position = setup_->starts.body(number).position, .due = HUGE_VAL};
            }
            tallies_[block].waiting = endOf(block) - firstOf(block);
        });
    }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<Crowd>(*this);
    }
    [[nodiscard]] std::size_t footprint() const override {
        return 4096 + balls_.size() * sizeof(Ball) + exits_.size() * sizeof(std::size_t);
    }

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
            census.waiting = static_cast<std::size_t>(
                std::ranges::count_if(balls_, [](const Ball& ball) { return ball.due > 0; }));
        }
        census.inside =
            balls_.size() - census.waiting - census.escaped - std::reduce(exits_.begin(), exits_.end());
        return census;
    }

    [[nodiscard]] std::vector<BallDetail> details() const override {
        constexpr std::size_t mostDetailed = 20'000;
        const Starts& starts = setup_->starts;
        const bool isWanted = balls_.size() <= mostDetailed && starts.largestRadius() > 0;
        std::vector<BallDetail> details;
        for (std::size_t i = 0; isWanted && i < balls_.size(); ++i) {
            const Ball& ball = balls_[i];
            const double elapsed = ball.elapsedAt(reached());
            const std::size_t number = setup_->numberOf(i);
            details.push_back(setup_->detailOf(
                number, ball.motionAfter(elapsed, world_.gravity).velocity, angleOf(number, ball),
                setup_->isLeft(starts.body(number).position), ball.isInPlay() || ball.due == 0));
        }
        return details;
    }

    void addPresence(Cells& cells, double weight) const override {
        const CellFiller filler(cells);
        for (std::size_t block = 0; block < blockCount(); ++block) {
            for (std::size_t i = firstOf(block); !isIdle(block) && i < endOf(block); ++i) {
                if (const Ball& ball = balls_[i]; ball.isInPlay() || ball.due == 0) {
                    filler.add(placeOf(ball, reached()), weight);
                }
            }
        }
    }

    /// Of a lone ball that vectors may help.
    [[nodiscard]] std::optional<Trip> tripTo(double t, std::size_t steps) {
        const bool can = balls_.size() == 1 && setup_->vectors.exists() && !setup_->starts.isListed() &&
                         balls_.front().due <= t;
        return can ? std::optional(Trip{&setup_->vectors, balls_.data(), t, steps}) : std::nullopt;
    }

    /// Takes the ball singly until vectors suit it again. False if it has come as far as it goes, which is
    /// short of any step that takes it out of play.
    bool goOn(Trip& trip, std::size_t bouncesInVectors) {
        countEvents(bouncesInVectors);
        while (trip.stepsLeft > 0 && trip.ball->due <= trip.until) {
            Ball after = *trip.ball;
            const Step taken = setup_->mover.step(after);
            if (!after.isInPlay()) {
                break;
            }
            *trip.ball = std::move(after);
            tallies_.front().waiting = 0;
            countEvents(taken.kind ? 1 : 0);
            if (--trip.stepsLeft > 0 && trip.path->suits(*trip.ball, trip.until)) {
                return true;
            }
        }
        return false;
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
    [[nodiscard]] std::size_t endOf(std::size_t block) const {
        return std::min(firstOf(block + 1), balls_.size());
    }
    [[nodiscard]] bool isIdle(std::size_t block) const {
        const Tally& tally = tallies_[block];
        return hasAdvanced_ && tally.waiting + tally.escaped + tally.exited == endOf(block) - firstOf(block);
    }

    [[nodiscard]] Point placeOf(const Ball& ball, double t) const {
        return world_.wrapped(ball.motionAfter(ball.elapsedAt(t), world_.gravity).position);
    }

    /// Without friction it follows from the time alone, and has the same bits on the vector path as off it.
    [[nodiscard]] double angleOf(std::size_t number, const Ball& ball) const {
        if (ball.mode == Mode::Waiting || isRough(world_, setup_->starts.traits(number).radius)) {
            return ball.turnAfter(ball.elapsedAt(reached())).angle;
        }
        const double end = ball.isInPlay() || ball.mode == Mode::Escaped ? reached() : ball.since.time;
        return ball.turn.spin * (end - setup_->starts.releaseOf(number));
    }

    [[nodiscard]] Point shortest(Point way) const { return Period(world_.wrap).shortest(way); }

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
            }
            tally.freshExits.clear();
            stuck = earlier(stuck, tally.stuck);
        }
        if (stuck) {
            setup_->stopFor(setup_->numberOf(*stuck), balls_[*stuck]);
        }
    }

    [[nodiscard]] std::optional<std::size_t> earlier(std::optional<std::size_t> a,
                                                     std::optional<std::size_t> b) const {
        return !a || (b && balls_[*b].since.time < balls_[*a].since.time) ? b : a;
    }

    BlockProgress advanceBlock(std::size_t block, double t, Budget quota,
                               std::vector<Event>* events) override {
        const Tally& tally = tallies_[block];
        // Once a ball is stuck the run is over, and only an earlier one still matters.
        const auto until = [&] { return tally.stuck ? std::min(t, balls_[*tally.stuck].since.time) : t; };
        const std::size_t count = endOf(block) - firstOf(block);
        BlockProgress progress;
        const auto hasFunds = [&] { return progress.work == 0 || progress.work < quota; };
        const bool inVectors =
            setup_->vectors.exists() && !setup_->starts.isListed() && events == nullptr && count >= 4;
        do {
            if (inVectors) {
                constexpr Budget bouncesForOneStep = 8;
                constexpr Budget mostRounds = 256; // balls that have dropped out wait that long
                const Budget rounds =
                    std::min((quota - progress.work) / count, mostRounds / bouncesForOneStep) *
                    bouncesForOneStep;
                const std::uint64_t bounces = bounceInVectors(block, until(), rounds);
                progress.events += bounces;
                progress.work += bounces / bouncesForOneStep;
            }
            progress.firstDue = HUGE_VAL;
            for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
                const Ball& ball = balls_[i];
                while (ball.due <= until() && hasFunds()) {
                    step(i, progress, events);
                    if (inVectors && setup_->vectors.suits(ball, t)) {
                        break;
                    }
                }
                progress.firstDue = std::min(progress.firstDue, ball.due);
            }
        } while (progress.firstDue <= until() && hasFunds());
        progress.finished = progress.firstDue > until();
        return progress;
    }

    std::uint64_t bounceInVectors(std::size_t block, double t, std::size_t bounces) {
        std::array<Trip, ballsInBlock> trips;
        std::size_t count = 0;
        for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
            trips[count++] = {&setup_->vectors, &balls_[i], t, bounces};
        }
        return VectorPath::advance(std::span(trips).first(count));
    }

    void step(std::size_t index, BlockProgress& progress, std::vector<Event>* events) {
        Ball& ball = balls_[index];
        Tally& tally = tallies_[index / ballsInBlock];
        const std::size_t number = setup_->numberOf(index);
        const double t = ball.due;
        tally.waiting -= ball.mode == Mode::Waiting ? 1 : 0;
        const Step taken = setup_->starts.isListed() ? Mover(world_, setup_->starts.traits(number)).step(ball)
                                                     : setup_->mover.step(ball);
        ++progress.work;
        if (taken.kind) {
            ++progress.events;
            if (events != nullptr) {
                events->emplace_back(setup_->eventOf(number, t, taken, ball)).body = index;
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

    [[nodiscard]] double blockHeadway(std::size_t block, Interval span) const override {
        double sum = 0;
        for (std::size_t i = firstOf(block); i < endOf(block); ++i) {
            sum += std::clamp(balls_[i].due, span.low, span.high) - span.low;
        }
        return sum;
    }

    void blockPositions(std::size_t block, double t, std::span<Point> out) const override {
        std::ranges::transform(std::span(balls_).subspan(firstOf(block), out.size()), out.begin(),
                               [&](const Ball& ball) { return placeOf(ball, t); });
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
    bool hasAdvanced_ = false;
};

} // namespace

std::unique_ptr<Simulation> startCrowd(const Parameters& parameters, Selection selection) {
    return std::make_unique<Crowd>(std::make_shared<const CrowdSetup>(parameters, selection));
}

bool stepLoneBalls(std::span<const Goal> goals, std::size_t steps) {
    std::vector<Crowd*> runs;
    std::vector<Trip> trips;
    for (const auto [run, t] : goals) {
        auto* crowd = dynamic_cast<Crowd*>(run);
        if (const std::optional<Trip> trip = crowd != nullptr ? crowd->tripTo(t, steps) : std::nullopt) {
            runs.push_back(crowd);
            trips.push_back(*trip);
        }
    }
    bool isSpent = false;
    for (std::vector<Trip> before; !trips.empty();) {
        before = trips;
        VectorPath::advance(trips);
        std::size_t open = 0;
        for (std::size_t i = 0; i < trips.size(); ++i) {
            if (runs[i]->goOn(trips[i], before[i].stepsLeft - trips[i].stepsLeft)) {
                runs[open] = runs[i];
                trips[open++] = trips[i];
            } else {
                isSpent = isSpent || trips[i].stepsLeft == 0;
            }
        }
        trips.resize(open);
    }
    return isSpent;
}

} // namespace bouncelab::arena
