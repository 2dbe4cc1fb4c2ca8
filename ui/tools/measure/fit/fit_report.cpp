#include "ui/tools/measure/fit/fit_report.h"

#include "core/base/numbers.h"
#include "ui/export/companion.h"
#include "ui/export/table_export.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/widgets/drawing/ticks.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <map>

namespace bouncelab {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(FitReport)
};

QString summaryOf(const FitResult& fit) {
    const auto [unit, factor] = residualUnit(fit);
    return Words::tr(
               "%1 of %2 points used; they scatter by %3. ± is one standard error, and twice that holds "
               "the truth 95 times in 100.")
        .arg(fit.usedCount())
        .arg(fit.points.size())
        .arg((displayNumber(factor * fit.scatter, 2) + u' ' + unit).trimmed());
}

double toPlaces(double value, std::optional<int> places) {
    const std::string text =
        places ? QString::number(value, 'f', std::clamp(*places, 0, 15)).toStdString() : roundedText(value);
    return plainNumber(text).value_or(value);
}

/// As valueText(), but an error that starts with 3 or more keeps only that digit.
QString shortValueText(const Estimate& estimate) {
    const int places = placesOf(estimate).value_or(0);
    if (places < 1 || places > 7 || estimate.error.value_or(0) * std::pow(10.0, places) < 30) {
        return valueText(estimate);
    }
    const double value = toPlaces(estimate.value, places - 1) + 0.0; // which takes the sign from a zero
    return QStringLiteral("%1 ± %2 %3")
        .arg(value, 0, 'f', places - 1)
        .arg(estimate.error.value_or(0), 0, 'f', places - 1)
        .arg(QString::fromStdString(estimate.unit))
        .replace(u'-', u'−')
        .trimmed();
}

} // namespace

QString statementOf(const FitResult& fit, std::string_view key) {
    static const std::map<std::string_view, const char*> symbols{{"restitution", "e"},
                                                                 {"restitution_slope", "de/dv"},
                                                                 {"gravity", "g"},
                                                                 {"height", "h"},
                                                                 {"frequency", "f"}};
    const auto estimate = std::ranges::find(fit.estimates, key, &Estimate::key);
    if (estimate == fit.estimates.end() || !estimate->known) {
        return {};
    }
    const QString text = QStringLiteral("%1 = %2").arg(
        symbols.contains(key) ? QString::fromLatin1(symbols.at(key))
                              : QString::fromStdString(estimate->label).toLower(),
        shortValueText(*estimate));
    if (key == "restitution" && fit.law.slope != 0) {
        const Estimate& speed = fit.estimate("reference_speed");
        return speed.known ? Words::tr("%1 at %2").arg(text, valueText(speed))
                           : Words::tr("%1 at the mean speed").arg(text);
    }
    return key == "gravity" && !estimate->error ? Words::tr("%1 (assumed)").arg(text) : text;
}

bool isWorthShowing(const Estimate& estimate, const FitResult& fit) {
    const bool isPlace = estimate.key == "floor" || estimate.key == "rest_height";
    return estimate.known ? !(isPlace && fit.isFromPixels)
                          : estimate.key == "gravity" || estimate.key == "height";
}

QString valueText(const Estimate& estimate) {
    return estimate.known
               ? withTrueMinus(QString::fromStdString(withError(estimate) + " " + estimate.unit)).trimmed()
               : Words::tr("unknown");
}

const std::string& measuredUnit(const FitResult& fit) {
    return fit.model == "impacts" || isTimedByHand(fit.model) ? fit.timeUnit : fit.heightUnit;
}

std::pair<QString, double> residualUnit(const FitResult& fit) {
    const std::string& unit = measuredUnit(fit);
    return unit == "s"   ? std::pair{Words::tr("ms"), 1000.0}
           : unit == "m" ? std::pair{Words::tr("mm"), 1000.0}
                         : std::pair{QString::fromStdString(unit), 1.0};
}

QString reportOf(const FitResult& fit) {
    const auto notes = std::ranges::find(fit.remarks, false, &Remark::warning);
    QStringList parts{remarksText({fit.remarks.begin(), notes}), summaryOf(fit),
                      remarksText({notes, fit.remarks.end()})};
    parts.removeAll({});
    return parts.join(u'\n');
}

QString resultCells(const FitResult& fit, const std::string& name) {
    CsvText text('\t', localDecimalMark());
    const auto addRow = [&](const QStringList& cells) {
        for (const QString& cell : cells) {
            text.text(cell.toStdString());
        }
        text.endRow();
    };
    addRow({Words::tr("Quantity"), Words::tr("Value"), Words::tr("Standard error"), Words::tr("Unit")});
    for (const Estimate& estimate : fit.estimates) {
        const std::optional<int> places = placesOf(estimate);
        text.text(estimate.label);
        text.number(estimate.known ? toPlaces(estimate.value, places) : NAN);
        text.number(estimate.known && estimate.error ? toPlaces(*estimate.error, places) : NAN);
        text.text(estimate.unit);
        text.endRow();
    }
    addRow({Words::tr("Data"), QString::fromStdString(name)});
    addRow({Words::tr("Program"), programAndVersion()});
    for (const QString& line : reportOf(fit).split(u'\n')) {
        addRow({line});
    }
    return QString::fromStdString(text.content());
}

} // namespace bouncelab
