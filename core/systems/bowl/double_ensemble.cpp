#include "core/systems/bowl/ensemble_of.h"
#include "core/systems/bowl/kernel.h"

namespace bouncelab::bowl {
namespace {

/// Gives the vector kernel what it can do, and leaves the rest to the solver for single balls.
class DoubleEnsemble final : public EnsembleOf<double> {
public:
    DoubleEnsemble(const Setup& setup, Selection selection)
        : EnsembleOf(setup, selection, blockCapacity, 1,
                     [&](std::size_t ball) { return setup.startX(ball); }) {}

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<DoubleEnsemble>(*this);
    }

private:
    /// Fewer balls are quicker one at a time.
    static constexpr std::size_t fewestForKernel = 3;

    Progress advanceBlock(std::size_t index, double t, Budget quota, std::vector<Event>* events) override {
        if (events != nullptr || blockAt(index).size() < fewestForKernel) {
            return EnsembleOf::advanceBlock(index, t, quota, events);
        }
        const Progress routine = bounceBlock(room(), blockAt(index), t, quota);
        if (routine.finished || routine.work == quota) {
            return routine;
        }
        Progress rest = EnsembleOf::advanceBlock(index, t, quota - routine.work, nullptr);
        rest.work += routine.work;
        rest.events += routine.events;
        return rest;
    }

    void blockPositions(std::size_t index, std::span<Point> out) const override {
        if (blockAt(index).allFlying()) {
            flightPositions(room(), blockAt(index), reached(), out);
        } else {
            EnsembleOf::blockPositions(index, out);
        }
    }

    [[nodiscard]] double blockSpacing(std::size_t index) const override {
        if (!blockAt(index).allFlying()) {
            return EnsembleOf::blockSpacing(index);
        }
        const std::size_t first = index * blockSize();
        const double link = index > 0 ? lengthOf(offset(first - 1, first)) : 0;
        return link + flightSpacing(room(), blockAt(index), reached());
    }
};

} // namespace

void planClosely(const Room<double>& room, Ball<double>& ball) {
    planFlight(room, ball);
}

std::unique_ptr<Simulation> startInDoubles(const Setup& setup, Selection selection) {
    return std::make_unique<DoubleEnsemble>(setup, selection);
}

} // namespace bouncelab::bowl
