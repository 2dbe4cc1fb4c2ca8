#include "ui/export/figure_page.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/scenario/figure_keys.h"
#include "core/scenario/lesson.h"
#include "ui/views/charts/figure_looks.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QCoreApplication>
#include <QFontDatabase>

namespace bouncelab {
namespace {

struct FigurePage {
    Q_DECLARE_TR_FUNCTIONS(FigurePage)
};

/// Empty for a value that says nothing: a flag that is off, an empty list, or a number that is unset or at
/// its usual 0.
QString captionEntry(const Parameters& parameters, const ParameterSpec& spec) {
    QString label = translated(spec.label);
    if (label.size() > 1 && label.at(1).isLower()) {
        label[0] = label.at(0).toLower();
    }
    const Value& value = parameters.value(spec.key);
    if (const auto* number = std::get_if<double>(&value); number != nullptr && parameters.isSet(spec.key)) {
        const QString unit =
            QString::fromStdString(spec.unit.starts_with("1/") ? spec.unit.substr(1) : spec.unit);
        return *number == 0 && value == spec.fallback ? QString()
                                                      : label + u'\u00A0' + displayNumber(*number, 6) +
                                                            (unit.isEmpty() ? unit : u'\u00A0' + unit);
    }
    if (spec.kind == ValueKind::Choice) {
        const Phrase choice = std::ranges::find(spec.choices, parameters.text(spec.key), &Choice::key)->label;
        return FigurePage::tr("%1 “%2”").arg(label, translated(choice).toLower());
    }
    if (const auto* records = std::get_if<Records>(&value); records != nullptr && !records->items().empty()) {
        return FigurePage::tr("%1 × %2").arg(records->items().size()).arg(label);
    }
    return value == Value(true) ? label : QString();
}

} // namespace

PictureSize sizeIn(const Parameters& figure, PictureSize usual) {
    namespace own = keys::figure;
    const auto valueOr = [&](NumberKey key, double other) {
        return figure.isSet(key) ? figure.number(key) : other;
    };
    const QSizeF paper = QSizeF(usual.pixels) * millimetresPerInch / usual.dpi;
    const double shape = paper.width() / paper.height();
    const double width = valueOr(own::width, valueOr(own::height, paper.height()) * shape);
    const double dpi = valueOr(own::dpi, usual.dpi);
    return {(QSizeF(width, valueOr(own::height, width / shape)) * dpi / millimetresPerInch).toSize(), dpi,
            valueOr(own::fontSize, usual.fontPoints)};
}

Parameters withPage(Parameters figure, PictureSize size, theme::Style style) {
    namespace own = keys::figure;
    for (const auto& [key, pixels] :
         {std::pair{own::width, size.pixels.width()}, {own::height, size.pixels.height()}}) {
        // The fewest digits that give the same pixels, so that 85 mm stay 85.
        int digits = 2;
        const auto length = [&, count = pixels] {
            return roundedTo(count * millimetresPerInch / size.dpi, digits);
        };
        while (qRound(length() * size.dpi / millimetresPerInch) != pixels) {
            ++digits;
        }
        figure.set(key, length());
    }
    figure.set(own::dpi, size.dpi);
    figure.set(own::fontSize, size.fontPoints);
    figure.set(own::style, figure.spec(own::style).choices.at(static_cast<std::size_t>(style)).key);
    return figure;
}

QString parameterCaption(const Scenario& scenario, const Parameters& parameters,
                         const std::vector<std::string>& varied) {
    const Secrets secrets(scenario);
    QStringList entries;
    for (const ParameterSpec& spec : parameters.table()) {
        const auto sets = [&](const std::string& key) { return parameters.ownerOf(key) == spec.key; };
        if (!spec.looksOnly && spec.appliesTo(parameters) && !secrets.hides(spec.key) &&
            std::ranges::none_of(varied, sets)) {
            entries << captionEntry(parameters, spec);
        }
    }
    entries.removeAll({});
    return FigurePage::tr("%1 with %2.")
        .arg(translated(scenario.model->info.title), entries.join(QStringLiteral(", ")));
}

Figure figureFrom(std::vector<FigureChart> charts, const Scenario& scenario, std::string_view page,
                  PictureSize size) {
    namespace own = keys::figure;
    const Parameters record = figureOf(scenario.figures, page);
    Figure figure{.style = record.chosen<theme::Style>(own::style),
                  .typeface = QString::fromStdString(record.text(own::typeface)).trimmed(),
                  .caption = QString::fromStdString(record.text(own::caption))};
    if (!figure.typeface.isEmpty() &&
        !QFontDatabase::families().contains(figure.typeface, Qt::CaseInsensitive)) {
        throw InputError(
            FigurePage::tr("The typeface “%1” is not installed. Among those that are: %2.")
                .arg(figure.typeface, QFontDatabase::families(QFontDatabase::Latin).mid(0, 8).join(u", "))
                .toStdString());
    }
    if (record.flag(own::listParameters)) {
        const ChartSpec& first = charts.front().spec;
        figure.caption += u' ' + (charts.size() == 1 && first.madeWith
                                      ? parameterCaption(scenario, *first.madeWith, first.varied)
                                      : parameterCaption(scenario, scenario.parameters));
    }
    for (FigureChart& chart : charts) {
        const Parameters looks = charts.size() == 1 ? record : figureOf(scenario.figures, chart.spec.name);
        figure.charts.push_back(dressed(std::move(chart), looks, size.dpi / 72 / size.density()));
    }
    if (charts.size() > 1 && record.flag(own::showTitle)) {
        figure.isTitleTyped = !record.text(own::title).empty();
        figure.title =
            QString::fromStdString(figure.isTitleTyped ? record.text(own::title) : scenario.title());
    }
    return figure;
}

QByteArray chartFile(const ChartSpec& spec, const Box& view, PictureFormat format, const Scenario& scenario,
                     PictureSize usual) {
    const std::string_view page = spec.name.empty() ? allChartsFigure : spec.name;
    const PictureSize size = sizeIn(figureOf(scenario.figures, page), usual);
    if (const QString fault = size.objection(); !fault.isEmpty()) {
        throw InputError(fault.toStdString());
    }
    return figureFile(figureFrom({{spec, view}}, scenario, page, size), size, format, scenario);
}

} // namespace bouncelab
