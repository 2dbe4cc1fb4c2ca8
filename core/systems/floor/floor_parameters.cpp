#include "core/systems/floor/floor_parameters.h"

#include "core/io/translation.h"
#include "core/systems/vertical/drive.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab {
namespace {

bool hasTable(const Parameters& parameters) {
    return parameters.number("table_amplitude") > 0;
}

} // namespace

ParameterTable floorParameters() {
    return {
        {.key = "height",
         .label = Core::tr("Start height"),
         .unit = "m",
         .help = Core::tr("How far the ball's lowest point is above the floor at the start."),
         .fallback = 5.0,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 10}},
        velocitySpec(),
        gravitySpec(1e-6),
        {.key = "restitution",
         .label = Core::tr("Restitution"),
         .help = Core::tr(
             "The speed after a bounce over the speed before it, relative to the floor. At 1 nothing is "
             "lost."),
         .fallback = 0.7,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = "contact_time",
         .label = Core::tr("Contact time"),
         .unit = "s",
         .help = Core::tr("How long an impact lasts. Above 0 the ball squashes; this needs a still floor."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 0.2}},
        {.key = "stop_height",
         .label = Core::tr("Stop height"),
         .unit = "m",
         .help = Core::tr(
             "The ball comes to rest at the first rebound that would rise no higher than this. At 0 it "
             "bounces endlessly, yet stops in a finite time."),
         .fallback = 0.01,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 0.2}},
        {.key = "drag",
         .label = Core::tr("Air drag"),
         .unit = "1/m",
         .help = Core::tr(
             "The air slows the ball by this number times its speed squared. It is about 0.02 for a tennis "
             "ball and 0.11 for a table-tennis ball."),
         .limits = {0, 1e4},
         .slider = SliderRange{0, 1}},
        {.key = "table_amplitude",
         .label = Core::tr("Table amplitude"),
         .unit = "m",
         .help = Core::tr("How far the floor moves up and down from its middle. At 0 it is still."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 0.5}},
        {.key = "table_frequency",
         .label = Core::tr("Table frequency"),
         .unit = "Hz",
         .help = Core::tr("How many times a second the floor moves up and down."),
         .fallback = 1.5,
         .limits = {0, 1e5},
         .slider = SliderRange{0.2, 100, true},
         .applies = hasTable},
        {.key = "table_phase",
         .label = Core::tr("Table phase"),
         .unit = "rad",
         .help = Core::tr(
             "Where the table is in its cycle at the start. At 0 it is in the middle, on its way up."),
         .limits = {-fullTurn, fullTurn},
         .slider = SliderRange{0, fullTurn},
         .applies = hasTable},
        ballRadiusSpec(0.3, 100),
    };
}

} // namespace bouncelab
