#pragma once

#include "core/instruments/common/analysis.h"

namespace bouncelab {

/// What can be read at an impact; nothing if there are no impacts. The first is the flight time.
std::vector<Quantity> impactQuantitiesOf(const Scenario& scenario);

/// A quantity at each impact of the middle body, against its value some impacts earlier.
class ReturnMap final : public Analysis {
public:
    explicit ReturnMap(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;

    [[nodiscard]] const Quantity& quantity() const { return quantity_; }
    [[nodiscard]] std::size_t lag() const { return lag_; }
    /// (earlier, later), in the order of time.
    [[nodiscard]] std::vector<Point> points() const;

private:
    Quantity quantity_;
    std::size_t lag_;
    std::size_t wanted_ = 0;
    std::vector<double> values_;
    bool endedEarly_ = false;
};

} // namespace bouncelab
