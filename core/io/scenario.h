#pragma once

#include "core/engine/model.h"

#include <memory>
#include <string>

namespace bouncelab {

struct Measurement;

/// Everything that a scenario file holds. A run is a pure function of `model` and `parameters`.
struct Scenario {
    /// The system with every value at its default.
    explicit Scenario(const Model& system);

    const Model* model;
    Parameters about; ///< Title, notes and duration.
    Parameters parameters;
    Parameters view;     ///< What is followed, charted and seen.
    Parameters analysis; ///< The settings of the chaos instruments.
    /// Imported data, if any. Shared, because a scenario is copied at every edit.
    std::shared_ptr<const Measurement> measurement;
    Parameters fit; ///< How the measurement is fitted, and lined up with the simulation.

    static constexpr std::size_t mostPinned = 4;
    std::vector<Parameters> pinned; ///< Other runs of the same system, which stay on the charts.

    [[nodiscard]] const std::string& title() const { return about.text("title"); }
    [[nodiscard]] double duration() const { return about.number("duration"); }
    [[nodiscard]] std::size_t bodyCount() const { return model->bodyCount(parameters); }
    /// The chosen ball, or the middle one if none is chosen or the chosen one does not exist.
    [[nodiscard]] std::size_t followedBody() const;
    /// The other ball of the pair, or likewise the followed ball's neighbour.
    [[nodiscard]] std::size_t partnerBody() const;

    /// Throws InputError if the parameters do not fit together.
    void validate() const;

    bool operator==(const Scenario&) const = default;
};

/// One of a scenario's sets of values, such as &Scenario::view.
using ScenarioPart = Parameters Scenario::*;

} // namespace bouncelab
