#include "core/engine/throws.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"

#include <algorithm>

namespace bouncelab {
namespace {

const ParameterTable& throwTable() {
    static const ParameterTable table = [] {
        const auto entry = [](NumberKey key, Phrase label, const char* unit, Phrase help) {
            return ParameterSpec{
                .key = key, .label = label, .unit = unit, .help = help, .limits = {-1e6, 1e6}};
        };
        using keys::thrown::place, keys::thrown::velocity;
        return ParameterTable{
            {.key = keys::thrown::t,
             .label = Core::phrase("Time"),
             .unit = "s",
             .help = Core::phrase("When the ball is let go."),
             .limits = {0, 1e12}},
            entry(place[0], Phrase("x"), "m", Core::phrase("Where, to the right, if it can move that way.")),
            entry(place[1], Phrase("y"), "m", Core::phrase("At what height, as the charts count it.")),
            entry(place[2], Phrase("z"), "m", Core::phrase("Where, to the front, if it can move that way.")),
            entry(velocity[0], Phrase("vx"), "m/s", Core::phrase("Its velocity to the right.")),
            entry(velocity[1], Phrase("vy"), "m/s", Core::phrase("Its upward velocity.")),
            entry(velocity[2], Phrase("vz"), "m/s", Core::phrase("Its velocity to the front.")),
        };
    }();
    return table;
}

/// A chain of runs, each from one throw to the next.
class ThrownRun final : public Simulation {
public:
    ThrownRun(const Model& plain, const Parameters& parameters, std::vector<Throw> throws)
        : plain_(&plain), parameters_(parameters), throws_(std::move(throws)), leg_(plain.start(parameters)) {
    }

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        for (; next_ < throws_.size() && throws_[next_].t <= t; ++next_) {
            if (!advanceLeg(throws_[next_].t, budget, events)) {
                return false;
            }
            launch(throws_[next_], events);
        }
        return advanceLeg(t, budget, events);
    }

    [[nodiscard]] double time() const override { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const override { return earlierEvents_ + leg_->eventCount(); }
    [[nodiscard]] std::size_t footprint() const override { return leg_->footprint(); }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<ThrownRun>(*this);
    }

    [[nodiscard]] Sample sample(std::size_t body) const override {
        Sample now = leg_->sample(body);
        now.t = time_;
        now.energy.work += earlierWork_;
        return now;
    }

    [[nodiscard]] std::vector<Field> fields() const override { return leg_->fields(); }
    [[nodiscard]] std::vector<double> readings() const override { return leg_->readings(); }
    [[nodiscard]] std::optional<Census> census() const override { return leg_->census(); }
    [[nodiscard]] std::vector<BallDetail> details() const override { return leg_->details(); }
    void addPresence(Cells& cells, double weight) const override { leg_->addPresence(cells, weight); }
    void positions(std::span<Point> out) const override { out.front() = plain_->position(sample(0).state); }

private:
    /// Copying it clones the run.
    struct Leg : std::unique_ptr<Simulation> {
        explicit Leg(std::unique_ptr<Simulation> run) : unique_ptr(std::move(run)) {}
        Leg(const Leg& other) : unique_ptr(other->clone()) {}
        Leg& operator=(Leg&&) = default;
    };

    bool advanceLeg(double t, Budget budget, std::vector<Event>* events) {
        const std::size_t known = events != nullptr ? events->size() : 0;
        const bool reached = leg_->advanceTo(t - lag_, budget, events);
        for (std::size_t i = known; events != nullptr && i < events->size(); ++i) {
            for (Sample* side : {&(*events)[i].before, &(*events)[i].after}) {
                side->t += lag_;
                side->energy.work += earlierWork_;
            }
        }
        time_ = reached ? t : leg_->time() + lag_;
        return reached;
    }

    void launch(const Throw& thrown, std::vector<Event>* events) {
        const Sample before = sample(0);
        auto next = relaunched(*plain_, parameters_, thrown.appliedTo(before.state, plain_->info), thrown.t);
        if (!next && !canBeThrown(*plain_, parameters_)) {
            throw RunStopped(Core::tr("With these settings the ball cannot be thrown. Remove the throws."));
        }
        if (!next) {
            throw RunStopped(
                Core::tr("The ball has no room where it is thrown at t = {} s. Remove that throw.",
                         roundedText(thrown.t)));
        }
        earlierEvents_ = eventCount() + 1;
        lag_ = thrown.t - next->time();
        leg_ = Leg(std::move(next));
        earlierWork_ = workAfterThrow(before.energy, leg_->sample(0).energy);
        if (events != nullptr) {
            events->push_back({.kind = plain_->info.eventKinds.size(), .before = before, .after = sample(0)});
        }
    }

    const Model* plain_;
    Parameters parameters_;
    std::vector<Throw> throws_;
    std::size_t next_ = 0;
    Leg leg_;
    double lag_ = 0; ///< Of the leg's clock.
    double time_ = 0;
    double earlierWork_ = 0;
    std::uint64_t earlierEvents_ = 0;
};

} // namespace

State Throw::appliedTo(State state, const ModelInfo& info) const {
    const auto columns = info.placeColumns();
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        if (columns[axis]) {
            state[*columns[axis]] = place[axis];
            state[info.rateColumn(*columns[axis]).value()] = velocity[axis];
        }
    }
    return state;
}

std::vector<Throw> throwsOf(const Parameters& parameters) {
    const ParameterSpec* spec = parameters.find(keys::thrown::throws);
    std::vector<Throw> throws;
    if (spec == nullptr || parameters.records(keys::thrown::throws).empty() || !spec->appliesTo(parameters)) {
        return throws;
    }
    for (const Parameters& record : parameters.records(keys::thrown::throws)) {
        Throw& thrown = throws.emplace_back(Throw{record.number(keys::thrown::t)});
        for (std::size_t axis = 0; axis < thrown.place.size(); ++axis) {
            thrown.place[axis] = record.number(keys::thrown::place[axis]);
            thrown.velocity[axis] = record.number(keys::thrown::velocity[axis]);
        }
    }
    std::ranges::stable_sort(throws, {}, &Throw::t);
    return throws;
}

std::optional<Parameters> withThrow(const Parameters& parameters, const Throw& thrown) {
    std::vector<Parameters> records;
    std::ranges::copy_if(parameters.records(keys::thrown::throws), std::back_inserter(records),
                         [&](const Parameters& record) { return record.number(keys::thrown::t) < thrown.t; });
    try {
        Parameters& record = records.emplace_back(throwTable());
        record.set(keys::thrown::t, thrown.t);
        for (std::size_t axis = 0; axis < thrown.place.size(); ++axis) {
            record.set(keys::thrown::place[axis], thrown.place[axis]);
            record.set(keys::thrown::velocity[axis], thrown.velocity[axis]);
        }
        return parameters.with(keys::thrown::throws, Records(std::move(records)));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Parameters withoutThrows(Parameters parameters) {
    if (parameters.find(keys::thrown::throws) != nullptr) {
        parameters.set(keys::thrown::throws, Records());
    }
    return parameters;
}

std::unique_ptr<Simulation> relaunched(const Model& model, const Parameters& parameters, const State& state,
                                       double t) {
    if (parameters.find(keys::thrown::throws) == nullptr || model.bodyCount(parameters) != 1) {
        return nullptr;
    }
    const Parameters plain = withoutThrows(parameters);
    if (model.abilities.relaunch) {
        return model.abilities.relaunch(plain, state, t);
    }
    const auto resumed =
        model.abilities.drivePeriod(plain) == 0 ? model.abilities.resume(plain, state) : std::nullopt;
    return resumed ? model.start(*resumed) : nullptr;
}

bool canBeThrown(const Model& model, const Parameters& parameters) {
    return model.bodyCount(parameters) == 1 &&
           relaunched(model, parameters, model.start(parameters)->sample(0).state, 0) != nullptr;
}

Model throwing::extended(Model plain, bool (*applies)(const Parameters&)) {
    plain.info.eventKinds.emplace_back(ModelInfo::throwKind);
    plain.info.parameters.push_back(
        {.key = keys::thrown::throws,
         .label = Core::phrase("Throws"),
         .help = Core::phrase("The moments at which a lone ball is picked up and let go, each with its new "
                              "place and velocity. Instruments leave them out."),
         .kind = ValueKind::Records,
         .fallback = Records(),
         .limits = {0, mostThrows},
         .applies = applies,
         .recordTables = {&throwTable()}});
    return plain;
}

std::unique_ptr<Simulation> throwing::start(const Model& plain, const Parameters& parameters) {
    std::vector<Throw> throws = throwsOf(parameters);
    if (throws.empty()) {
        return plain.start(parameters);
    }
    return std::make_unique<ThrownRun>(plain, parameters, std::move(throws));
}

Parameters throwing::widestStart(const Model& plain, const Parameters& parameters) {
    const std::vector<Throw> throws = throwsOf(parameters);
    if (throws.empty() || !plain.info.piecesKey.empty()) { // a drawing frames itself
        return parameters;
    }
    const Sample first = plain.start(parameters)->sample(0);
    Parameters widest = parameters;
    double most = first.energy.total();
    for (const Throw& thrown : throws) {
        const State state = thrown.appliedTo(first.state, plain.info);
        Parameters start = parameters;
        for (std::size_t column = 0; column < plain.info.state.size(); ++column) {
            const ParameterSpec* spec = plain.info.startOf(column);
            if (spec != nullptr && !objection(*spec, state[column])) {
                start.set(spec->key, state[column]);
            }
        }
        if (!plain.check(start).empty()) {
            continue;
        }
        if (const double energy = plain.start(start)->sample(0).energy.total(); energy > most) {
            most = energy;
            widest = start;
        }
    }
    return widest;
}

} // namespace bouncelab
