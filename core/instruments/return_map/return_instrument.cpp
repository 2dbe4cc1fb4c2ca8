#include "core/instruments/return_map/return_instrument.h"

#include "core/instruments/return_map/return_map.h"

namespace bouncelab {

const Instrument& returnMapInstrument() {
    namespace own = keys::returnMap;
    static const Instrument instrument{
        .name = "return",
        .title = Core::phrase("Return map"),
        .tabTitle = Core::phrase("Return"),
        .purpose = Core::phrase("A quantity at each impact against that at the one before."),
        .settings =
            {
                wordSetting(own::quantity, Core::phrase("Quantity"),
                            Core::phrase("What is read at each impact. Left empty, it is the flight time.")),
                wholeSetting(own::lag, Core::phrase("Impacts apart"),
                             Core::phrase("How many impacts later the second value is read."), 1, {1, 1000}),
                automatic(
                    wholeSetting(own::points, Core::phrase("Points"),
                                 Core::phrase("How many points are plotted. Unless it is set: 5000, or for "
                                              "a membrane or balls that collide, those within the duration."),
                                 0, {1, 5e6})),
                automatic(
                    wholeSetting(own::transient, Core::phrase("Dropped"),
                                 Core::phrase("How many impacts are left out first. Unless it is set: 100 "
                                              "under a drive, and otherwise none."),
                                 0, {0, 1e7})),
            },
        .options =
            {
                {own::quantity, "KEY",
                 "flight_time, a column of the bounce table or the section, or a state column after the "
                 "impact"},
                {own::lag, "N", "how many impacts later the second value is read"},
                {own::points, "N", "how many points; default: 5000"},
                {own::transient, "N", "impacts dropped first; default: 100 under a drive, else 0"},
            },
        .make = newAnalysis<ReturnMap>,
        .lengthOptions = "--transient and --points",
    };
    return instrument;
}

} // namespace bouncelab
