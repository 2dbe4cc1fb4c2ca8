#pragma once

#include "core/engine/parameters.h"
#include "core/io/translation.h"

#include <array>

namespace bouncelab {

enum class Instrument { Poincare, Lyapunov, Map, Bifurcation };

struct InstrumentInfo {
    Instrument instrument;
    const char* key;        ///< The verb of `analyze`, and the prefix of the instrument's settings.
    std::string (*title)(); ///< A function, since the language is not known before main().
    std::string (*purpose)();
};

inline constexpr std::array instruments{
    InstrumentInfo{Instrument::Poincare, "poincare", [] { return Core::tr("Poincaré section"); },
                   [] { return Core::tr("Regular orbits draw curves and chaotic ones fill areas."); }},
    InstrumentInfo{Instrument::Lyapunov, "lyapunov", [] { return Core::tr("Lyapunov exponent"); },
                   [] { return Core::tr("How fast a tiny difference in the start grows."); }},
    InstrumentInfo{Instrument::Map, "map", [] { return Core::tr("Chaos map"); },
                   [] { return Core::tr("Which drop points lead to chaos."); }},
    InstrumentInfo{Instrument::Bifurcation, "bifurcation", [] { return Core::tr("Bifurcation diagram"); },
                   [] { return Core::tr("How the lasting motion changes with a parameter."); }},
};

constexpr const InstrumentInfo& infoOf(Instrument instrument) {
    return instruments.at(static_cast<std::size_t>(instrument));
}

std::optional<Instrument> instrumentNamed(std::string_view key);

/// The "analysis" part of a scenario.
const ParameterTable& analysisTable();
/// Adds to a scenario's view the entries that say which instrument is open, and how each is zoomed.
ParameterTable withInstrumentViews(ParameterTable view);
/// Throws InputError if a list of numbers does not have the shape that its key needs.
void checkInstrumentLists(const Parameters& analysis, const Parameters& view);

std::string zoomKey(Instrument instrument);
/// The zoom that a scenario's view holds, if any. Throws InputError if the list is not a box.
std::optional<Box> zoomOf(const Parameters& view, const std::string& key);
std::optional<Box> zoomOf(const Parameters& view, Instrument instrument);

} // namespace bouncelab
