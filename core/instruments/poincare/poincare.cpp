#include "core/instruments/poincare/poincare.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/instruments/common/growth.h"
#include "core/instruments/common/refusal.h"
#include "core/instruments/common/wording.h"
#include "core/instruments/poincare/seeder.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t pointsPerBatch = 500;
/// Each wave of orbits is seeded in the gaps that the earlier ones have left.
constexpr std::size_t waves = 8;

/// Whether a small difference grows by e²⁰ over so many cycles. On a regular orbit it grows only as the time
/// does. An exponent would miss the orbits that cling to an island for long before they cross the sea.
bool magnifiesDifferences(const Model& model, const Parameters& start, std::size_t cycles,
                          const std::stop_token& stop) {
    constexpr double chaoticGrowth = 20;
    constexpr std::size_t stride = 16;
    const auto flow = genericFlow(model, start, 0);
    const double cycle = cycleOf(model, start);
    Effort effort(stop, static_cast<double>(cycles));
    for (std::size_t done = stride; flow && done <= cycles; done += stride) {
        if (effort.advance(*flow, static_cast<double>(done) * cycle) != Ending::Complete) {
            return false;
        }
        if (flow->deviation().logSize() > chaoticGrowth) {
            return true;
        }
    }
    return false;
}

bool hasSection(const Model& model, const Parameters& parameters) {
    return model.abilities.section(parameters) != nullptr;
}

} // namespace

PoincareAnalysis::PoincareAnalysis(const Scenario& scenario, const PoincareAnalysis* earlier)
    : Analysis(poincareInstrument(), scenario), section_(model().abilities.section(scenario.parameters)),
      firstAdded_(settings().count(keys::poincare::orbits)),
      pointsEach_(settings().count(keys::poincare::points)), orbits_(firstAdded_) {
    if (!section_) {
        if (const std::string reason = model().abilities.whyNoSection(scenario.parameters); !reason.empty()) {
            throw InputError(reason);
        }
        refuse(
            scenario,
            Core::tr(
                "This motion has no Poincaré section, which needs a drive, or a body that moves in a plane."),
            hasSection);
    }
    const std::vector<double>& added = settings().numbers(keys::poincare::added);
    checkPointCount(settings(), keys::poincare::orbits, keys::poincare::points, added.size() / 2);
    for (std::size_t i = 0; i + 1 < added.size(); i += 2) {
        orbits_.push_back({.seed = Point{added[i], added[i + 1]}});
    }
    expectWork(orbits_.size() * 2 * pointsEach_);
    if (earlier != nullptr) {
        adopt(*earlier);
    }
}

void PoincareAnalysis::adopt(const PoincareAnalysis& earlier) {
    if (!sameInEffect(scenario().parameters, earlier.scenario().parameters) ||
        !sameInEffect(settings().with(keys::poincare::added, earlier.settings().value(keys::poincare::added)),
                      earlier.settings(), instrument().name)) {
        return;
    }
    for (std::size_t i = 0; i < std::min(orbits_.size(), earlier.orbits_.size()); ++i) {
        if (const Orbit& known = earlier.orbits_[i];
            known.ending && (i < firstAdded_ || known.seed == orbits_[i].seed)) {
            orbits_[i] = known;
            reportWork((known.isChaotic ? 2 : 1) * pointsEach_);
        }
    }
}

void PoincareAnalysis::compute(const std::stop_token& stop) {
    draw(stop);
    inParallel(orbits_.size(), [&](std::size_t index) {
        if (!orbits_[index].isChaotic && !stop.stop_requested()) {
            judge(index, stop);
        }
    });
}

std::optional<Parameters> PoincareAnalysis::startOf(std::size_t index) const {
    const std::optional<Point>& seed = orbits_[index].seed;
    return index == 0 ? scenario().parameters : seed ? section_->startAt(*seed) : std::nullopt;
}

void PoincareAnalysis::judge(std::size_t index, const std::stop_token& stop) {
    const std::optional<Parameters> start = startOf(index);
    // Some flights are longer than a typical one.
    const std::size_t cycles = std::clamp<std::size_t>(2 * pointsEach_, 256, 20'000);
    const bool isChaotic = start && magnifiesDifferences(model(), alone(model(), *start), cycles, stop);
    if (!stop.stop_requested()) {
        const auto guard = lock();
        orbits_[index].isChaotic = isChaotic;
        reportWork(pointsEach_);
    }
}

std::vector<bool> PoincareAnalysis::areChaotic() const {
    const auto guard = lock();
    std::vector<bool> all;
    std::ranges::transform(orbits_, std::back_inserter(all),
                           [](const Orbit& orbit) { return orbit.isChaotic.value_or(false); });
    return all;
}

void PoincareAnalysis::draw(const std::stop_token& stop) {
    followAll(firstAdded_, orbits_.size(), stop); // someone is waiting for these
    if (std::all_of(orbits_.begin(), orbits_.end(),
                    [](const Orbit& orbit) { return orbit.ending.has_value(); })) {
        return;
    }
    Seeder seeder(*section_);
    const std::size_t waveSize = std::max<std::size_t>(8, firstAdded_ / waves);
    for (std::size_t first = 0; first < firstAdded_; first += waveSize) {
        const std::size_t last = std::min(first + waveSize, firstAdded_);
        for (std::size_t i = std::max<std::size_t>(first, 1); i < last && !stop.stop_requested(); ++i) {
            orbits_[i].seed = seeder.next();
        }
        followAll(first, last, stop);
        if (stop.stop_requested()) {
            return;
        }
        for (std::size_t i = first; i < last; ++i) {
            for (const PointBatch& batch : orbits_[i].batches) {
                std::ranges::for_each(*batch.points, [&](Point point) { seeder.mark(point); });
            }
        }
    }
}

void PoincareAnalysis::followAll(std::size_t first, std::size_t last, const std::stop_token& stop) {
    inParallel(last - first, [&](std::size_t offset) {
        if (!orbits_[first + offset].ending && !stop.stop_requested()) {
            follow(first + offset, stop);
        }
    });
}

void PoincareAnalysis::follow(std::size_t index, const std::stop_token& stop) {
    Orbit& orbit = orbits_[index];
    const std::optional<Parameters> start = startOf(index);
    std::vector<Point> points;
    std::size_t published = 0;
    const auto publish = [&] {
        const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
        const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
        const auto guard = lock();
        orbit.batches.push_back({index,
                                 std::make_shared<const std::vector<Point>>(points),
                                 {{left.x, right.x}, {bottom.y, top.y}}});
        published += points.size();
        reportWork(points.size());
        points.clear();
    };
    // The transient is held back, not thrown away: of an orbit that ends within it, it is all there is to
    // see.
    const std::size_t transient = index < firstAdded_ ? settings().count(keys::poincare::transient) : 0;
    std::size_t seen = 0;
    const auto take = [&](Point point) {
        if (seen++ == transient) {
            points.clear();
        }
        if (std::isfinite(point.x + point.y) && points.size() < pointsEach_) {
            points.push_back(point);
        }
        if (seen > transient && points.size() == pointsPerBatch) {
            publish();
        }
    };
    const Ending ending =
        start ? followDots(model(), *start, transient + pointsEach_, stop, take) : Ending::Quiet;
    if (ending == Ending::Cancelled) {
        return;
    }
    if (!points.empty()) {
        publish();
    }
    const auto guard = lock();
    orbit.ending = ending;
    reportWork(pointsEach_ - published);
}

std::vector<PointBatch> PoincareAnalysis::points() const {
    const auto guard = lock();
    std::vector<PointBatch> all;
    for (const Orbit& orbit : orbits_) {
        all.insert(all.end(), orbit.batches.begin(), orbit.batches.end());
    }
    return all;
}

PoincareAnalysis::Tally PoincareAnalysis::tally() const {
    const auto guard = lock();
    Tally tally;
    for (const Orbit& orbit : orbits_) {
        tally.orbits += orbit.batches.empty() ? 0 : 1;
        tally.endedEarly += orbit.ending && orbit.ending != Ending::Complete ? 1 : 0;
        for (const PointBatch& batch : orbit.batches) {
            tally.points += batch.points->size();
        }
    }
    return tally;
}

std::string PoincareAnalysis::finding() const {
    const auto [orbits, points, endedEarly] = tally();
    return (orbits == 1 ? Core::tr("{} points on 1 orbit.", countText(points))
                        : Core::tr("{} points on {} orbits.", countText(points), countText(orbits))) +
           (endedEarly > 0 ? Core::tr(" {} came to rest, left the section or could not be followed.",
                                      countText(endedEarly))
                           : "");
}

Summary PoincareAnalysis::summary() const {
    const auto [orbits, points, endedEarly] = tally();
    return {{"horizontal", section_->horizontal().key},
            {"vertical", section_->vertical().key},
            {"orbits", static_cast<double>(orbits)},
            {"points", static_cast<double>(points)},
            {"ended_early", static_cast<double>(endedEarly)},
            {"chaotic_orbits", static_cast<double>(std::ranges::count(areChaotic(), true))}};
}

std::vector<std::string> PoincareAnalysis::columns() const {
    return {"orbit", section_->horizontal().key, section_->vertical().key};
}

void PoincareAnalysis::writeRows(const RowSink& sink) const {
    for (const PointBatch& batch : points()) {
        for (const Point point : *batch.points) {
            sink({static_cast<double>(batch.orbit), point.x, point.y});
        }
    }
}

std::optional<Parameters> PoincareAnalysis::playAt(Point point) const {
    std::optional<Parameters> start = section_->startAt(point);
    const Parameters& own = scenario().parameters;
    if (!start || model().bodyCount(*start) == model().bodyCount(own) ||
        model().abilities.drivePeriod(own) > 0) {
        return start;
    }
    // A row of bodies does not fit on a surface, so it joins the same orbit halfway through its first flight.
    const auto scout = model().start(*start);
    const auto body = scout->clone();
    std::vector<Event> events;
    scout->advanceTo(100 * model().timeScale(*start), Effort::slice, &events);
    const auto landing = std::ranges::find_if(events, [](const Event& event) { return event.after.t > 0; });
    if (landing == events.end() || !body->advanceTo(landing->after.t / 2, Effort::slice, nullptr)) {
        return start;
    }
    return model().abilities.resume(own, body->sample(0).state).value_or(*start);
}

} // namespace bouncelab
