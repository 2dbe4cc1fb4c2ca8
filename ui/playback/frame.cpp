#include "ui/playback/frame.h"

#include "core/recording/run.h"

#include <mutex>
#include <utility>

namespace bouncelab {
namespace {

/// Keeps the positions of the last frame that was dropped, for the next to use. Fresh memory for a million
/// balls costs a quarter as much as moving them.
std::vector<Point> exchangeSpare(std::vector<Point> positions) {
    static std::mutex mutex;
    static std::vector<Point> spare;
    const std::scoped_lock lock(mutex);
    return std::exchange(spare, std::move(positions));
}

void dropFrame(Frame* frame) {
    const std::unique_ptr<Frame> owned(frame);
    exchangeSpare(std::move(frame->balls));
}

} // namespace

std::shared_ptr<const Frame> frameOf(Run& run) {
    const Scenario& scenario = run.scenario();
    const std::shared_ptr<Frame> frame(new Frame, dropFrame);
    frame->followedBody = scenario.followedBody();
    frame->partnerBody = scenario.partnerBody();
    frame->followed = run.simulation().sample(frame->followedBody);
    frame->followedPosition = scenario.model->position(frame->followed.state);
    frame->stage = run.stage();
    if (!scenario.model->info().ensembleKey.empty()) {
        std::vector<Point> spare = exchangeSpare({});
        frame->balls =
            run.takePositions(spare.size() == scenario.bodyCount() ? std::move(spare) : std::vector<Point>());
    }
    return frame;
}

} // namespace bouncelab
