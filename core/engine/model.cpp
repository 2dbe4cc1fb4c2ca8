#include "core/engine/model.h"

namespace bouncelab {

std::unique_ptr<BounceLog> Model::bounceLog(const Parameters& /*parameters*/) const {
    return nullptr;
}

std::unique_ptr<Simulation> Model::startBodies(const Parameters& parameters,
                                               std::span<const std::size_t> /*bodies*/) const {
    return start(parameters);
}

std::vector<Advice> Model::advise(const Parameters& /*parameters*/) const {
    return {};
}

Parameters Model::switchStart(const Parameters& parameters) const {
    return parameters;
}

std::unique_ptr<TangentFlow> Model::tangentFlow(const Parameters& /*parameters*/, std::size_t /*body*/,
                                                const State& /*deviation*/) const {
    return nullptr;
}

std::unique_ptr<Section> Model::section(const Parameters& /*parameters*/) const {
    return nullptr;
}

std::unique_ptr<DropMap> Model::dropMap(const Parameters& /*parameters*/) const {
    return nullptr;
}

std::shared_ptr<const OrbitFinder> Model::orbitFinder(const Parameters& /*parameters*/) const {
    return nullptr;
}

double Model::drivePeriod(const Parameters& /*parameters*/) const {
    return 0;
}

std::optional<Parameters> Model::resume(const Parameters& /*parameters*/, const State& /*state*/) const {
    return std::nullopt;
}

std::unique_ptr<Simulation> Model::startFiner(const Parameters& /*parameters*/, std::size_t /*body*/) const {
    return nullptr;
}

std::size_t Model::bodyCount(const Parameters& parameters) const {
    return info().ensembleKey.empty() ? 1 : parameters.count(info().ensembleKey);
}

Point Model::position(const State& state) const {
    const ModelInfo& facts = info();
    return {facts.sidewaysColumn ? state[*facts.sidewaysColumn] : 0, state[facts.heightColumn]};
}

} // namespace bouncelab
