#include "core/systems/spring/spring_model.h"

#include "core/io/translation.h"
#include "core/systems/elastic/elastic_model.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/spring/spring_motion.h"
#include "core/systems/spring/spring_stage.h"

#include <algorithm>

namespace bouncelab {
namespace {

ParameterTable springParameters() {
    // With these defaults the swing has nearly the period and the half-life of the default cosine.
    ParameterTable table = elasticParameters(
        {.stiffness = 40,
         .damping = 0.4,
         .stepFriction = 0.004,
         .height = 0.5,
         .heights = {-2, 1.5},
         .heightHelp = Core::tr("How far the ball starts above the place where the spring is relaxed.")});
    const ParameterTable own{
        {.key = "cubic_stiffness",
         .label = Core::tr("Cubic stiffness"),
         .unit = "N/m³",
         .help = Core::tr(
             "A force that grows with the cube of the stretch. Above 0 the spring hardens; below 0 it "
             "softens, and can give way."),
         .limits = {-1e9, 1e9},
         .slider = SliderRange{0, 5000},
         .applies = usesForces},
        {.key = "drive_amplitude",
         .label = Core::tr("Drive amplitude"),
         .unit = "m",
         .help = Core::tr("How far the support moves up and down from its middle. At 0 it is still."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 1},
         .applies = usesForces},
        {.key = "drive_frequency",
         .label = Core::tr("Drive frequency"),
         .unit = "Hz",
         .help = Core::tr("How many times a second the support moves up and down."),
         .fallback = 1.0,
         .limits = {0, 1e5},
         .slider = SliderRange{0.1, 4},
         .applies = [](const Parameters& p) { return usesForces(p) && p.number("drive_amplitude") > 0; }},
        ballRadiusSpec(0.25, 100),
        {.key = "windings",
         .label = Core::tr("Windings"),
         .help = Core::tr("The number of turns with which the spring is drawn."),
         .kind = ValueKind::Integer,
         .fallback = 12.0,
         .limits = {1, 100},
         .slider = SliderRange{2, 40},
         .looksOnly = true},
        {.key = "length",
         .label = Core::tr("Relaxed length"),
         .unit = "m",
         .help = Core::tr("How long the spring is drawn when it is neither stretched nor squashed."),
         .fallback = 1.6,
         .limits = {1e-4, 1e4},
         .slider = SliderRange{0.5, 5},
         .looksOnly = true},
        {.key = "coil_radius",
         .label = Core::tr("Coil radius"),
         .unit = "m",
         .help = Core::tr("The radius of the relaxed coil. It narrows as the spring stretches."),
         .fallback = 0.18,
         .limits = {1e-5, 100},
         .slider = SliderRange{0.03, 0.6},
         .looksOnly = true},
    };
    table.insert(table.end(), own.begin(), own.end());
    return table;
}

/// The state once in every cycle of the drive.
class StroboscopicSection final : public Section {
public:
    StroboscopicSection(Parameters parameters, const Extent& extent)
        : parameters_(std::move(parameters)), extent_(extent) {}

    [[nodiscard]] Quantity horizontal() const override { return verticalState()[0]; }
    [[nodiscard]] Quantity vertical() const override { return verticalState()[1]; }
    [[nodiscard]] double period() const override { return 1 / parameters_.number("drive_frequency"); }
    [[nodiscard]] Point project(const Sample& sample) const override {
        return {sample.state[0], sample.state[1]};
    }

    [[nodiscard]] Box bounds() const override {
        const Drive support = ElasticBody(parameters_).support;
        const double reach = 1.1 * std::max(extent_.heights.length() / 2, support.amplitude);
        const double speed = 1.1 * std::max(extent_.speed, support.amplitude * support.omega());
        return {{extent_.heights.middle() - reach, extent_.heights.middle() + reach}, {-speed, speed}};
    }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        return startedFrom(parameters_, point.x, point.y);
    }

private:
    Parameters parameters_;
    Extent extent_;
};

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
        if (period == 0) {
            return nullptr;
        }
        return std::make_unique<StroboscopicSection>(parameters, extent(parameters, 100 * period));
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
