#pragma once

#include "core/engine/model.h"
#include "core/scenario/view_keys.h"

#include <memory>
#include <string>

namespace bouncelab {

struct Scenario;

/// Imported data that travel with a scenario. What they say is known only to the layer that reads them.
class Attachment {
public:
    virtual ~Attachment() = default;

    /// As a file holds them: values for ScenarioFormat::attachment.
    [[nodiscard]] virtual Parameters stored() const = 0;
};

/// The sections of a scenario whose keys come from the layers above; see core/format.
struct ScenarioFormat {
    ParameterTable view;
    ParameterTable analysis;
    const ParameterTable* fit = nullptr;
    const ParameterTable* attachment = nullptr;
    /// Slow work. Throws InputError.
    std::shared_ptr<const Attachment> (*readAttachment)(const Parameters& stored) = nullptr;
    /// Throws InputError for what is wrong in these sections, beyond the limits of single values.
    void (*check)(const Scenario&) = nullptr;
};

namespace keys::about {
inline constexpr NumberKey duration{"duration"};
inline constexpr TextKey title{"title"};
inline constexpr TextKey notes{"notes"};
} // namespace keys::about

/// Everything that a scenario file holds. A run is a pure function of `model` and `parameters`.
struct Scenario {
    /// The system with every value at its default. newScenario() supplies the format.
    Scenario(const Model& system, const ScenarioFormat& sections);

    const Model* model;
    const ScenarioFormat* format;
    Parameters about; ///< Title, notes and duration.
    Parameters parameters;
    Parameters view;     ///< What is followed, charted and seen.
    Parameters analysis; ///< The settings of the instruments.
    /// May be null. Shared, because a scenario is copied at every edit.
    std::shared_ptr<const Attachment> attachment;
    Parameters fit;     ///< How the attachment is fitted, and lined up with the simulation.
    Parameters lesson;  ///< See lesson.h.
    Parameters figures; ///< See figure_keys.h.

    static constexpr std::size_t mostPinned = 4;
    std::vector<Parameters> pinned; ///< Other runs of the same system, which stay on the charts.

    [[nodiscard]] const std::string& title() const { return about.text(keys::about::title); }
    [[nodiscard]] double duration() const { return about.number(keys::about::duration); }
    [[nodiscard]] std::size_t bodyCount() const { return model->bodyCount(parameters); }
    /// The chosen ball, or the middle one if none is chosen or the chosen one does not exist.
    [[nodiscard]] std::size_t followedBody() const;
    /// The other ball of the pair, or likewise the followed ball's neighbour. Bodies that interact have no
    /// pair, and this is then the followed one.
    [[nodiscard]] std::size_t partnerBody() const;
    [[nodiscard]] bool interacts() const { return model->abilities.interacts(parameters); }
    /// Whether divergence is that of a twin of the whole run, and not that of its bodies from each other.
    [[nodiscard]] bool hasTwin() const { return bodyCount() == 1 || interacts(); }
    /// The wall that is chosen for the chart of force, or else the first. Has no pieces if there is none.
    [[nodiscard]] WallGroup chosenWall() const;

    /// Throws InputError for what is wrong outside the parameters.
    void validateSettings() const;
    /// Throws InputError if the parameters do not fit together.
    void validate() const;

    bool operator==(const Scenario&) const = default;
};

/// One of a scenario's sets of values, such as &Scenario::view.
using ScenarioPart = Parameters Scenario::*;

} // namespace bouncelab
