#pragma once

#include "core/base/translation.h"
#include "core/engine/model.h"
#include "core/systems/bowl/setup.h"

#include <limits>

namespace bouncelab::bowl {

/// The classic table: where a ball meets the bowl, how fast it was moving sideways, and how both grow.
class ClassicLog final : public BounceLog {
public:
    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Phrase("t"), "s"},
                {"x", Phrase("x"), "m"},
                {"v", Phrase("v"), "m/s"},
                {"x_ratio", Core::phrase("x ratio"), ""},
                {"v_ratio", Core::phrase("v ratio"), ""},
                {"x_over_v", Phrase("x/v"), "s"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        if (!is(event, EventKind::Bowl)) {
            return std::nullopt;
        }
        const double x = event.before.state[0];
        const double v = event.before.state[2];
        std::vector<double> row{event.before.t, x, v, ratio(x, lastX_), ratio(v, lastV_), ratio(x, v)};
        lastX_ = x;
        lastV_ = v;
        return row;
    }

private:
    static double ratio(double above, double below) {
        return below == 0 ? std::numeric_limits<double>::quiet_NaN() : above / below;
    }

    double lastX_ = 0;
    double lastV_ = 0;
};

} // namespace bouncelab::bowl
