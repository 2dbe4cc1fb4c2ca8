#include "core/instruments/power/power_instrument.h"

#include "core/instruments/power/power_spectrum.h"

namespace bouncelab {

const Instrument& powerInstrument() {
    static const Instrument instrument{
        .name = "power",
        .title = Core::phrase("Power spectrum"),
        .tabTitle = Core::phrase("Power"),
        .purpose =
            Core::phrase("Which frequencies the motion holds: lines if it is regular, a band if chaotic."),
        .settings =
            {
                wordSetting(
                    keys::power::channel, Core::phrase("Channel"),
                    Core::phrase("A column of the state, or an energy. Left empty, it is the height.")),
                automatic(wholeSetting(
                    keys::power::cycles, Core::phrase("Cycles"),
                    Core::phrase(
                        "How many cycles of the drive, or typical flights, are recorded. Unless it is "
                        "set: 1024, or for a membrane or balls that collide, the duration."),
                    0, {8, 1e6})),
                wholeSetting(
                    keys::power::samples, Core::phrase("Samples each"),
                    Core::phrase("How many samples are taken in each cycle. The spectrum reaches half "
                                 "as many times the cycle's frequency."),
                    32, {4, 1024}),
                automatic(
                    wholeSetting(keys::power::transient, Core::phrase("Cycles dropped"),
                                 Core::phrase("How many cycles the motion gets to settle first. Unless it "
                                              "is set: 200 under a drive, and otherwise none."),
                                 0, {0, 1e6})),
            },
        .options =
            {
                {keys::power::channel, "KEY", "a state column, energy, kinetic, gravitational or elastic"},
                {keys::power::cycles, "N", "cycles that are recorded; default: 1024"},
                {keys::power::samples, "N", "samples in each cycle"},
                {keys::power::transient, "N", "cycles dropped first; default: 200 under a drive, else 0"},
            },
        .make = newAnalysis<PowerSpectrum>,
        .lengthOptions = "--transient and --cycles",
    };
    return instrument;
}

} // namespace bouncelab
