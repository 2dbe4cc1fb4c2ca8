#include "ui/playback/frame.h"

#include "core/recording/run.h"

namespace bouncelab {

std::shared_ptr<const Frame> frameOf(const Run& run) {
    const Scenario& scenario = run.scenario();
    auto frame = std::make_shared<Frame>();
    frame->followedBody = scenario.followedBody();
    frame->partnerBody = scenario.partnerBody();
    frame->followed = run.simulation().sample(frame->followedBody);
    frame->followedPosition = scenario.model->position(frame->followed.state);
    frame->stage = run.stage();
    if (!scenario.model->info().ensembleKey.empty()) {
        frame->balls.resize(scenario.bodyCount());
        run.simulation().positions(frame->balls);
    }
    return frame;
}

} // namespace bouncelab
