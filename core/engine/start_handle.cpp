#include "core/engine/start_handle.h"

#include "core/base/errors.h"
#include "core/engine/impact.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {

StartHandle::StartHandle(const Model& model, Parameters parameters)
    : model_(&model), parameters_(std::move(parameters)) {
    const ModelInfo& info = model.info;
    const auto usable = [&](std::optional<std::size_t> column) {
        const ParameterSpec* spec = column ? info.startOf(*column) : nullptr;
        return spec != nullptr && spec->appliesTo(parameters_) ? spec->key : std::string();
    };
    const auto columns = info.placeColumns();
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        positionKeys_[axis] = usable(columns[axis]);
        velocityKeys_[axis] = usable(columns[axis] ? info.rateColumn(*columns[axis]) : std::nullopt);
    }
}

Vector3 StartHandle::read(const Keys& keys) const {
    const auto part = [&](std::size_t axis) {
        return keys[axis].empty() ? 0 : parameters_.number(keys[axis]);
    };
    return {part(0), part(1), part(2)};
}

void StartHandle::write(const Keys& keys, const Vector3& wanted, double grain) {
    // Division by a whole power of ten gives the double nearest to a short decimal.
    const auto rounded = [grain](double value) {
        return (grain < 1 ? std::round(value / grain) / std::round(1 / grain)
                          : std::round(value / grain) * grain) +
               0.0;
    };
    // A coordinate that is not moved keeps all its digits.
    const Vector3 present = read(keys);
    const auto valueOf = [&](Eigen::Index axis) {
        return wanted[axis] == present[axis] ? present[axis] : rounded(wanted[axis]);
    };
    const std::array values{valueOf(0), valueOf(1), valueOf(2)};
    // Every coordinate if possible, or else the level ones or the height, so that the handle slides along
    // what blocks it.
    for (const auto& chosen : {std::array{true, true, true}, {true, false, true}, {false, true, false}}) {
        Parameters trial = parameters_;
        for (std::size_t axis = 0; axis < keys.size(); ++axis) {
            if (chosen[axis] && !keys[axis].empty() && std::isfinite(values[axis])) {
                const Interval limits = trial.spec(keys[axis]).limits;
                trial.set(keys[axis], std::clamp(values[axis], limits.low, limits.high));
            }
        }
        if (trial != parameters_ && (!model_->info.piecesKey.empty() || model_->check(trial).empty())) {
            parameters_ = trial;
            return;
        }
    }
}

Snapshot StartHandle::world() const {
    if (const ModelInfo& info = model_->info; model_->abilities.interacts(parameters_)) {
        Sample start;
        for (std::size_t column = 0; column < info.state.size(); ++column) {
            const std::string& key = info.state[column].key;
            start.state[column] = parameters_.find(key) != nullptr ? parameters_.number(key) : 0;
        }
        return {.followed = start, .positions = {model_->position(start.state)}};
    }
    const std::size_t middle = model_->bodyCount(parameters_) / 2;
    return model_->info.pointBalls
               ? takeSnapshot(*model_, *model_->startBodies(parameters_, std::array{middle}), 0)
               : takeSnapshot(*model_, *model_->start(parameters_), middle);
}

std::vector<Sample> StartHandle::firstFlight() const {
    constexpr int stepsInTimeScale = 32;
    constexpr int mostSteps = 3 * stepsInTimeScale;
    constexpr Budget stepBudget = 16;
    if (model_->abilities.interacts(parameters_)) {
        return {world().followed};
    }
    const auto body = model_->startBodies(parameters_, std::array{model_->bodyCount(parameters_) / 2});
    const auto log = model_->abilities.bounceLog(parameters_);
    const double step = model_->timeScale(parameters_) / stepsInTimeScale;
    // A system with no impacts is shown for half a period.
    const int steps = log ? mostSteps : stepsInTimeScale / 2;
    std::vector<Sample> flight{body->sample(0)};
    try {
        std::vector<Event> events;
        for (int i = 1; i <= steps; ++i) {
            const bool reached = body->advanceTo(i * step, stepBudget, &events);
            for (const Event& event : std::exchange(events, {})) {
                if (event.before.t > 0 && isImpact(event, log.get())) {
                    flight.push_back(event.before);
                    return flight;
                }
            }
            if (!reached) {
                break;
            }
            flight.push_back(body->sample(0));
        }
    } catch (const RunStopped&) {
        return flight; // the run itself will say why
    }
    return flight;
}

} // namespace bouncelab
