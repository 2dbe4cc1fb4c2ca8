#include "ui/tools/measure/class/class_chart.h"

#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "ui/tools/measure/fit/fit_report.h"
#include "ui/widgets/style/phrase.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

struct ClassChart {
    Q_DECLARE_TR_FUNCTIONS(ClassChart)
};

/// How many letters all names share at one end, up to a break between words.
qsizetype sharedLetters(const QStringList& names, bool atEnd) {
    const auto letter = [atEnd](const QString& name, qsizetype i) {
        return name[atEnd ? name.size() - 1 - i : i];
    };
    qsizetype shared = 0;
    for (qsizetype i = 0;; ++i) {
        if (!std::ranges::all_of(names, [&](const QString& name) {
                return i + 1 < name.size() && letter(name, i) == letter(names.front(), i);
            })) {
            return shared;
        }
        shared = QStringView(u" -_./").contains(letter(names.front(), i)) ? i + 1 : shared;
    }
}

void addMean(ChartSpec& spec, const ClassMean& of, double top) {
    const double mean = of.mean->value;
    const Interval band{mean - *of.mean->error, mean + *of.mean->error};
    QColor pale = theme::sky;
    pale.setAlpha(80);
    spec.series.push_back({.name = ClassChart::tr("Mean of %1: %2").arg(of.count).arg(valueText(*of.mean)),
                           .colour = pale,
                           .bars = {band},
                           .isData = false});
    spec.series.back().own({{mean, top}});
    spec.series.push_back({.colour = theme::blue, .inOrderOfX = false, .isData = false, .behind = true});
    spec.series.back().own({{mean, 0}, {mean, top}});
    spec.x.atLeast = band;
}

} // namespace

QStringList shortNames(const std::vector<ClassRow>& rows) {
    constexpr qsizetype shortEnough = 22;
    QStringList names;
    for (const ClassRow& row : rows) {
        names << QString::fromStdString(row.file.name).simplified();
    }
    for (const bool atEnd : {true, false}) {
        if (names.size() > 1 && std::ranges::max(names, {}, &QString::size).size() > shortEnough) {
            const qsizetype shared = sharedLetters(names, atEnd);
            for (QString& name : names) {
                name = atEnd ? name.chopped(shared) : name.mid(shared);
            }
        }
    }
    return names;
}

ChartSpec classChart(const std::vector<ClassRow>& rows, const ClassMean& mean) {
    const QString label = translated(mean.quantity.label);
    // The lines are numbered from 1 upward, so that the mean's bar starts below the plot.
    const auto lines = static_cast<double>(mean.count);
    ChartSpec spec{.title = ClassChart::tr("The class — %1").arg(label),
                   .x = {.label = label, .unit = QString::fromUtf8(mean.quantity.unit)},
                   .y = {.range = Interval{0.3, lines + 0.7}}};
    QStringList names;
    std::array<std::vector<Point>, 2> dots; // without warnings, and with
    std::array<std::vector<Point>, 2> bars;
    const QStringList all = shortNames(rows);
    for (const ClassRow& row : rows) {
        if (const Estimate* result = countedIn(row, mean.quantity)) {
            const double y = lines - static_cast<double>(names.size());
            const std::size_t kind = row.hasWarnings() ? 1 : 0;
            names.prepend(all[&row - rows.data()]);
            dots.at(kind).push_back({result->value, y});
            const double error = result->error.value_or(0);
            bars.at(kind).insert(bars.at(kind).end(),
                                 {{result->value - error, y}, {result->value + error, y}, {NAN, NAN}});
        }
    }
    spec.y.names = QStringList(QString()) + names;
    for (const std::size_t kind : {0, 1}) {
        if (!dots.at(kind).empty()) {
            QColor colour = kind == 0 ? theme::text : theme::vermilion;
            spec.series.push_back({.colour = colour, .inOrderOfX = false});
            spec.series.back().own(bars.at(kind));
            colour.setAlpha(kind == 0 ? 255 : 190); // so that it differs in print too
            spec.series.push_back({.name = kind == 0 ? ClassChart::tr("Value ± standard error")
                                                     : ClassChart::tr("With a warning"),
                                   .colour = colour,
                                   .inOrderOfX = false,
                                   .dots = true});
            spec.series.back().own(dots.at(kind));
        }
    }
    if (mean.mean) {
        addMean(spec, mean, lines + 1);
    } else if (names.isEmpty()) {
        spec.note = ClassChart::tr("No value counts");
    }
    return spec;
}

PictureSize sizeForClass(const ClassMean& mean) {
    constexpr double lineHeight = 19; // in a drawing's pixels, like the next
    constexpr double frameHeight = 150;
    const PictureSize usual;
    PictureSize size{.dpi = mean.count > 200 ? usual.dpi / 2 : usual.dpi}; // within the limit of pixels
    const double height =
        std::max(usual.drawingSize().height(), frameHeight + lineHeight * static_cast<double>(mean.count));
    size.pixels = (QSizeF(usual.drawingSize().width(), height) * size.density()).toSize();
    return size;
}

Scenario scenarioForClass() {
    return newScenario(*catalogue().front());
}

} // namespace bouncelab
