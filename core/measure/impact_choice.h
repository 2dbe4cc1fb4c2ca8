#pragma once

#include "core/measure/impact_law.h"

#include <map>
#include <string>

namespace bouncelab {

/// An effect is hinted at if chance alone would give it less often than this.
inline constexpr double hintingChance = 0.05;

/// The laws of each shape for one set of impacts. Each is fitted when it is first asked for.
class LawsByShape {
public:
    LawsByShape(const Numbering& numbering, double timing) : numbering_(numbering), timing_(timing) {}

    const ImpactLaw& of(ImpactLaw::Shape shape);

private:
    const Numbering& numbering_;
    double timing_;
    std::map<ImpactLaw::Shape, ImpactLaw> fitted_;
};

/// Whether the times scatter about the law by a small part of a flight.
bool comesClose(const ImpactLaw& law, Points impacts);

/// The simplest law that the impacts give no evidence against. `wish` is a choice of the option
/// "restitution". Throws OpenQuestion if they are too few for it.
ImpactLaw chosenLaw(const Numbering& numbering, const std::string& wish, LawsByShape& laws);

/// Real balls have a slope and a bend, shown or not. So what the next would do to the fall counts as an
/// error.
void allowForUnshown(ImpactLaw& law, const ImpactLaw& richer);
/// A misread flight shifts all the later impacts, which the law of impacts does not allow for.
void allowForMisreadFlights(ImpactLaw& law, Points impacts);

} // namespace bouncelab
