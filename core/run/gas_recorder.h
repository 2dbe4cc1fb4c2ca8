#pragma once

#include "core/run/body_scribe.h"
#include "core/run/gas_readings.h"
#include "core/run/timeline.h"
#include "core/scenario/scenario.h"

namespace bouncelab {

/// Records the curves of a world whose bodies hit each other. A simulation of one body would there be the
/// whole world again, so it reads the run's own, which it stops at times that depend on the motion alone.
class GasRecorder {
public:
    /// Without `hasCurves` it records at most a twin's divergence.
    GasRecorder(const Scenario& scenario, bool hasCurves);

    /// Takes over the scenario's choice of body, wall and twin. With `fromStart`, the timeline goes back to
    /// t = 0 for them. Otherwise only the body is recorded anew, from where the timeline has come.
    void follow(const Scenario& scenario, Timeline& timeline, bool fromStart, bool withTwin);
    void dropTwin();
    [[nodiscard]] bool isFromStart() const { return isFromStart_; }
    [[nodiscard]] bool wantsTwin() const { return wantsTwin_; }

    /// As Timeline::moveTowards(). After a call without `events`, those of other bodies may be left out.
    bool moveTowards(Timeline& timeline, double t, const Stage* stage, std::vector<Event>* events,
                     Recording& recording);

private:
    /// Returns false if it needs more time.
    bool bringTwin();
    void storeHeard(const Stage* stage, std::vector<Event>* events, BodyRecord& record);
    void readTotals(const Totals& totals, Recording& recording);
    [[nodiscard]] double distanceFromTwin(const Simulation& world, Point period);

    bool hasCurves_;
    double sampleStep_;
    double readingScale_;
    bool isFromStart_ = true;
    double nextReading_ = 0;
    double totalsReached_ = -1; ///< They outlast a change of choice.
    PressureSum pressure_;

    std::optional<BodyScribe> scribe_;
    std::size_t body_ = 0;
    double nextSample_ = 0;
    bool listsOnlyBody_ = false;
    std::vector<Event> heard_;
    std::vector<std::size_t> wall_;

    bool wantsTwin_ = false;
    bool lacksTwin_ = false;
    std::unique_ptr<Simulation> twin_;
    Pacer twinPacer_;
    std::array<std::vector<Point>, 2> positions_;
};

} // namespace bouncelab
