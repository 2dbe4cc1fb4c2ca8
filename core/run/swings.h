#pragma once

#include "core/engine/model.h"

// What can be read off a body's samples, which hold both sides of every event.

namespace bouncelab {

/// The state at a time between two samples. A coordinate follows the cubic that has its value and its rate at
/// both, which is exact in free flight.
State stateBetween(const Sample& from, const Sample& to, double t, const ModelInfo& info);

/// Whether the body is put elsewhere between two successive samples. An impact leaves it in its place.
bool isThrown(const Model& model, const Sample& from, const Sample& to);

/// A moment at which a coordinate stops rising or falling.
struct Turn {
    double t = 0;
    double value = 0;
    bool isCrest = false;
};

/// Finds the turns of one coordinate in samples that come in the order of time.
class TurnFinder {
public:
    /// The column must have a ModelInfo::rateColumn().
    TurnFinder(const Model& model, std::size_t column);

    void add(const Sample& sample);
    /// Since the body was last thrown. Crests and troughs alternate.
    [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }

private:
    const Model& model_;
    std::size_t column_;
    std::size_t rate_;
    std::optional<Sample> last_;
    double direction_ = 0; ///< The latest rate that was not 0.
    std::vector<Turn> turns_;
};

struct Swing {
    double period = 0;
    double amplitude = 0; ///< Half the way from the lowest to the highest.
    /// Whether three periods in a row agree to 1%. If not, `period` is just from one crest to the next.
    bool isSteady = false;
};

/// Of the cycle that `turns` begin with; nothing if they hold no whole one. For the latest, reverse them.
std::optional<Swing> firstSwing(std::span<const Turn> turns);

} // namespace bouncelab
