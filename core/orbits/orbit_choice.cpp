#include "core/orbits/orbit_choice.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr std::size_t savedColumns = 4;

const char* endKey(OrbitFamily family) {
    return family == OrbitFamily::Vertical ? "orbit_height" : "orbit_x";
}

} // namespace

OrbitChoice chosenOrbit(const Parameters& view) {
    const std::vector<Choice>& families = view.spec("orbit").choices;
    OrbitChoice choice;
    choice.family = static_cast<OrbitFamily>(std::ranges::find(families, view.text("orbit"), &Choice::key) -
                                             families.begin());
    const std::vector<double>& found = view.numbers("found_orbit");
    if (choice.family != OrbitFamily::Found) {
        choice.end = view.number(endKey(choice.family));
    } else if (found.size() == savedColumns + 1 && found.back() >= 1 && found.back() <= mostOrbitBounces) {
        std::copy_n(found.begin(), savedColumns, choice.state.begin());
        choice.bounces = static_cast<std::size_t>(found.back());
    }
    return choice;
}

Parameters withOrbit(Parameters view, const OrbitChoice& choice) {
    view.set("orbit", view.spec("orbit").choices.at(static_cast<std::size_t>(choice.family)).key);
    if (choice.family == OrbitFamily::Found) {
        std::vector<double> found(choice.state.begin(), choice.state.begin() + savedColumns);
        found.push_back(static_cast<double>(choice.bounces));
        view.set("found_orbit", found);
    } else {
        view.set(endKey(choice.family), choice.end);
    }
    return view;
}

} // namespace bouncelab
