#include "core/api/bridge.h"

namespace bouncelab::v1 {

double State::time() const {
    return data_->sample.t;
}

double State::operator[](std::string_view column) const {
    return data_->sample.state[columnIndex(*data_->info, column)];
}

double State::energy() const {
    return data_->sample.energy.total();
}

double State::kineticEnergy() const {
    return data_->sample.energy.kinetic;
}

double State::work() const {
    return data_->sample.energy.work;
}

double Event::time() const {
    return data_->after.sample.t;
}

std::size_t Event::ball() const {
    return data_->ball;
}

std::string Event::kind() const {
    return data_->after.info->eventKinds[data_->kind];
}

std::optional<std::size_t> Event::piece() const {
    return data_->piece;
}

std::optional<std::size_t> Event::other() const {
    return data_->other;
}

State Event::before() const {
    return State(std::shared_ptr<const State::Data>(data_, &data_->before));
}

State Event::after() const {
    return State(std::shared_ptr<const State::Data>(data_, &data_->after));
}

} // namespace bouncelab::v1
