#include "core/engine/model.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// Shows some of the bodies of a world in which they act on each other.
class ChosenBodies final : public Simulation {
public:
    ChosenBodies(std::unique_ptr<Simulation> world, std::span<const std::size_t> bodies)
        : world_(std::move(world)), bodies_(bodies.begin(), bodies.end()) {
        world_->listOnly(bodies);
    }

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        std::vector<Event> all;
        const bool reached = world_->advanceTo(t, budget, &all);
        for (Event& event : all) {
            if (const auto chosen = std::ranges::find(bodies_, event.body); chosen != bodies_.end()) {
                ++eventCount_;
                event.body = static_cast<std::size_t>(chosen - bodies_.begin());
                if (events != nullptr) {
                    events->push_back(event);
                }
            }
        }
        return reached;
    }

    [[nodiscard]] double time() const override { return world_->time(); }
    [[nodiscard]] std::uint64_t eventCount() const override { return eventCount_; }
    [[nodiscard]] std::size_t bodyCount() const override { return bodies_.size(); }
    [[nodiscard]] std::size_t footprint() const override { return world_->footprint(); }
    [[nodiscard]] Sample sample(std::size_t body) const override { return world_->sample(bodies_[body]); }
    [[nodiscard]] std::vector<Field> fields() const override { return world_->fields(); }
    [[nodiscard]] std::vector<double> readings() const override { return world_->readings(); }

    [[nodiscard]] Point offset(std::size_t a, std::size_t b) const override {
        return world_->offset(bodies_[a], bodies_[b]);
    }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        auto copy = std::make_unique<ChosenBodies>(world_->clone(), bodies_);
        copy->eventCount_ = eventCount_;
        return copy;
    }

private:
    std::unique_ptr<Simulation> world_;
    std::vector<std::size_t> bodies_;
    std::uint64_t eventCount_ = 0;
};

} // namespace

std::optional<std::size_t> ModelInfo::rateColumn(std::size_t column) const {
    if (column == heightColumn) {
        return velocityColumn;
    }
    const std::string& key = state[column].key;
    const auto rate = std::ranges::find(state, key == "angle" ? "spin" : "v" + key, &Quantity::key);
    return rate == state.end() ? std::nullopt : std::optional(static_cast<std::size_t>(rate - state.begin()));
}

const ParameterSpec* ModelInfo::startOf(std::size_t column) const {
    auto found = std::ranges::find(parameters, state[column].key, &ParameterSpec::key);
    if (found == parameters.end() && column == heightColumn) {
        found = std::ranges::find(parameters, "height", &ParameterSpec::key);
    }
    return found == parameters.end() ? nullptr : &*found;
}

std::size_t Model::bodyCount(const Parameters& parameters) const {
    if (abilities.bodyCount) {
        return abilities.bodyCount(parameters);
    }
    if (info.ensembleKey.empty()) {
        return 1;
    }
    const Value& bodies = parameters.value(info.ensembleKey);
    const auto* listed = std::get_if<Records>(&bodies);
    return listed != nullptr ? listed->items().size() : static_cast<std::size_t>(std::get<double>(bodies));
}

Point Model::position(const State& state) const {
    return {info.sidewaysColumn ? state[*info.sidewaysColumn] : 0, state[info.heightColumn]};
}

std::unique_ptr<Simulation> Model::startBodies(const Parameters& parameters,
                                               std::span<const std::size_t> bodies) const {
    if (auto apart = abilities.startApart(parameters, bodies)) {
        return apart;
    }
    if (bodyCount(parameters) == 1) {
        return start(parameters);
    }
    return std::make_unique<ChosenBodies>(start(parameters), bodies);
}

} // namespace bouncelab
