#include "core/orbits/orbit_choice.h"

#include "core/scenario/view_keys.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr std::size_t savedColumns = 4;

NumberKey endKey(OrbitFamily family) {
    return family == OrbitFamily::Vertical ? keys::view::orbitHeight : keys::view::orbitX;
}

} // namespace

ParameterTable orbitViewTable() {
    return {
        viewFlag(keys::view::orbitTool, Core::phrase("P&eriodic Orbits"),
                 Core::phrase("Draw a periodic orbit, and say whether it is stable."), false),
        {.key = keys::view::orbit,
         .label = Core::phrase("Orbit"),
         .help = Core::phrase("The periodic orbit that is drawn."),
         .kind = ValueKind::Choice,
         .fallback = std::string("vertical"),
         .choices = {{"vertical", Core::phrase("Vertical")},
                     {"two_bounce", Core::phrase("Two bounces")},
                     {"found", Core::phrase("Found by search")}}},
        viewNumber(keys::view::orbitHeight, "m", Core::phrase("The top of the vertical orbit."), 0.4,
                   {0, 1e10}),
        viewNumber(keys::view::orbitX, "m", Core::phrase("Where the two-bounce orbit meets the bowl."), 0.5,
                   {0, 1e10}),
        {.key = keys::view::foundOrbit,
         .label = Core::phrase("Found orbit"),
         .help = Core::phrase(
             "A state x, y, vx, vy on the orbit that a search found, and then its number of bounces."),
         .kind = ValueKind::Numbers,
         .fallback = std::vector<double>(),
         .limits = {-1e30, 1e30}},
    };
}

OrbitChoice chosenOrbit(const Parameters& view) {
    OrbitChoice choice{.family = view.chosen<OrbitFamily>(keys::view::orbit)};
    const std::vector<double>& found = view.numbers(keys::view::foundOrbit);
    if (choice.family != OrbitFamily::Found) {
        choice.end = view.number(endKey(choice.family));
    } else if (found.size() == savedColumns + 1 && found.back() >= 1 && found.back() <= mostOrbitBounces) {
        std::copy_n(found.begin(), savedColumns, choice.state.begin());
        choice.bounces = static_cast<std::size_t>(found.back());
    }
    return choice;
}

Parameters withOrbit(Parameters view, const OrbitChoice& choice) {
    view.set(keys::view::orbit,
             view.spec(keys::view::orbit).choices.at(static_cast<std::size_t>(choice.family)).key);
    if (choice.family == OrbitFamily::Found) {
        std::vector<double> found(choice.state.begin(), choice.state.begin() + savedColumns);
        found.push_back(static_cast<double>(choice.bounces));
        view.set(keys::view::foundOrbit, found);
    } else {
        view.set(endKey(choice.family), choice.end);
    }
    return view;
}

} // namespace bouncelab
