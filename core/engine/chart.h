#pragma once

#include "core/engine/key.h"
#include "core/engine/quantity.h"
#include "core/engine/snapshot.h"

#include <variant>

namespace bouncelab {

class Parameters;
struct ModelInfo;

/// A number of the whole world, such as the energy in a sheet's waves, that is recorded against time.
struct WorldChannel {
    Quantity quantity;
    double (*read)(const Snapshot&) = nullptr;
};

// What a chart can plot. Those before the divergence are of the followed body.
namespace plot {
/// Against time, with the other motion models and any measured points.
struct Height {};
/// A column of the state against time.
struct Column {
    std::size_t column = 0;
};
struct Energies {};
/// The energy of the body, of the stretch and of the waves.
struct Exchange {};
/// One column of the state against another.
struct Portrait {
    std::size_t across = 0;
    std::size_t up = 0;
    /// A view from above: one scale about the origin, and `up` reversed, since it points to the viewer.
    bool isMap = false;
};
/// Stage::profile(), at the moment shown.
struct Cut {};
struct Divergence {};
/// One of ModelInfo::channels against time.
struct World {
    std::size_t channel = 0;
};
/// How many bodies each exit has counted, at the moment shown.
struct Exits {};
/// Where the bodies have been.
struct Density {};
/// A histogram of the bodies' speeds, at the moment shown.
struct Speeds {};
/// Something of Totals, against time.
enum class Total { Energy, Temperature, Pressure, Force, Displacement, AtHome };
} // namespace plot

/// A chart of a run. Its menu entry, its panel, its keys in a file and its name for --chart all come from
/// this.
struct Chart {
    std::string name;
    Phrase title;
    Phrase menuText;
    Phrase help;
    std::variant<plot::Height, plot::Column, plot::Energies, plot::Exchange, plot::Portrait, plot::Cut,
                 plot::Divergence, plot::World, plot::Exits, plot::Density, plot::Speeds, plot::Total>
        plot;
    bool openAtFirst = false;
    /// For a chart that only some of a system's scenarios offer: what these lack, or else nothing.
    Phrase (*lack)(const Parameters&) = nullptr;

    [[nodiscard]] bool appliesTo(const Parameters& parameters) const {
        return lack == nullptr || lack(parameters).empty();
    }
    /// The key of the view that says whether it is open.
    [[nodiscard]] std::string flag() const { return "chart_" + name; }

    template <class Plot>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Plot>(plot);
    }
    [[nodiscard]] bool isOverTime() const {
        return !is<plot::Portrait>() && !is<plot::Cut>() && !is<plot::Exits>() && !is<plot::Density>() &&
               !is<plot::Speeds>();
    }
    [[nodiscard]] bool isOfAllBodies() const {
        return is<plot::Divergence>() || is<plot::World>() || is<plot::Exits>() || is<plot::Density>() ||
               is<plot::Speeds>() || is<plot::Total>();
    }
    [[nodiscard]] bool is(plot::Total total) const {
        return is<plot::Total>() && std::get<plot::Total>(plot) == total;
    }
};

namespace keys::view {
inline constexpr FlagKey chartHeight{"chart_height"};
inline constexpr FlagKey chartDivergence{"chart_divergence"};
} // namespace keys::view

/// The charts that every system has, and then the system's own, in the order of the menu.
std::vector<Chart> chartsOf(const ModelInfo& info);

} // namespace bouncelab
