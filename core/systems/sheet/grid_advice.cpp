#include "core/systems/sheet/grid_advice.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/sheet/sheet_parameters.h"
#include "core/systems/sheet/underside.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab::sheet {

std::vector<Advice> adviceOnGrid(const Parameters& parameters) {
    const Setup setup = setupOf(parameters);
    const std::size_t cells = cellsOf(parameters);
    if (deepestDip(setup).slope > Underside::steepest) {
        return {
            {keys::vertical::ballRadius,
             Core::tr(
                 "This ball is so small and heavy that the sheet would hang almost straight down around it. "
                 "No grid follows that, so the depth is only rough.")}};
    }
    // Whoever chooses a coarser grid expects its larger errors, up to a point.
    const double allowed = cells < standardCells(setup) ? 4 : 1;
    const GridErrors errors = estimatedErrors(setup, cells);
    if (errors.lowest <= allowed * promisedErrors.lowest && errors.top <= allowed * promisedErrors.top) {
        return {};
    }
    const bool automatic = choosesItsGrid(parameters);
    Advice advice{automatic ? KeyName(keys::sheet::resolution) : KeyName(keys::sheet::cells)};
    const double dip = deepestDip(setup).depth;
    advice.message =
        errors.lowest > dip / 10
            ? Core::tr("A grid of {} cells across cannot resolve where this ball touches the sheet, so the "
                       "results are only rough.",
                       cells)
            : Core::tr("On a grid of {} cells across, the first bounce may be off by {} mm at its lowest "
                       "and {} mm at its top.",
                       cells, roundedText(1000 * errors.lowest, 2), roundedText(1000 * errors.top, 2));
    const Parameters standard =
        parameters.with(keys::sheet::cells, 0.0).with(keys::sheet::resolution, "standard");
    if (allowed > 1 && problemsOf(standard).empty()) {
        advice.remedyLabel = Core::tr("Use the Standard Grid");
        advice.remedy = standard;
    }
    return {advice};
}

} // namespace bouncelab::sheet
