#include "core/systems/sheet/sheet_parameters.h"

#include "core/base/numbers.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab::sheet {
namespace {

constexpr double mostStepsInBounce = 1e6;

std::vector<Problem> problemsOfGrid(const Parameters& parameters, const Setup& setup) {
    if (const std::size_t given = parameters.count(keys::sheet::cells);
        given != 0 && (given < fewestCells || given % 2 != 0)) {
        return {
            {keys::sheet::cells,
             Core::tr("is {}; it must be an even number from {} to {}, or 0 to leave it to the resolution",
                      given, fewestCells, mostCells)}};
    }
    const std::size_t cells = cellsOf(parameters);
    if (const double spacing = setup.size / static_cast<double>(cells); setup.radius < spacing) {
        return {
            {keys::vertical::ballRadius, Core::tr("is {}; on a grid of {} cells across it must be at least "
                                                  "{}, or the ball slips between the nodes",
                                                  exactText(setup.radius), cells, roundedText(spacing, 3))}};
    }
    if (const double least = cellMass(setup, cells); setup.mass < least) {
        return {
            {keys::spatial::mass,
             Core::tr(
                 "is {}; the ball must outweigh one cell of the sheet, which on a grid of {} cells across "
                 "has {} kg",
                 exactText(setup.mass), cells, roundedText(least, 3))}};
    }
    if (const double steps = setup.bounceTime() / timeStep(setup, cells); steps > mostStepsInBounce) {
        const NumberKey key = choosesItsGrid(parameters) ? keys::sheet::tension : keys::sheet::cells;
        return {
            {key,
             Core::tr(
                 "is {}; with waves at {} m/s on a grid of {} cells across, one bounce of {} s would take {} "
                 "steps, and the limit is a million. It needs slower waves, fewer cells or a shorter bounce",
                 exactText(parameters.number(key)), roundedText(setup.waveSpeed(), 3), cells,
                 roundedText(setup.bounceTime(), 3), roundedText(steps, 2))}};
    }
    return {};
}

} // namespace

bool choosesItsGrid(const Parameters& parameters) {
    return parameters.count(keys::sheet::cells) == 0;
}

ParameterTable parameterTable() {
    ParameterTable table{
        {.key = keys::sheet::frame,
         .label = Core::phrase("Frame"),
         .help = Core::phrase("The shape of the frame that holds the sheet's rim."),
         .kind = ValueKind::Choice,
         .fallback = std::string("round"),
         .choices = {{"round", Core::phrase("Round")}, {"square", Core::phrase("Square")}}},
        {.key = keys::sheet::size,
         .label = Core::phrase("Size"),
         .unit = "m",
         .help = Core::phrase("The diameter of a round frame, or the side of a square one."),
         .fallback = 3.0,
         .limits = {1e-3, 1e3},
         .slider = SliderRange{1, 6}},
        {.key = keys::sheet::tension,
         .label = Core::phrase("Tension"),
         .unit = "N/m",
         .help = Core::phrase("The pull across each metre of the sheet."),
         .fallback = 600.0,
         .limits = {1e-3, 1e7},
         .slider = SliderRange{100, 5000, true}},
        {.key = keys::sheet::density,
         .label = Core::phrase("Density"),
         .unit = "kg/m²",
         .help = Core::phrase("The mass of a square metre of the sheet. Waves run at √(tension/density)."),
         .fallback = 0.5,
         .limits = {1e-4, 1e4},
         .slider = SliderRange{0.1, 10, true}},
        {.key = keys::sheet::damping,
         .label = Core::phrase("Damping"),
         .unit = "1/s",
         .help = Core::phrase("The drag on the moving sheet. The energy of its waves fades at this rate."),
         .limits = {0, 1e4},
         .slider = SliderRange{0, 50}},
        {.key = keys::sheet::resolution,
         .label = Core::phrase("Resolution"),
         .help = Core::phrase(
             "The standard grid suits itself to the ball: the first bounce is right to 2 mm at its lowest "
             "and 1 cm at its top, or a warning says otherwise. Each finer one takes eight times as long."),
         .kind = ValueKind::Choice,
         .fallback = std::string("standard"),
         .choices = {{"coarse", Core::phrase("Coarse")},
                     {"standard", Core::phrase("Standard")},
                     {"fine", Core::phrase("Fine")}},
         .applies = choosesItsGrid},
        {.key = keys::sheet::cells,
         .label = Core::phrase("Cells (0: auto)"),
         .help = Core::phrase("A grid of your own: an even number from 16. 0 leaves it to the resolution."),
         .kind = ValueKind::Integer,
         .limits = {0, mostCells}},
        spatial::massSpec(2),
        {.key = keys::vertical::ballRadius,
         .label = Core::phrase("Ball radius"),
         .unit = "m",
         .help = Core::phrase("A smaller ball sinks deeper, and needs a finer grid."),
         .fallback = 0.3,
         .limits = {1e-5, 1e3},
         .slider = SliderRange{0.05, 0.8}},
    };
    std::ranges::move(spatial::startSpecs({0, 1.3}, {0, 4}), std::back_inserter(table));
    table.push_back(gravitySpec(1e-6));
    return table;
}

Setup setupOf(const Parameters& parameters) {
    const State start = spatial::startOf(parameters);
    return {.outline = parameters.text(keys::sheet::frame) == "round" ? Outline::Round : Outline::Square,
            .size = parameters.number(keys::sheet::size),
            .tension = parameters.number(keys::sheet::tension),
            .density = parameters.number(keys::sheet::density),
            .damping = parameters.number(keys::sheet::damping),
            .gravity = parameters.number(keys::vertical::gravity),
            .mass = parameters.number(keys::spatial::mass),
            .radius = parameters.number(keys::vertical::ballRadius),
            .position = spatial::centreOf(start),
            .velocity = spatial::velocityOf(start)};
}

std::size_t cellsOf(const Parameters& parameters) {
    if (!choosesItsGrid(parameters)) {
        return parameters.count(keys::sheet::cells);
    }
    const std::size_t standard = standardCells(setupOf(parameters));
    const std::string& resolution = parameters.text(keys::sheet::resolution);
    return resolution == "coarse" ? standard / 2 : resolution == "fine" ? 2 * standard : standard;
}

std::vector<Problem> problemsOf(const Parameters& parameters) {
    const Setup setup = setupOf(parameters);
    if (2 * setup.radius >= setup.size) {
        return {{keys::vertical::ballRadius,
                 Core::tr("is {}; it must be less than {}, or the ball is as wide as the frame",
                          exactText(setup.radius), exactText(setup.size / 2))}};
    }
    if (setup.position.y() < setup.radius) {
        return {
            {keys::spatial::y,
             Core::tr(
                 "is {}; it must be at least the ball's radius of {}, or the ball starts inside the sheet "
                 "or below it",
                 exactText(setup.position.y()), exactText(setup.radius))}};
    }
    return problemsOfGrid(parameters, setup);
}

} // namespace bouncelab::sheet
