#include "core/systems/bowl/as_drawing.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/systems/arena/arena_model.h"
#include "core/systems/arena/piece.h"
#include "core/systems/bowl/setup.h"

#include <numbers>

namespace bouncelab::bowl {
namespace {

std::vector<arena::Piece> piecesOfBowl(const Setup& setup) {
    using enum arena::PieceType;
    const double r = setup.radius;
    const double d = setup.depth;
    const std::string name = Core::tr("Bowl");
    std::vector<arena::Piece> pieces;
    const auto addLine = [&](Point from, Point to, const std::string& called) {
        if (from != to) {
            pieces.push_back({.type = Segment, .points = {from, to}, .name = called});
        }
    };
    if (setup.shape == Shape::Wedge) {
        addLine({-r, d}, {0, 0}, name);
        addLine({0, 0}, {r, d}, name);
    } else if (setup.shape == Shape::Parabola) {
        // The quadratic curve through (0, 0), raised to the third degree.
        pieces.push_back(
            {.type = Curve, .points = {{{-r, d}, {-r / 3, -d / 3}, {r / 3, -d / 3}, {r, d}}}, .name = name});
    } else if (r == d) {
        pieces.push_back(
            {.type = Arc, .centre = {0, r}, .radius = r, .start = -std::numbers::pi, .end = 0, .name = name});
    } else if (setup.reach() <= d) {
        pieces.push_back({.type = Ellipse, .centre = {0, d}, .radii = {r, d}, .name = name});
        if (setup.ceiling > d) {
            return pieces;
        }
    } else {
        throw InputError(
            Core::tr("An arena has only whole ellipses, and these balls would hit the upper half: they can "
                     "rise to {} m, above the rim at {} m. Start them lower or more slowly, or make the "
                     "bowl deeper.",
                     roundedText(setup.reach(), 4), roundedText(d, 4)));
    }
    addLine({r, d}, {r, setup.ceiling}, Core::tr("Right wall"));
    addLine({r, setup.ceiling}, {-r, setup.ceiling}, Core::tr("Ceiling"));
    addLine({-r, setup.ceiling}, {-r, d}, Core::tr("Left wall"));
    return pieces;
}

} // namespace

std::optional<Parameters> asDrawing(const Parameters& parameters) {
    const Setup setup(parameters);
    std::vector<Parameters> records;
    std::ranges::transform(piecesOfBowl(setup), std::back_inserter(records), arena::recordOf);
    Parameters drawing = arenaModel().defaults();
    drawing.set(keys::arena::pieces, Records(std::move(records)));
    for (const auto& [key, value] : {std::pair{keys::arena::gravity, setup.gravity},
                                     {keys::arena::restitution, setup.restitution},
                                     {keys::arena::balls, static_cast<double>(setup.balls)},
                                     {keys::arena::spacing, setup.spacing},
                                     {keys::arena::x, setup.x},
                                     {keys::arena::y, setup.height},
                                     {keys::arena::vx, setup.vx},
                                     {keys::arena::vy, setup.vy}}) {
        drawing.set(key, value);
    }
    return drawing;
}

} // namespace bouncelab::bowl
