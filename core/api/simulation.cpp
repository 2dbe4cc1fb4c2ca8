#include "core/api/bridge.h"

#include "core/api/stepper.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace bouncelab::v1 {

struct Simulation::Data {
    const Model* model;
    Stepper stepper;

    Data(const bouncelab::Scenario& scenario, std::size_t threads)
        : model(scenario.model),
          stepper([&] { return scenario.model->start(scenario.parameters); }, threads) {}
};

Simulation::Simulation(const Scenario& scenario, std::size_t threads) {
    scenario.validate();
    data_ = guarded([&] { return std::make_unique<Data>(scenario.data_->scenario, threads); });
}

Simulation::Simulation(const Simulation& other) : data_(std::make_unique<Data>(*other.data_)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;

Simulation& Simulation::operator=(const Simulation& other) {
    if (this != &other) {
        data_ = std::make_unique<Data>(*other.data_);
    }
    return *this;
}

Simulation& Simulation::operator=(Simulation&& other) noexcept = default;

Simulation::~Simulation() = default;

void Simulation::advanceTo(double time) {
    advanceTo(time, {});
}

void Simulation::advanceTo(double time, const std::function<void(const Event&)>& onEvent) {
    const ModelInfo* info = &data_->model->info;
    const auto pass = [&](const bouncelab::Event& event) {
        onEvent(Event(std::make_shared<Event::Data>(Event::Data{
            event.body, event.kind, {info, event.before}, {info, event.after}, event.piece, event.other})));
    };
    guarded([&] { data_->stepper.advanceTo(time, onEvent ? pass : Stepper::Listener()); });
}

std::vector<Event> Simulation::advanceAndListEvents(double time) {
    // The order of arrival settles ties, such as a wall and the ceiling at one time.
    std::vector<std::pair<Event, std::size_t>> heard;
    advanceTo(time, [&](const Event& event) { heard.emplace_back(event, heard.size()); });
    std::ranges::sort(heard, {}, [](const auto& entry) {
        return std::tuple(entry.first.time(), entry.first.ball(), entry.second);
    });
    std::vector<Event> events;
    events.reserve(heard.size());
    for (auto& entry : heard) {
        events.push_back(std::move(entry.first));
    }
    return events;
}

std::size_t Simulation::ballCount() const {
    return data_->stepper.bodyCount();
}

double Simulation::time() const {
    return guarded([&] { return data_->stepper.finished().time(); });
}

std::uint64_t Simulation::eventCount() const {
    return guarded([&] { return data_->stepper.finished().eventCount(); });
}

State Simulation::state(std::size_t ball) const {
    if (ball >= ballCount()) {
        throw InputError(fmt::format("the ball is {}; it must be from 0 to {}", ball, ballCount() - 1));
    }
    const Sample sample = guarded([&] { return data_->stepper.finished().sample(ball); });
    return State(std::make_shared<State::Data>(State::Data{&data_->model->info, sample}));
}

std::vector<Position> Simulation::positions() const {
    if (ballCount() == 1) { // only an ensemble is sure to answer in bulk
        const Point place = data_->model->position(state().data_->sample.state);
        return {{place.x, place.y}};
    }
    const std::vector<Point> points = guarded([&] { return data_->stepper.positions(); });
    std::vector<Position> all(points.size());
    std::ranges::transform(points, all.begin(), [](Point point) { return Position{point.x, point.y}; });
    return all;
}

} // namespace bouncelab::v1
