#pragma once

#include "core/measure/curve_fit.h"
#include "core/measure/impact_numbering.h"
#include "core/measure/own_bounces.h"

#include <cmath>

namespace bouncelab {

/// A law fitted to impact times. It needs no gravity, because a speed is counted as the time of the fall
/// that gives it.
struct ImpactLaw {
    enum Index { Restitution, FallTime, Release, Slope, Bend };
    enum class Shape { Constant, Straight, Bent };

    CurveFit fit; ///< Its scatter is that of the times about `expected`.
    RestitutionLaw law;
    double chance = 1; ///< How often chance alone would give such a slope or, if it is bent, such a bend.
    /// The standard deviation of the bounces' restitutions about the law; 0 unless the times clearly show
    /// one.
    double spread = 0;
    /// The restitution's error if all the scatter comes from the bounces; 0 if the times rule that out.
    double errorIfUneven = 0;
    double evenScatter = 0; ///< Of the times about the law, if the bounces are taken as even.
    Values expected;        ///< Each impact's time, by the law and the impacts before it.
    Values times;           ///< Of every bounce up to the last, heard or not.
};

/// Allows for errors of timing, and for bounces that differ at random, which shift all the later times.
/// `timing` is about the most that the error of a time can be; 0 if that is not known.
ImpactLaw fitImpactLaw(const Numbering& numbering, ImpactLaw::Shape shape, double timing);

/// How well the likeliest law accounts for a set of impacts.
struct ImpactEvidence {
    double cost = HUGE_VAL;            ///< −2 ln of the probability density of the times.
    std::vector<std::size_t> suspects; ///< The impacts that miss most.
};

/// The density counts each time in units of `gap`. Needs 4 impacts.
ImpactEvidence evidenceFor(const Numbering& numbering, double gap, double timing);

} // namespace bouncelab
