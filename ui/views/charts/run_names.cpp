#include "ui/views/charts/run_names.h"

#include "core/base/numbers.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QCoreApplication>

#include <algorithm>

namespace bouncelab {
namespace {

struct RunNames {
    Q_DECLARE_TR_FUNCTIONS(RunNames)
};

/// The fewest digits, from 4, that tell a key's different values apart.
int digitsFor(const std::string& key, const std::vector<Parameters>& runs) {
    int digits = 4;
    for (const Parameters& a : runs) {
        for (const Parameters& b : runs) {
            while (digits < 17 && a.number(key) != b.number(key) &&
                   roundedText(a.number(key), digits) == roundedText(b.number(key), digits)) {
                ++digits;
            }
        }
    }
    return digits;
}

QString valueText(const ParameterSpec& spec, const Parameters& run, const std::vector<Parameters>& runs) {
    if (spec.kind == ValueKind::Records) { // which has no short text, so the run that first has it names it
        const auto first = std::ranges::find(runs, run.value(spec.key),
                                             [&](const Parameters& one) { return one.value(spec.key); });
        return QChar(u'A' + static_cast<int>(first - runs.begin()));
    }
    if (spec.kind != ValueKind::Choice && !std::holds_alternative<double>(spec.fallback)) {
        return QString::fromStdString(describe(run.value(spec.key)));
    }
    if (spec.kind == ValueKind::Choice) {
        return translated(std::ranges::find(spec.choices, run.text(spec.key), &Choice::key)->label);
    }
    return (displayNumber(run.number(spec.key), digitsFor(spec.key, runs)) + u' ' +
            QString::fromStdString(spec.unit))
        .trimmed();
}

} // namespace

QStringList runNames(const Scenario& scenario) {
    std::vector<Parameters> runs{scenario.parameters};
    runs.insert(runs.end(), scenario.pinned.begin(), scenario.pinned.end());
    QStringList names;
    for (const Parameters& run : runs) {
        QStringList parts;
        for (const ParameterSpec& spec : run.table()) {
            const auto differs = [&](const Parameters& other) {
                return other.value(spec.key) != run.value(spec.key);
            };
            if (!spec.looksOnly && spec.appliesTo(run) && std::ranges::any_of(runs, differs)) {
                parts << translated(spec.label) +
                             (spec.kind == ValueKind::Choice ? QStringLiteral(": ") : QStringLiteral(" ")) +
                             valueText(spec, run, runs);
            }
        }
        names << (parts.isEmpty() ? RunNames::tr("This run") : parts.join(QStringLiteral(", ")));
    }
    return names;
}

QString trustSentence(const TrustHorizon& horizon, const Scenario& scenario) {
    return RunNames::tr("Trust horizon: after %1 s (%2 bounces) rounding has moved ball %3 by %4. "
                        "From there its path is a typical one, but no longer that of its start.")
        .arg(displayNumber(horizon.t, 3))
        .arg(horizon.events)
        .arg(scenario.followedBody())
        .arg(displayLength(roundedTo(horizon.distance, 1)));
}

} // namespace bouncelab
