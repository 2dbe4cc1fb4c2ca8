#include "ui/views/charts/run_names.h"

#include "core/base/numbers.h"
#include "core/scenario/lesson.h"
#include "core/scenario/record_paths.h"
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

QString valueText(const std::string& path, const Parameters& run, const std::vector<Parameters>& runs) {
    const ParameterSpec& spec = run.spec(path);
    if (spec.kind == ValueKind::Records) { // which has no short text, so the run that first has it names it
        const auto first =
            std::ranges::find(runs, run.value(path), [&](const Parameters& one) { return one.value(path); });
        return QChar(u'A' + static_cast<int>(first - runs.begin()));
    }
    if (spec.kind != ValueKind::Choice && !std::holds_alternative<double>(spec.fallback)) {
        return QString::fromStdString(describe(run.value(path)));
    }
    if (spec.kind == ValueKind::Choice) {
        return translated(std::ranges::find(spec.choices, run.text(path), &Choice::key)->label);
    }
    if (!run.isSet(path)) {
        return translated(spec.whenUnset);
    }
    return (displayNumber(run.number(path), digitsFor(path, runs)) + u' ' + QString::fromStdString(spec.unit))
        .trimmed();
}

/// The values within a list that differ between runs, if they are few; otherwise the list's own key.
std::vector<std::string> differencesIn(const std::string& list, const std::vector<Parameters>& runs) {
    constexpr std::size_t mostNamed = 2;
    std::vector<std::string> paths;
    for (const Parameters& other : runs) {
        for (const std::string& path :
             changedPaths(runs.front(), runs.front().with(list, other.value(list)))) {
            if (recordAt(other, path) == nullptr || other.spec(path).key == keys::record::type.name()) {
                return {list};
            }
            if (!other.spec(path).looksOnly && std::ranges::count(paths, path) == 0) {
                paths.push_back(path);
            }
            if (paths.size() > mostNamed) {
                return {list};
            }
        }
    }
    return paths;
}

} // namespace

QStringList runNames(const Scenario& scenario) {
    std::vector<Parameters> runs{scenario.parameters};
    runs.insert(runs.end(), scenario.pinned.begin(), scenario.pinned.end());
    const Secrets secrets(scenario);
    std::vector<QStringList> parts(runs.size());
    for (const ParameterSpec& spec : scenario.parameters.table()) {
        const auto differs = [&](const Parameters& other) {
            return other.value(spec.key) != runs.front().value(spec.key);
        };
        if (spec.looksOnly || std::ranges::none_of(runs, differs)) {
            continue;
        }
        for (const std::string& path :
             spec.kind == ValueKind::Records ? differencesIn(spec.key, runs) : std::vector{spec.key}) {
            const bool isChoice = runs.front().spec(path).kind == ValueKind::Choice;
            const QString label = QString::fromStdString(namedLabelOf(runs.front(), path)) +
                                  (isChoice ? QStringLiteral(": ") : QStringLiteral(" "));
            for (std::size_t i = 0; i < runs.size(); ++i) {
                if (spec.appliesTo(runs[i])) {
                    parts[i] << label + (secrets.hides(path) ? QStringLiteral("?")
                                                             : valueText(path, runs[i], runs));
                }
            }
        }
    }
    QStringList names;
    for (const QStringList& own : parts) {
        names << (own.isEmpty() ? RunNames::tr("This run") : own.join(QStringLiteral(", ")));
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
