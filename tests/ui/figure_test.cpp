#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "core/scenario/figure_keys.h"
#include "core/systems/catalogue.h"
#include "tests/app/command.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/export/figure_page.h"
#include "ui/tools/instruments/instrument_panel.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/views/charts/chart_style.h"
#include "ui/views/charts/figure_looks.h"
#include "ui/widgets/drawing/marked_text.h"
#include "ui/widgets/drawing/ticks.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QTextBlock>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using std::numbers::pi;

namespace {

/// With subscripts in round brackets, and superscripts in square ones.
QString levelsOf(const QString& marked) {
    QTextDocument document;
    setText(document, marked, true);
    QString text;
    for (auto part = document.firstBlock().begin(); !part.atEnd(); ++part) {
        const auto level = part.fragment().charFormat().verticalAlignment();
        text += QString(level == QTextCharFormat::AlignSubScript     ? "(%1)"
                        : level == QTextCharFormat::AlignSuperScript ? "[%1]"
                                                                     : "%1")
                    .arg(part.fragment().text());
    }
    return text;
}

QString labelsOf(const std::vector<Tick>& ticks) {
    QStringList labels;
    std::ranges::transform(ticks, std::back_inserter(labels), &Tick::label);
    return labels.join(' ');
}

FigureChart lineChart(std::vector<Point> points) {
    ChartSpec spec{.x = {"Time", "s"}, .y = {"Height", "m"}, .series = {{.colour = theme::blue}}};
    spec.series.front().own(std::move(points));
    return {spec, naturalView(spec)};
}

FigureChart dressedIn(const FigureChart& chart, Changes looks) {
    return dressed(chart, changed(Parameters(figureTable()), looks), 1);
}

void awaitAnalysis(const WindowDriver& lab) {
    const Analyser& analyser = lab.find<InstrumentPanel>("instrumentPanel").analyser();
    WindowDriver::waitUntil([&] { return analyser.analysis() && !analyser.isRunning(); });
}

/// Fields of the figure's tabs are inside a ParameterField of that name.
WindowDriver::Answer setUp(const Fields& looks, const Fields& page) {
    return [=](QWidget& dialog) {
        for (const auto& [name, text] : looks) {
            const auto* field = dialog.findChild<QWidget*>(name);
            if (auto* choice = field->findChild<QComboBox*>()) {
                choice->setCurrentText(text);
                emit choice->activated(choice->currentIndex());
            } else if (auto* typed = field->findChild<QLineEdit*>()) {
                QTest::keyClicks(typed, text);
            } else {
                field->findChild<QAbstractButton*>()->click();
            }
        }
        WindowDriver::fillIn(page)(dialog);
    };
}

} // namespace

/// The figure editor, and the same figures from the command line.
class FigureTest : public QObject {
    Q_OBJECT

private slots:
    void marksGiveGreekAndScriptsAndAllElseStays() {
        QCOMPARE(flattened("\\dot{\\theta}_0, \\ddot{x}"), "θ\u03070, x\u0308");
        QCOMPARE(levelsOf(R"(\omega_0^2 / \Gamma (s^{-1}), x_{max}, T_\infty, v_x)"),
                 "ω(0)[2] / Γ (s[−1]), x(max), T(\\infty), v(x)");
        for (const QString plain :
             {"run_one", "<b>a</b> & $5", R"(C:\data\new)", "_a ^b", "x_{", "100%", "a^"}) {
            QCOMPARE(levelsOf(plain), plain);
        }
        QCOMPARE(levelsOf(R"(run\_1 \\pi)"), R"(run_1 \pi)");
    }

    void anglesHaveTicksInPi() {
        QCOMPARE(labelsOf(angleTicks({0, 2 * pi}, 5)), "0 π/2 π 3π/2 2π");
        QCOMPARE(labelsOf(angleTicks({-1.1, 1.1}, 5)), "−π/3 −π/6 0 π/6 π/3");
        QCOMPARE(labelsOf(angleTicks({0, 70}, 5)), "0 5π 10π 15π 20π");
        QCOMPARE(labelsOf(angleTicks({1, 1.02}, 2.5)), "1 1.01 1.02");
        VERIFY_NEAR(angleTicks({0, 2 * pi}, 5).at(3).value, 1.5 * pi, 1e-14);
    }

    void scalesAndRangesAreThoseAskedFor() {
        const FigureChart chart = lineChart({{0, 1000}, {1, 100}, {10, 0}, {100, 0.1}});
        const FigureChart logs =
            dressedIn(chart, {{"x_scale", "log"}, {"y_scale", "log"}, {"y_from", 0.01}, {"x_to", 1e3}});
        const std::span<const Point> points = logs.spec.series.front().points;
        QVERIFY(points.size() == 3 && points[0] == Point(0, 2) && std::isnan(points[1].y) &&
                points[2] == Point(2, -1));
        QVERIFY(logs.view.y.low == -2 && logs.view.x.high == 3 && logs.view.x.low <= 0);
        QCOMPARE(dressedIn(logs, {{"y_scale", "linear"}}).spec.series.front().points[0].y, 100.0);
        QVERIFY_THROWS_EXCEPTION(InputError, dressedIn(chart, {{"x_from", 500.0}}));
        QVERIFY_THROWS_EXCEPTION(InputError, dressedIn(lineChart({{0, -5}, {1, -4}}), {{"y_scale", "log"}}));

        // The border between two cells, at x = 10, lies halfway along a logarithmic axis from 1 to 100.
        const auto cells = HeatRaster({{0, 20}, {0, 1}}, 2, {0, 1, 0, 1}).onLogAxis(Qt::Horizontal);
        const QImage image = cells->draw({{0, 2}, {0, 1}}, {100, 2}, 1, theme::Style::Light);
        QVERIFY(image.pixel(49, 0) == kindColour(0) && image.pixel(50, 0) == kindColour(1));
    }

    void linesMarkersGridAndLegendShow() {
        FigureChart chart = lineChart({{0, 0.5}, {1, 0.5}});
        const auto picture = [&](Changes looks) {
            return figureImage({.charts = {dressedIn(chart, looks)}}, {{800, 500}, 96, 9.75});
        };
        const auto ink = [&](Changes looks) {
            return static_cast<double>(pixelsOf(picture(looks), theme::blue).size());
        };
        VERIFY_NEAR(ink({{"line_width", 8.0}}) / ink({{"line_width", 4.0}}), 2, 0.35);
        QVERIFY(ink({{"markers", "squares"}, {"marker_size", 20.0}}) > ink({}) + 500);
        QVERIFY(picture({{"grid", false}}) != picture({}));
        chart.spec.series.push_back({.name = "Swatch", .isData = false, .swatch = 2});
        const auto swatchAt = [&](const char* place) {
            return pixelsOf(picture({{"legend", place}}), kindColour(2)).value(0);
        };
        QVERIFY(swatchAt("top_left").x() < 200 && swatchAt("top_left").y() < 100);
        QVERIFY(swatchAt("bottom_right").x() > 600 && swatchAt("bottom_right").y() > 350);
        QVERIFY(swatchAt("none").isNull());
    }

    void coloursSurviveGreyPrint() {
        for (std::size_t a = 0; a < 8; ++a) {
            QVERIFY(std::abs(qGray(kindColour(a)) - qGray(kindColour(quietKind))) >= 15);
            for (std::size_t b = 0; b < a; ++b) {
                QVERIFY(std::abs(qGray(kindColour(a)) - qGray(kindColour(b))) >= (a < 6 ? 25 : 14));
            }
        }
        std::vector<ChartSeries> lines;
        for (const QColor colour :
             {theme::blue, theme::orange, theme::green, theme::text, theme::vermilion}) {
            lines.push_back({.name = colour.name(), .colour = colour});
        }
        tellApartInGrey(lines);
        for (const ChartSeries& a : lines) {
            for (const ChartSeries& b : lines) {
                QVERIFY(&a == &b || a.dashes != b.dashes ||
                        std::abs(qGray(a.colour.rgb()) - qGray(b.colour.rgb())) >= 40);
            }
        }
    }

    void aMapOfSpaceHasEqualScales() {
        WindowDriver lab;
        Scenario scenario = scenarioOf(modelNamed("bowl"));
        scenario.analysis.set("map_size", 16.0);
        scenario.view.set("instrument", "map");
        lab.load(scenario);
        awaitAnalysis(lab);
        ChartView& chart = chartIn(lab, "instrumentPanel");
        for (const Box box : {Box{{-1, 1}, {0, 1}}, Box{{0, 1}, {0, 1}}}) {
            chart.zoomTo(box);
            const QRectF plot = chart.chart()->plotArea();
            QVERIFY(chart.chart()->view() == box);
            VERIFY_NEAR(plot.width(), plot.height() * box.x.length() / box.y.length(), 3);
        }
    }

    void aResonanceCurveTakesOneKey() {
        WindowDriver lab;
        lab.openPreset("resonance");
        lab.press(Qt::Key_5, Qt::ControlModifier);
        awaitAnalysis(lab);
        ChartView& chart = chartIn(lab, "instrumentPanel");
        const ChartSpec spec = chart.spec();
        QVERIFY(spec.x.label == "Drive frequency" && spec.y.label == "Amplitude" &&
                spec.series.at(1).name == "Theory");
        for (const ChartSeries& series : std::span(spec.series).first(2)) {
            const Point peak =
                *std::ranges::min_element(series.points, {}, [](Point at) { return std::abs(at.x - 1); });
            VERIFY_NEAR(peak.y, 0.05 * 2 * pi / 0.4, 1e-4);
        }
        emit chart.clicked({1.2, 0});
        VERIFY_NEAR(lab.scenario().parameters.number("drive_frequency"), 1.2, 1e-12);
    }

    void theBasinsBecomeAPdfOf85MillimetresWhichTheCommandLineRepeats() {
        WindowDriver lab;
        lab.openPreset("basins-of-the-double-well");
        lab.type("outcomes_size", "32");
        awaitAnalysis(lab);
        const Fields page{{"title", ""},    {"units", "mm"},   {"width", "85"},
                          {"height", "85"}, {"fontSize", "8"}, {"format", "PDF"}};
        lab.expect(
            {setUp({{"x_label", "x_0 (m)"}, {"y_label", R"(\omega_{in})"}, {"caption_parameters", ""}}, page),
             WindowDriver::chooseFile(lab.path("basins.pdf"))});
        lab.trigger("exportFigure");
        const QString text = outputOf("pdftotext", {lab.path("basins.pdf"), "-"}).simplified();
        QVERIFY2(text.contains("ω") && text.contains("1-cycle at −0.95 m") &&
                     text.contains("drive force 0.22") && !text.contains("Basins") &&
                     !text.contains("start height", Qt::CaseInsensitive),
                 qPrintable(text));
        QVERIFY(outputOf("pdfinfo", {lab.path("basins.pdf")}).contains("241 x 241 pts")); // 85.02 mm

        lab.expect(
            {WindowDriver::fillIn({{"format", "PNG"}}), WindowDriver::chooseFile(lab.path("window.png"))});
        lab.trigger("exportFigure");
        lab.window().document().saveAs(lab.path("basins.bounce"));
        const CommandFolder folder;
        QCOMPARE(
            folder.run({"analyze", "outcomes", lab.path("basins.bounce"), "--image", "saved.png"}).status, 0);
        QCOMPARE(folder
                     .run({"analyze", "outcomes", presetFile("59-basins-of-the-double-well"), "--size", "32",
                           "--image", "asked.png", "--image-size", "8,5 x 8.5cm", "--font-size", "8",
                           "--figure", "show_title=false", "--figure", "x_label=x_0 (m)", "--figure",
                           R"(y_label=\omega_{in})", "--figure", "caption_parameters=true"})
                     .status,
                 0);
        const QImage window(lab.path("window.png"));
        QCOMPARE(window.size(), QSize(1004, 1004));
        QVERIFY(QImage(folder.path("asked.png")) == QImage(folder.path("saved.png")));
        QVERIFY(QImage(folder.path("saved.png")) == window);
        lab.trigger("undo");
        QVERIFY(!hasFigure(lab.scenario().figures, "outcomes"));
    }

    void theCommandLineNamesWhatIsWrongAndGivesAChartsData() {
        const CommandFolder folder;
        const QStringList run{"run", presetFile("30-tennis-ball"), "--until", "1"};
        for (const auto& [options, words] : std::initializer_list<std::pair<QStringList, const char*>>{
                 {{"--image-size", "85"}, "mm, cm, in or px"},
                 {{"--image-size", "20x20mm"}, "needs at least"},
                 {{"--style", "grey"}, "light, dark, print"},
                 {{"--font", "No Such Face"}, "not installed"},
                 {{"--figure", "x_lable=t"}, "mean \"x_label\""},
                 {{"--figure", "y_from=9"}, "must end above"}}) {
            const Outcome outcome = folder.run(run + QStringList{"--chart", "height=h.png"} + options);
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(words), qPrintable(outcome.errors));
        }
        QVERIFY(!QFile::exists(folder.path("h.png")));
        QCOMPARE(folder.run(run + QStringList{"--chart", "height=h.csv"}).status, 0);
        const QList<QByteArrayList> rows = folder.cells("h.csv");
        QCOMPARE(rows.front().join(','), "Time (s),Height (m)");
        VERIFY_NEAR(rows.at(20)[1].toDouble(), 5 - 9.81 / 2 * std::pow(rows.at(20)[0].toDouble(), 2), 1e-14);
    }
};

QTEST_MAIN(FigureTest)
#include "figure_test.moc"
