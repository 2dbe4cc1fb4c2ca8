#include "ui/tools/instruments/instrument_views.h"

#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QHBoxLayout>

/// NAMEView(), which ui/tools/instruments/NAME defines.
#define BOUNCELAB_VIEW(name)                                                                                 \
    [] {                                                                                                     \
        extern InstrumentView name##View();                                                                  \
        return name##View();                                                                                 \
    }()

namespace bouncelab {
namespace {

/// The second column of the result against the first.
ChartSpec plainChart(const Analysis& analysis, const Parameters* /*playing*/) {
    std::vector<Point> points;
    analysis.writeRows(
        [&](std::initializer_list<double> row) { points.push_back({row.begin()[0], row.begin()[1]}); });
    ChartSeries dots = lineOf(std::move(points), theme::blue);
    dots.dots = true;
    dots.inOrderOfX = false;
    const std::vector<std::string> columns = analysis.columns();
    return {.x = {QString::fromStdString(columns.at(0))},
            .y = {QString::fromStdString(columns.at(1))},
            .series = {dots}};
}

QWidget* newPlainForm(const Instrument& instrument) {
    auto* form = new QWidget;
    auto* row = new QHBoxLayout(form);
    row->setContentsMargins({});
    for (const ParameterSpec& spec : instrument.settings) {
        if (spec.kind != ValueKind::Text && spec.kind != ValueKind::Numbers &&
            spec.kind != ValueKind::Records) {
            row->addWidget(newSettingField(KeyName(spec.key)));
        }
    }
    row->addStretch();
    return form;
}

} // namespace

InstrumentView viewOf(const Instrument& instrument) {
    for (const InstrumentView& view : {
             // clang-format off
             BOUNCELAB_VIEW(poincare),
             BOUNCELAB_VIEW(lyapunov),
             BOUNCELAB_VIEW(map),
             BOUNCELAB_VIEW(bifurcation),
             BOUNCELAB_VIEW(sweep),
             BOUNCELAB_VIEW(power),
             BOUNCELAB_VIEW(returnMap),
             BOUNCELAB_VIEW(outcomes),
             // clang-format on
         }) {
        if (view.instrument == &instrument) {
            return view;
        }
    }
    return {&instrument, plainChart,
            [&instrument](Document& /*document*/) { return newPlainForm(instrument); }};
}

ChartSpec instrumentChart(const Analysis& analysis, const Parameters* playing) {
    const double progress = analysis.progress(); // first, since the work goes on
    ChartSpec spec = viewOf(analysis.instrument()).chart(analysis, playing);
    const QString title = QString::fromStdString(analysis.scenario().title()).left(200);
    const QString name = translated(analysis.instrument().title);
    spec.title = title.isEmpty()                             ? name
                 : title.contains(name, Qt::CaseInsensitive) ? title
                                                             : title + QStringLiteral(": ") + name;
    spec.name = analysis.instrument().name;
    spec.madeWith = std::make_shared<const Parameters>(analysis.scenario().parameters);
    spec.varied = analysis.variedKeys();
    spec.progress = progress;
    hideCurves(spec, analysis.scenario().view);
    return spec;
}

DataTable instrumentTable(const Analysis& analysis) {
    DataTable table{.headers = analysis.columns()};
    table.columns.resize(table.headers.size());
    analysis.writeRows([&](std::initializer_list<double> row) {
        for (auto column = table.columns.begin(); const double cell : row) {
            (column++)->push_back(cell);
        }
    });
    return table;
}

} // namespace bouncelab
