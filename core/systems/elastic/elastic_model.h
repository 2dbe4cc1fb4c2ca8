#pragma once

#include "core/engine/model.h"
#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/survey.h"

namespace bouncelab {

/// What trampoline and spring share: the choice between the force law and the two shortcuts.
class ElasticModel : public Model {
public:
    [[nodiscard]] const ModelInfo& info() const override { return info_; }
    [[nodiscard]] std::unique_ptr<Simulation> start(const Parameters& parameters) const override;
    [[nodiscard]] double timeScale(const Parameters& parameters) const override;
    [[nodiscard]] std::vector<Advice> advise(const Parameters& parameters) const override;
    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters, std::size_t body,
                                                           const State& deviation) const override;
    [[nodiscard]] std::optional<Parameters> resume(const Parameters& parameters,
                                                   const State& state) const override;

protected:
    /// Fills in the state columns and the keys for twins and comparisons.
    explicit ElasticModel(ModelInfo info);

    [[nodiscard]] Extent extent(const Parameters& parameters, double duration) const;

private:
    [[nodiscard]] virtual std::unique_ptr<Motion> forceMotion(const ElasticBody& body) const = 0;
    [[nodiscard]] virtual double forceTimeScale(const ElasticBody& body) const = 0;
    [[nodiscard]] std::unique_ptr<Motion> motion(const Parameters& parameters) const;

    ModelInfo info_;
};

} // namespace bouncelab
