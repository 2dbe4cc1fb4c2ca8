#include "core/instruments/map/map_instrument.h"

#include "core/instruments/map/chaos_map.h"

namespace bouncelab {
namespace {

ParameterTable mapSettings() {
    return {
        wholeSetting(keys::map::size, Core::phrase("Pixels a side"),
                     Core::phrase("How many drop points there are across the map, and up it."), 512,
                     {2, 2048}),
        wholeSetting(keys::map::bounces, Core::phrase("Bounces"),
                     Core::phrase("How many bounces each drop is followed for."), 100, {1, 10000}),
    };
}

const char* ignoredByMap(const Scenario& scenario, const ParameterSpec& spec) {
    return spec.key == scenario.model->info.twinKey ? "each drop of the map has its own"
                                                    : ignoredByExponents(scenario, spec);
}

} // namespace

const Instrument& mapInstrument() {
    static const Instrument instrument{
        .name = "map",
        .title = Core::phrase("Chaos map"),
        .purpose = Core::phrase("Which drop points lead to chaos."),
        .settings = mapSettings(),
        .options =
            {
                {keys::map::size, "N", "drop points across the map, and up it"},
                {keys::map::bounces, "N", "bounces for each drop"},
            },
        .make = newAnalysis<MapAnalysis>,
        .lengthOptions = "--bounces",
        .zoomSetsRegion = true,
        .whyIgnored = ignoredByMap,
        .clickHint = Core::phrase("Click to drop the balls there."),
    };
    return instrument;
}

} // namespace bouncelab
