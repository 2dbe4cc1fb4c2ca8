#include "core/systems/vertical/bounce_table.h"

#include "core/base/translation.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

class BounceTable final : public BounceLog {
public:
    BounceTable(const Sample& start, std::function<double(double)> rise,
                std::function<bool(const Event&)> isImpact)
        : launch_(start), rise_(std::move(rise)), isImpact_(std::move(isImpact)) {}

    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Core::phrase("Time"), "s"},
                {"speed", Core::phrase("Impact speed"), "m/s"},
                {"peak", Core::phrase("Peak before"), "m"},
                {"flight_time", Core::phrase("Flight time"), "s"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        const Sample launch = launch_;
        const Sample& landing = event.before;
        launch_ = event.after;
        if (!isImpact_(event)) {
            return std::nullopt;
        }
        // A rising table can catch the ball before it turns.
        const bool turned = launch.state[1] > 0 && landing.state[1] <= 0;
        const double peak =
            std::max(launch.state[0] + (turned ? rise_(launch.state[1]) : 0), landing.state[0]);
        return std::vector{landing.t, std::abs(landing.state[1]), peak, landing.t - launch.t};
    }

private:
    Sample launch_;
    std::function<double(double)> rise_;
    std::function<bool(const Event&)> isImpact_;
};

} // namespace

std::unique_ptr<BounceLog> bounceTable(const State& start, std::function<double(double)> rise,
                                       std::function<bool(const Event&)> isImpact) {
    return std::make_unique<BounceTable>(Sample{0, start}, std::move(rise), std::move(isImpact));
}

} // namespace bouncelab
