#include "core/systems/spring/stroboscopic_section.h"

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

class StroboscopicSection final : public Section {
public:
    StroboscopicSection(Parameters parameters, const Extent& extent)
        : parameters_(std::move(parameters)), extent_(extent) {}

    [[nodiscard]] Quantity horizontal() const override { return verticalState()[0]; }
    [[nodiscard]] Quantity vertical() const override { return verticalState()[1]; }
    [[nodiscard]] double period() const override {
        return 1 / parameters_.number(keys::elastic::driveFrequency);
    }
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

} // namespace

std::unique_ptr<Section> stroboscopicSection(const Parameters& parameters, const Extent& extent) {
    return std::make_unique<StroboscopicSection>(parameters, extent);
}

} // namespace bouncelab
