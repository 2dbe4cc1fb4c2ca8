#include "ui/tools/orbits/orbit_text.h"

#include "ui/widgets/drawing/ticks.h"

#include <QStringList>

namespace bouncelab {

QString OrbitText::word(Stability stability) {
    if (stability == Stability::Marginal) {
        return tr("Marginal");
    }
    return stability == Stability::Stable ? tr("Stable") : tr("Unstable");
}

QString OrbitText::multipliers(const Multipliers& multipliers) {
    const auto [first, second] = multipliers.values();
    if (multipliers.stability() == Stability::Marginal) {
        return tr("%1 and %1").arg(displayNumber(multipliers.sum / 2));
    }
    if (first.imag() == 0) {
        return tr("%1 and %2").arg(displayNumber(first.real()), displayNumber(second.real()));
    }
    const double real = std::round(first.real() * 1e10) / 1e10; // so that 0 does not read as 2e-16
    return tr("%1 ± %2i").arg(displayNumber(real + 0.0), displayNumber(first.imag()));
}

QString OrbitText::verdict(const PeriodicOrbit& orbit) {
    switch (orbit.multipliers.stability()) {
    case Stability::Stable:
        return tr("Stable: a small offset swings to and fro, and stays small.");
    case Stability::Marginal:
        return tr("Marginal: a small offset grows at most in proportion to time.");
    case Stability::Unstable:
        break;
    }
    return tr("Unstable: a small offset grows %1 times in each period.")
        .arg(displayNumber(std::abs(orbit.multipliers.values()[0])));
}

QString OrbitText::details(const PeriodicOrbit& orbit, const std::vector<Interval>& stableEnds) {
    const QString values = multipliers(orbit.multipliers);
    QStringList sentences{orbit.multipliers.stability() == Stability::Stable
                              ? tr("Multipliers %1, of size 1.").arg(values)
                              : tr("Multipliers %1.").arg(values),
                          tr("Period %1 s.").arg(displayNumber(orbit.period))};
    for (const Interval& range : stableEnds) {
        const QString text = orbit.choice.family == OrbitFamily::Vertical
                                 ? tr("Stable for heights from %1 to %2 m.")
                                 : tr("Stable for x from %1 to %2 m.");
        sentences << text.arg(displayNumber(range.low), displayNumber(range.high));
    }
    sentences << tr("The thin line is a path that starts a little to one side.");
    return sentences.join(u' ');
}

QString OrbitText::summary(const PeriodicOrbit& orbit) {
    return tr("%1, %2 s, μ = %3")
        .arg(word(orbit.multipliers.stability()), displayNumber(orbit.period),
             multipliers(orbit.multipliers));
}

QString OrbitText::endLabel(OrbitFamily family) {
    return family == OrbitFamily::TwoBounce ? tr("Bounce at x") : tr("Top at height");
}

} // namespace bouncelab
