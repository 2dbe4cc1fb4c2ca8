#pragma once

#include "core/instruments/common/analysis.h"
#include "core/instruments/common/divisible.h"
#include "core/instruments/common/value_grid.h"
#include "core/instruments/outcomes/attractors.h"
#include "core/instruments/outcomes/outcomes_instrument.h"

#include <map>

namespace bouncelab {

/// What the middle body's motion comes to, for each cell of a grid over two of the scenario's numbers.
class OutcomeMap final : public Analysis, public Divisible {
public:
    // Values of cells that are no measurement. An attractor is counted from 1, and an exit by its piece.
    static constexpr double undecided = -1; ///< In the cycles allowed, it did not repeat, or did not leave.
    static constexpr double escaped = -2;   ///< Through no exit.
    static constexpr double another = -3;   ///< An attractor beyond those that are told apart.

    /// The cells whose values lie in a range.
    struct Kind {
        Interval values;
        std::string name;
        /// Stays the same as the map sharpens. Nothing for the runs that are undecided.
        std::optional<std::size_t> colour;
        double share = 0; ///< Of the cells that have a run.
    };

    explicit OutcomeMap(const Scenario& scenario);

    void compute(const std::stop_token& stop) override;
    [[nodiscard]] std::string finding() const override;
    [[nodiscard]] Summary summary() const override;
    [[nodiscard]] std::vector<std::string> columns() const override;
    /// Only the cells that have their own run.
    void writeRows(const RowSink& sink) const override;
    [[nodiscard]] std::optional<Parameters> playAt(Point point) const override;
    [[nodiscard]] std::vector<std::string> variedKeys() const override {
        return {axes_[0].key(), axes_[1].key()};
    }

    [[nodiscard]] const std::array<Varied, 2>& axes() const { return axes_; }
    /// What the values are. Where the law of motion changes over the map, attractors do too, and each is
    /// known by its mean height.
    [[nodiscard]] Quantity quantity() const;
    /// With 0 for each exponent that cannot be told from it.
    [[nodiscard]] ValueGrid grid() const;
    /// Whether the values stand for kinds, and not for amounts.
    [[nodiscard]] bool hasKinds() const;
    /// Those that occur.
    [[nodiscard]] std::vector<Kind> kinds() const;

private:
    struct Cell {
        bool hasRun = false;
        double value = std::numeric_limits<double>::quiet_NaN();
        double error = std::numeric_limits<double>::quiet_NaN();
        std::optional<Attractor> unknown;
    };

    struct Tally {
        std::size_t runs = 0;
        std::size_t valued = 0;
        std::size_t chaotic = 0;
        Interval range{NAN, NAN};
    };

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const;
    /// Those of other parts stay empty, unless all have them in common.
    [[nodiscard]] std::vector<Cell> cellsAt(std::span<const std::size_t> indices, bool isCommon,
                                            const std::stop_token& stop) const;
    [[nodiscard]] std::vector<Cell> run(std::span<const Parameters> starts,
                                        const std::stop_token& stop) const;
    [[nodiscard]] Cell settled(Unsettled start, Settling result, const std::stop_token& stop) const;
    [[nodiscard]] Cell left(Goal goal, const std::stop_token& stop) const;
    void computeCells(std::span<const std::size_t> indices, std::size_t stride, const std::stop_token& stop);
    /// In the order of their cells, so that their numbers do not depend on the threads.
    void addUnknownAttractors(std::size_t stride, const std::stop_token& stop);
    [[nodiscard]] std::vector<Kind> possibleKinds() const;
    [[nodiscard]] Tally tally() const;

    std::array<Varied, 2> axes_;
    Outcome outcome_;
    std::size_t cycles_;
    bool isDriven_ = false;
    std::shared_ptr<const Stage> stage_;
    ValueGrid grid_;
    ValueGrid errors_;
    std::vector<bool> hasRun_;
    std::optional<Attractors> attractors_; ///< If both axes are starting values.
    std::vector<Attractor> shown_;         ///< A copy of those, for other threads.
    std::map<std::size_t, Attractor> unknown_;
};

} // namespace bouncelab
