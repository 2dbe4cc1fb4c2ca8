#pragma once

#include "core/instruments/common/analysis.h"
#include "core/instruments/common/following.h"
#include "core/instruments/poincare/poincare_instrument.h"

namespace bouncelab {

/// Points that are never changed again, so that any thread may keep and read them.
struct PointBatch {
    std::size_t orbit = 0;
    std::shared_ptr<const std::vector<Point>> points;
    Box extent;
};

/// A Poincaré section. Orbit 0 is the scenario's own; then come the seeded orbits, and last the added ones.
class PoincareAnalysis final : public Analysis {
public:
    explicit PoincareAnalysis(const Scenario& scenario, const PoincareAnalysis* earlier = nullptr);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    void writeRows(const RowSink& sink) const override;
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;

    [[nodiscard]] const Section& section() const { return *section_; }
    [[nodiscard]] std::size_t firstAddedOrbit() const { return firstAdded_; }
    /// In the order of orbits, and within each in the order of time.
    [[nodiscard]] std::vector<PointBatch> points() const;
    /// For each orbit. Known only when all have been drawn.
    [[nodiscard]] std::vector<bool> areChaotic() const;

private:
    struct Orbit {
        std::optional<Point> seed;
        std::vector<PointBatch> batches;
        std::optional<Ending> ending; ///< Nothing until it has been followed to its end.
        std::optional<bool> isChaotic;
    };

    struct Tally {
        std::size_t orbits = 0;
        std::size_t points = 0;
        std::size_t endedEarly = 0;
    };

    void adopt(const PoincareAnalysis& earlier);
    void draw(const std::stop_token& stop);
    void judge(std::size_t index, const std::stop_token& stop);
    [[nodiscard]] std::optional<Parameters> startOf(std::size_t index) const;
    void followAll(std::size_t first, std::size_t last, const std::stop_token& stop);
    void follow(std::size_t index, const std::stop_token& stop);
    [[nodiscard]] Tally tally() const;

    std::unique_ptr<Section> section_;
    std::size_t firstAdded_;
    std::size_t pointsEach_;
    std::vector<Orbit> orbits_;
};

} // namespace bouncelab
