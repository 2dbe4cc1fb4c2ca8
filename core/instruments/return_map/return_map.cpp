#include "core/instruments/return_map/return_map.h"

#include "core/base/errors.h"
#include "core/instruments/common/following.h"
#include "core/instruments/common/wording.h"
#include "core/instruments/return_map/return_instrument.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

/// Reads every quantity at each impact of one body.
class ImpactReader {
public:
    explicit ImpactReader(const Scenario& scenario)
        : info_(scenario.model->info), log_(scenario.model->abilities.bounceLog(scenario.parameters)),
          section_(scenario.model->abilities.section(scenario.parameters)) {
        if (!log_) {
            return;
        }
        if (log_->isOfAllBodies()) {
            log_.reset(); // its rows are of pairs
        }
        offered_ = {{"flight_time", Core::phrase("Flight time"), "s"}};
        if (section_) {
            offered_.insert(offered_.end(), {section_->horizontal(), section_->vertical()});
        }
        if (log_) {
            const std::vector<Quantity> columns = log_->columns();
            offered_.insert(offered_.end(), columns.begin() + 1, columns.end());
        }
        offered_.insert(offered_.end(), info_.state.begin(), info_.state.end());
        offered_.push_back({"energy", Core::phrase("Energy"), info_.energyUnit});
    }

    /// In the order of read(). Of two with one key, the later counts: a table knows that a contact takes
    /// time.
    [[nodiscard]] const std::vector<Quantity>& offered() const { return offered_; }

    /// Empty if the event is no impact.
    std::vector<double> read(const Event& event) {
        const auto row = log_ ? log_->add(event) : std::nullopt;
        if (log_ ? !row || info_.eventKinds[event.kind] == "exit" : event.before.state == event.after.state) {
            return {};
        }
        std::vector<double> values{event.after.t - std::exchange(lastImpact_, event.after.t)};
        if (section_) {
            const Point place = section_->crosses(event) ? section_->project(event.after) : Point{NAN, NAN};
            values.insert(values.end(), {place.x, place.y});
        }
        if (row) {
            values.insert(values.end(), row->begin() + 1, row->end());
        }
        values.insert(values.end(), event.after.state.begin(),
                      event.after.state.begin() + std::ssize(info_.state));
        values.push_back(event.after.energy.total());
        return values;
    }

private:
    const ModelInfo& info_;
    std::unique_ptr<BounceLog> log_;
    std::unique_ptr<Section> section_;
    std::vector<Quantity> offered_;
    double lastImpact_ = NAN;
};

std::size_t lastWithKey(const std::vector<Quantity>& all, const std::string& key) {
    return static_cast<std::size_t>(all.rend() -
                                    std::ranges::find(all.rbegin(), all.rend(), key, &Quantity::key)) -
           1;
}

} // namespace

std::vector<Quantity> impactQuantitiesOf(const Scenario& scenario) {
    const ImpactReader reader(scenario);
    std::vector<Quantity> distinct;
    for (const Quantity& quantity : reader.offered()) {
        if (std::ranges::count(distinct, quantity.key, &Quantity::key) == 0) {
            distinct.push_back(reader.offered()[lastWithKey(reader.offered(), quantity.key)]);
        }
    }
    return distinct;
}

ReturnMap::ReturnMap(const Scenario& scenario)
    : Analysis(returnMapInstrument(), scenario, Needs::Nothing), lag_(settings().count(keys::returnMap::lag)),
      wanted_(countOr(settings(), keys::returnMap::points, 5000) + lag_) {
    const std::vector<Quantity> offered = impactQuantitiesOf(scenario);
    if (offered.empty()) {
        throw InputError(
            Core::tr("A return map is read at impacts, and this motion has none. Use a system with impacts, "
                     "or else the Poincaré section or the power spectrum."));
    }
    quantity_ = offered[chosenQuantity(settings(), keys::returnMap::quantity, offered)];
    expectWork(wanted_);
}

void ReturnMap::compute(const std::stop_token& stop) {
    constexpr double quietCycles = 1000; // with no impact, after which there will be none
    const Parameters& parameters = scenario().parameters;
    const bool endsWithDuration = isCostly() && !settings().isSet(keys::returnMap::points);
    std::size_t toDrop = countOr(settings(), keys::returnMap::transient,
                                 model().abilities.drivePeriod(parameters) > 0 && !isCostly() ? 100 : 0);
    ImpactReader reader(scenario());
    const std::size_t index = lastWithKey(reader.offered(), quantity_.key);
    const auto body = model().startBodies(parameters, std::array{scenario().bodyCount() / 2});
    Effort effort(stop, isCostly() ? HUGE_VAL : static_cast<double>(wanted_ + toDrop));
    std::size_t impacts = 0;
    const auto take = [&](const Event& event) {
        const std::vector<double> values = reader.read(event);
        // What came before the first impact was no whole flight.
        if (values.empty() ||
            (impacts++ == 0 && (quantity_.key == "flight_time" || std::isnan(values[index])))) {
            return true;
        }
        if (toDrop > 0) {
            --toDrop;
            return true;
        }
        const auto guard = lock();
        values_.push_back(values[index]);
        reportWork(1);
        return values_.size() < wanted_;
    };
    Ending ending = Ending::Complete;
    const double stretch = (isCostly() ? 20 : quietCycles) * cycleOf(model(), parameters);
    for (std::size_t before = SIZE_MAX;
         ending == Ending::Complete && std::exchange(before, impacts) != impacts;) {
        ending =
            effort.advance(*body, endsWithDuration ? scenario().duration() : body->time() + stretch, take);
    }
    if (ending != Ending::Cancelled) {
        const auto guard = lock();
        endedEarly_ = values_.size() < wanted_ && !endsWithDuration;
        finishWork();
    }
}

std::vector<Point> ReturnMap::points() const {
    const auto guard = lock();
    std::vector<Point> all;
    for (std::size_t i = lag_; i < values_.size(); ++i) {
        if (std::isfinite(values_[i - lag_] + values_[i])) {
            all.push_back({values_[i - lag_], values_[i]});
        }
    }
    return all;
}

std::string ReturnMap::finding() const {
    const std::size_t count = points().size();
    const auto guard = lock();
    return (count == 1 ? Core::tr("1 point.") : Core::tr("{} points.", countText(count))) +
           (endedEarly_ ? Core::tr(" Then the impacts ended, or the motion could not be followed.") : "");
}

Summary ReturnMap::summary() const {
    const std::size_t count = points().size();
    const auto guard = lock();
    return {{"quantity", quantity_.key},
            {"lag", static_cast<double>(lag_)},
            {"points", static_cast<double>(count)},
            {"ended_early", endedEarly_}};
}

std::vector<std::string> ReturnMap::columns() const {
    return {quantity_.key, "later_" + quantity_.key};
}

void ReturnMap::writeRows(const RowSink& sink) const {
    for (const Point point : points()) {
        sink({point.x, point.y});
    }
}

} // namespace bouncelab
