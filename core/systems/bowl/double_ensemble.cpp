#include "core/engine/bulk_readings.h"
#include "core/systems/bowl/ensemble_of.h"
#include "core/systems/bowl/kernel.h"
#include "core/systems/bowl/spacing_readings.h"
#include "core/systems/bowl/trips.h"

#include <utility>

namespace bouncelab::bowl {
namespace {

/// Gives the vector kernel what it can do, and leaves the rest to the solver for single balls.
class DoubleEnsemble : public EnsembleOf<double> {
public:
    DoubleEnsemble(const Setup& setup, Selection selection)
        : EnsembleOf(setup, selection, blockCapacity, 1,
                     [&](std::size_t ball) { return setup.startX(ball); }) {}

    /// Of a lone ball that is due.
    [[nodiscard]] std::optional<Trip<double>> tripTo(double t, std::size_t steps) const {
        const Trip<double> trip{&vessel(), blockAt(0).get(0), t, steps};
        return bodyCount() == 1 && trip.goesOn() ? std::optional(trip) : std::nullopt;
    }

    void endTrip(const Trip<double>& trip) {
        blockAt(0).set(0, trip.ball);
        countEvents(trip.events);
    }

protected:
    BlockProgress advanceBlock(std::size_t index, double t, Budget quota,
                               std::vector<Event>* events) override {
        if (events != nullptr || blockAt(index).size() < fewestForKernel) {
            return EnsembleOf::advanceBlock(index, t, quota, events);
        }
        BlockProgress progress = bounceBlock(vessel(), blockAt(index), t, quota);
        while (!progress.finished && progress.work < quota) {
            // The wedge's slides are parabolas, and take no steps.
            progress.work += slideBlock(vessel(), blockAt(index), t, quota - progress.work);
            progress = progress.then(
                stepBalls(index, t, quota - std::min(quota, progress.work), nullptr, Next::Step));
        }
        return progress;
    }

    void blockPositions(std::size_t index, double t, std::span<Point> out) const final {
        const Block<double>& block = blockAt(index);
        if (block.allFlying() || vessel().shape != Shape::Wedge) {
            flightPositions(vessel(), block, t, out);
        } else {
            EnsembleOf::blockPositions(index, t, out);
        }
        if (!block.allFlying() && vessel().shape != Shape::Wedge) {
            slidePositions(vessel(), block, t, out);
        }
    }

    [[nodiscard]] double blockSpacing(std::size_t index, double t) const final {
        const Block<double>& block = blockAt(index);
        if (block.allFlying()) {
            return flightSpacing(vessel(), block, t);
        }
        std::array<Point, blockCapacity> at;
        blockPositions(index, t, std::span(at).first(block.size()));
        double sum = 0;
        for (std::size_t i = 1; i < block.size(); ++i) {
            sum += flight::lengthOf(at[i].x - at[i - 1].x, at[i].y - at[i - 1].y);
        }
        return sum;
    }

private:
    /// Fewer balls are quicker one at a time.
    static constexpr std::size_t fewestForKernel = 3;
};

/// Takes each block through all the readings of an advance in one visit.
class BulkReadEnsemble final : public DoubleEnsemble, public BulkReadings {
public:
    using DoubleEnsemble::DoubleEnsemble;
    explicit BulkReadEnsemble(const DoubleEnsemble& balls) : DoubleEnsemble(balls) {}

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<BulkReadEnsemble>(static_cast<const DoubleEnsemble&>(*this));
    }

    void readSpacing(double first, std::function<double(double)> next) override {
        spacing_.emplace(blockCount(), first, std::move(next));
    }
    std::vector<Point> takeSpacings() override {
        return spacing_ ? spacing_->takeMeans() : std::vector<Point>();
    }
    void readPositions() override { locating_ = true; }
    std::vector<Point> takePositions(std::vector<Point> spare) override {
        return std::exchange(located_, false) ? std::exchange(positions_, std::move(spare))
                                              : std::vector<Point>();
    }

private:
    std::size_t beginAdvance(double t) override {
        located_ = locating_;
        positions_.resize(locating_ ? bodyCount() : 0);
        return (spacing_ ? spacing_->extendTo(t) : 0) + (locating_ ? 1 : 0);
    }

    void endAdvance() override {
        if (spacing_) {
            spacing_->conclude(bodyCount());
        }
    }

    BlockProgress advanceBlock(std::size_t index, double t, Budget quota,
                               std::vector<Event>* events) override {
        const Block<double>& block = blockAt(index);
        BlockProgress progress;
        while (true) {
            const std::optional<double> stop = spacing_ ? spacing_->wanted(index) : std::nullopt;
            progress = progress.then(
                DoubleEnsemble::advanceBlock(index, stop.value_or(t), quota - progress.work, events));
            if (!progress.finished || !stop) {
                break;
            }
            spacing_->report(index, {blockSpacing(index, *stop), positionAt(index, 0, *stop),
                                     positionAt(index, block.size() - 1, *stop)});
            progress.work += block.readingCost();
            if (progress.work >= quota) {
                progress.finished = false;
                return progress;
            }
        }
        if (progress.finished && located_) {
            blockPositions(index, t, std::span(positions_).subspan(index * blockSize(), block.size()));
            progress.work += block.readingCost();
        }
        return progress;
    }

    std::optional<SpacingReadings> spacing_;
    bool locating_ = false;
    bool located_ = false; ///< Whether positions_ belongs to the latest advance.
    std::vector<Point> positions_;
};

} // namespace

void planClosely(const Vessel<double>& vessel, Ball<double>& ball) {
    planFlight(vessel, ball);
}

void planSlideClosely(const Vessel<double>& vessel, Ball<double>& ball) {
    planCurvedSlide(vessel, ball);
}

bool stepLoneBalls(std::span<const Goal> goals, std::size_t steps) {
    std::vector<DoubleEnsemble*> runs;
    std::vector<Trip<double>> trips;
    for (const auto [run, t] : goals) {
        auto* lone = typeid(*run) == typeid(BulkReadEnsemble) ? static_cast<DoubleEnsemble*>(run) : nullptr;
        if (const auto trip = lone != nullptr ? lone->tripTo(t, steps) : std::nullopt) {
            runs.push_back(lone);
            trips.push_back(*trip);
        }
    }
    completeTrips(trips);
    for (std::size_t i = 0; i < trips.size(); ++i) {
        runs[i]->endTrip(trips[i]);
    }
    return std::ranges::count(trips, 0U, &Trip<double>::stepsLeft) > 0;
}

std::unique_ptr<Simulation> startInDoubles(const Setup& setup, Selection selection) {
    return std::make_unique<BulkReadEnsemble>(setup, selection);
}

} // namespace bouncelab::bowl
