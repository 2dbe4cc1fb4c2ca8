#include "core/systems/spring/spring_model.h"

#include "core/io/translation.h"
#include "core/systems/elastic/elastic_model.h"
#include "core/systems/spring/spring_motion.h"
#include "core/systems/spring/spring_parameters.h"
#include "core/systems/spring/spring_stage.h"
#include "core/systems/spring/stroboscopic_section.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

class SpringModel final : public ElasticModel {
public:
    SpringModel()
        : ElasticModel({.name = "spring", .title = Core::tr("Spring"), .parameters = springParameters()}) {}

    [[nodiscard]] std::vector<Problem> check(const Parameters& parameters) const override {
        return checkFrequency(parameters, "drive_frequency");
    }

    [[nodiscard]] std::unique_ptr<Stage> stage(const Parameters& parameters, double duration) const override {
        return springStage(parameters, extent(parameters, duration));
    }

    [[nodiscard]] double drivePeriod(const Parameters& parameters) const override {
        return ElasticBody(parameters).support.period();
    }

    [[nodiscard]] std::unique_ptr<Section> section(const Parameters& parameters) const override {
        const double period = drivePeriod(parameters);
        return period > 0 ? stroboscopicSection(parameters, extent(parameters, 100 * period)) : nullptr;
    }

private:
    [[nodiscard]] std::unique_ptr<Motion> forceMotion(const ElasticBody& body) const override {
        return body.cubicStiffness == 0 ? linearSpring(body) : cubicSpring(body);
    }

    [[nodiscard]] double forceTimeScale(const ElasticBody& body) const override {
        // With next to no stiffness the ball just falls, and any scale will do.
        const double rate = std::max(body.swingRate(), body.support.omega());
        return rate > 1e-6 ? fullTurn / rate : 1;
    }
};

} // namespace

const Model& springModel() {
    static const SpringModel model;
    return model;
}

} // namespace bouncelab
