#include "core/systems/arena/outline.h"

#include "core/math/event_finder.h"

#include <boost/math/quadrature/gauss.hpp>

namespace bouncelab::arena {
namespace {

double lengthUpTo(const Span& span, double u) {
    return boost::math::quadrature::gauss<double, 10>::integrate(
        [&](double at) { return norm(span.spline.at(at).first); }, span.range.low, u);
}

double lengthOf(const Face& face) {
    const auto* span = std::get_if<Span>(&face);
    return span != nullptr ? lengthUpTo(*span, span->range.high) : sizeOf(face);
}

} // namespace

Outline::Outline(const World& world) : world_(world), starts_{0} {
    for (const Element& element : world.originals) {
        const auto copies =
            static_cast<double>(element.lattice ? element.lattice->rows * element.lattice->columns : 1);
        starts_.push_back(starts_.back() + (element.exit ? 0 : copies * lengthOf(element.face)));
    }
}

std::vector<double> Outline::lengthsOf(std::size_t pieces) const {
    std::vector<double> lengths(pieces);
    for (const Element& element : world_.originals) {
        lengths[element.piece] += starts_[element.original + 1] - starts_[element.original];
    }
    return lengths;
}

double Outline::coordinateOf(const Contact& contact) const {
    const Element& element = *contact.element;
    const double start = starts_[element.original];
    if (const auto* span = std::get_if<Span>(&contact.face)) {
        return start + lengthUpTo(*span, contact.near.parameter);
    }
    const auto* round = std::get_if<Round>(&contact.face);
    if (round == nullptr) {
        return start + contact.near.parameter;
    }
    // From the middle, so that rounding at an end does not come out at the other.
    const double half = round->isWhole ? std::numbers::pi : round->sweep / 2;
    const Point middle = leftOf(turned(round->from, heading(half)));
    const double within = round->radius * (half + std::atan2(cross(middle, contact.near.tangent),
                                                             dot(middle, contact.near.tangent)));
    if (!element.lattice) {
        return start + within;
    }
    const Lattice& lattice = *element.lattice;
    const Point offset = round->centre - std::get<Round>(element.face).centre;
    const std::int64_t row = std::llround(-offset.y / lattice.pitch.y);
    const std::int64_t column = std::llround(offset.x / lattice.pitch.x - lattice.indentOf(row));
    return start + static_cast<double>(row * lattice.columns + column) * sizeOf(contact.face) + within;
}

Outline::Place Outline::placeAt(double coordinate) const {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(starts_, coordinate) - starts_.begin()) - 1;
    const Element& element = world_.originals[index];
    const double within = coordinate - starts_[index];
    if (const auto* line = std::get_if<Line>(&element.face)) {
        return {line->from + line->along * within, line->along, &element};
    }
    if (const auto* span = std::get_if<Span>(&element.face)) {
        const auto shortfall = [&](double u) {
            return ValueAndSlope<double>{within - lengthUpTo(*span, u), -norm(span->spline.at(u).first)};
        };
        const Jet jet = span->spline.at(refineCrossing(shortfall, span->range.low, span->range.high));
        return {jet.place, unit(jet.first), &element};
    }
    const auto& round = std::get<Round>(element.face);
    const auto peg = static_cast<std::int64_t>(within / sizeOf(element.face));
    const Point centre =
        round.centre + (element.lattice ? element.lattice->offsetOf(peg / element.lattice->columns,
                                                                    peg % element.lattice->columns)
                                        : Point());
    const Point outward = turned(round.from, heading(within / round.radius));
    return {centre + outward * round.radius, leftOf(outward), &element};
}

} // namespace bouncelab::arena
