#pragma once

#include "core/base/parallel.h"
#include "core/systems/bowl/ensemble.h"
#include "core/systems/bowl/solver.h"

namespace bouncelab::bowl {

/// Balls in one precision, stepped one at a time.
template <class Real>
class EnsembleOf : public Ensemble {
public:
    /// `startX` gives the start of a ball of the whole row.
    template <class StartX>
    EnsembleOf(const Setup& setup, Selection selection, std::size_t ballsInBlock, Budget stepCost,
               const StartX& startX)
        : Ensemble(selection ? selection->size() : setup.balls, ballsInBlock, stepCost, setup.flightTime()),
          vessel_(vesselOf<Real>(setup)), blocks_(blockCount()) {
        inParallel(blocks_.size(), [&](std::size_t index) {
            const std::size_t first = index * ballsInBlock;
            Block<Real> block(std::min(ballsInBlock, bodyCount() - first));
            for (std::size_t i = 0; i < block.size(); ++i) {
                block.set(i,
                          ballAtStart<Real>(setup, startX(selection ? (*selection)[first + i] : first + i)));
            }
            blocks_[index] = std::move(block);
        });
    }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<EnsembleOf>(*this);
    }

    [[nodiscard]] std::size_t footprint() const override {
        const std::size_t perBall = Block<Real>::Columns * sizeof(Real) + sizeof(Next) + 1;
        return Simulation::footprint() + bodyCount() * perBall + blocks_.size() * 2 * sizeof(Block<Real>);
    }

    [[nodiscard]] Sample sample(std::size_t body) const override {
        return sampleOf(vessel_, motionOf(body), reached());
    }

    [[nodiscard]] Point offset(std::size_t a, std::size_t b) const override {
        return difference(motionOf(a), motionOf(b));
    }

protected:
    BlockProgress advanceBlock(std::size_t index, double t, Budget quota,
                               std::vector<Event>* events) override {
        return stepBalls(index, t, quota, events, std::nullopt);
    }

    /// Leaves a ball when `left` comes next for it.
    BlockProgress stepBalls(std::size_t index, double t, Budget quota, std::vector<Event>* events,
                            std::optional<Next> left) {
        Block<Real>& block = blocks_[index];
        const Real* const due = block.column(Block<Real>::Due);
        const Real until = t;
        BlockProgress progress{.finished = true};
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (due[i] <= until && progress.work < quota) {
                Ball<Real> ball = block.get(i);
                while (ball.due() <= until && progress.work < quota && ball.next != left) {
                    step(ball, index * blockSize() + i, progress, events);
                }
                block.set(i, ball);
            }
            progress.finished = progress.finished && due[i] > until;
            progress.firstDue = std::min(progress.firstDue, static_cast<double>(due[i]));
        }
        return progress;
    }

    [[nodiscard]] double blockHeadway(std::size_t index, Interval span) const override {
        const Block<Real>& block = blocks_[index];
        double sum = 0;
        for (const Real& due : std::span(block.column(Block<Real>::Due), block.size())) {
            sum += std::clamp(static_cast<double>(due), span.low, span.high) - span.low;
        }
        return sum;
    }

    void blockPositions(std::size_t index, double t, std::span<Point> out) const override {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = positionAt(index, i, t);
        }
    }

    [[nodiscard]] double blockSpacing(std::size_t index, double t) const override {
        const Block<Real>& block = blocks_[index];
        Kinematics<Real> last = motionAt(vessel_, block.get(0), t);
        double sum = 0;
        for (std::size_t i = 1; i < block.size(); ++i) {
            const Kinematics<Real> m = motionAt(vessel_, block.get(i), t);
            const Point step = difference(last, m);
            sum += flight::lengthOf(step.x, step.y);
            last = m;
        }
        return sum;
    }

    [[nodiscard]] const Vessel<Real>& vessel() const { return vessel_; }
    [[nodiscard]] Block<Real>& blockAt(std::size_t index) { return blocks_[index]; }
    [[nodiscard]] const Block<Real>& blockAt(std::size_t index) const { return blocks_[index]; }

    [[nodiscard]] Point positionAt(std::size_t index, std::size_t i, double t) const {
        const Kinematics<Real> m = motionAt(vessel_, blocks_[index].get(i), t);
        return {static_cast<double>(m.x), static_cast<double>(m.y)};
    }

private:
    static Point difference(const Kinematics<Real>& from, const Kinematics<Real>& to) {
        return {static_cast<double>(to.x - from.x), static_cast<double>(to.y - from.y)};
    }

    [[nodiscard]] Kinematics<Real> motionOf(std::size_t body) const {
        return motionAt(vessel_, blocks_[body / blockSize()].get(body % blockSize()), reached());
    }

    void step(Ball<Real>& ball, std::size_t body, BlockProgress& progress, std::vector<Event>* events) const {
        progress.work += costOf(ball.next);
        Kinematics<Real> before{};
        if (const std::optional<EventKind> kind = takeStep(vessel_, ball, before)) {
            ++progress.events;
            if (events != nullptr) {
                const auto t = static_cast<double>(ball.since.time);
                events->push_back({body, static_cast<std::size_t>(*kind), sampleOf(vessel_, before, t),
                                   sampleOf(vessel_, ball.motion, t)});
            }
        }
    }

    Vessel<Real> vessel_;
    std::vector<Block<Real>> blocks_;
};

} // namespace bouncelab::bowl
