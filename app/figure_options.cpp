#include "app/figure_options.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/scenario/figure_keys.h"
#include "core/scenario/parameter_json.h"
#include "ui/export/figure_page.h"

#include <QRegularExpression>

namespace bouncelab {
namespace {

void assignSize(Parameters& figure, const QString& text) {
    static const QRegularExpression form(
        QStringLiteral(R"(^\s*([\d.,]+)\s*(?:[x×]\s*([\d.,]+))?\s*(mm|cm|in|px)\s*$)"));
    const QRegularExpressionMatch match = form.match(text.toLower());
    const QString unit = match.captured(3);
    const double millimetres = unit == u"cm"   ? 10
                               : unit == u"in" ? millimetresPerInch
                               : unit == u"px" ? millimetresPerInch / sizeIn(figure).dpi
                                               : 1;
    figure.unset(keys::figure::height);
    for (int side = 1; side <= (match.captured(2).isEmpty() ? 1 : 2); ++side) {
        const NumberKey key = side == 1 ? keys::figure::width : keys::figure::height;
        const auto length = parseNumber(match.captured(side).toStdString());
        if (!length || objection(figure.spec(key), *length * millimetres)) {
            throw InputError(
                fmt::format("--image-size is {}; it must be a width, or a width and a height, of 1 to "
                            "20000 mm, with mm, cm, in or px, as in 85x60mm",
                            describe(text.toStdString())));
        }
        figure.set(key, *length * millimetres);
    }
}

Parameters withOptions(const CommandLine& line, Parameters figure) {
    for (const QString& setting : line.values("figure")) {
        try {
            const std::string key = setting.section(u'=', 0, 0).trimmed().toStdString();
            if (!setting.contains(u'=') || key == keys::figure::chart) {
                throw InputError(
                    "it must have the form KEY=VALUE, with a key such as title, x_label or legend");
            }
            assignText(figure, key, setting.section(u'=', 1).toStdString());
        } catch (const InputError& error) {
            throw InputError(fmt::format("--figure {}: {}", setting.left(100).toStdString(), error.what()));
        }
    }
    for (const auto& [option, key] :
         std::initializer_list<std::pair<const char*, KeyName>>{{"dpi", keys::figure::dpi},
                                                                {"font-size", keys::figure::fontSize},
                                                                {"font", keys::figure::typeface},
                                                                {"style", keys::figure::style}}) {
        if (const auto text = line.value(option)) {
            assignOption(figure, key, option, *text);
        }
    }
    if (const auto size = line.value("image-size")) {
        assignSize(figure, *size);
    }
    return figure;
}

} // namespace

QList<QCommandLineOption> figureOptions() {
    return {{"image-size",
             "of pictures, such as 85x60mm or 2000x1250px; default: the scenario's, or 169x106mm", "SIZE"},
            {"dpi", "their resolution; default: 300", "N"},
            {"font", "their typeface", "NAME"},
            {"font-size", "the size of their labels, in points; default: 10", "N"},
            {"style", "light, dark or print", "NAME"},
            {"figure", "sets another key of their figures, such as title, x_label or y_scale; repeatable",
             "KEY=VALUE"}};
}

Parameters withFigureOptions(const CommandLine& line, Parameters figures,
                             const std::vector<std::string>& charts) {
    for (const QCommandLineOption& option : charts.empty() ? figureOptions() : QList<QCommandLineOption>()) {
        if (const std::string name = option.names().front().toStdString(); line.isSet(name.c_str())) {
            throw InputError(fmt::format("--{} is for pictures, and none is asked for", name));
        }
    }
    for (const std::string& chart : charts) {
        const Parameters before = figureOf(figures, chart);
        const Parameters figure = withOptions(line, before);
        checkFigure(figure);
        if (const QString fault = sizeIn(figure).objection(); !fault.isEmpty()) {
            throw InputError(fault.toStdString());
        }
        if (figure != before) {
            figures = withFigure(figures, figure);
        }
    }
    return figures;
}

Parameters figuresForData(const CommandLine& line, const std::vector<ChartOrder>& orders) {
    const bool draws =
        std::ranges::any_of(orders, [](const ChartOrder& order) { return order.format.has_value(); });
    return withFigureOptions(line, Parameters(figuresTable()),
                             std::vector(draws ? 1 : 0, std::string(allChartsFigure)));
}

} // namespace bouncelab
