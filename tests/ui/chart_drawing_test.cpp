#include "core/run/run.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/export/figure_page.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_heading.h"
#include "ui/views/charts/run_charts.h"
#include "ui/widgets/drawing/strokes.h"

#include <QGraphicsScene>
#include <QGraphicsTextItem>
#include <QMouseEvent>
#include <QPainter>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Medium = ChartCanvas::Medium;

/// A chart, laid out in a scene of its own.
struct LaidOut {
    LaidOut(const ChartSpec& spec, QSizeF size, Medium medium = Medium::File)
        : canvas(new ChartCanvas(medium)) {
        scene.addItem(canvas);
        canvas->resize(size);
        canvas->display(spec, naturalView(spec));
        canvas->settle();
    }

    QGraphicsScene scene;
    ChartCanvas* canvas;
};

QImage painted(QSize size, const std::function<void(QPainter&)>& paint) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter);
    return image;
}

QStringList legendOf(const ChartSpec& spec) {
    QStringList names;
    for (const ChartSeries& series : spec.series) {
        names << series.name;
    }
    return names;
}

QStringList labelsOf(const std::vector<Tick>& ticks) {
    QStringList labels;
    for (const Tick& tick : ticks) {
        labels << tick.label;
    }
    return labels;
}

ChartSpec emptyChart(const QString& label, Interval x, Interval y) {
    return {.x = {"Time", "s", x}, .y = {label, "m/s", y}};
}

/// The first and last column of the longest unbroken line in the colour of an axis, in each row that has one.
QList<std::pair<int, int>> axesIn(const QImage& picture) {
    QList<std::pair<int, int>> axes;
    for (int y = 0; y < picture.height(); ++y) {
        const QList<QPoint> line = pixelsOf(picture.copy(0, y, picture.width(), 1), theme::faintText);
        if (line.size() > picture.width() / 2) {
            axes.emplace_back(line.front().x(), line.back().x());
        }
    }
    return axes;
}

} // namespace

/// Whether a chart tells the truth, and all of it, at any size and density.
class ChartDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void aRangeWithoutLengthGivesWayToTheData() {
        for (const Interval range : {Interval{3, 3 + 1e-30}, Interval{0, HUGE_VAL}, Interval{NAN, NAN}}) {
            ChartSpec spec = emptyChart(QStringLiteral("Speed"), range, range);
            spec.series.emplace_back().own({{3, 3}});
            const Box view = naturalView(spec);
            QVERIFY(view.x.low < 3 && view.x.high > 3 && view.x.high < 4);
            QVERIFY(view.y.low < 3 && view.y.high > 3 && view.y.high < 4);
        }
    }

    void noLegendChangesAsARunPlays() {
        for (const Preset& preset : presets()) {
            Scenario scenario = preset.scenario;
            if (scenario.bodyCount() > 16) {
                scenario.parameters.set("balls", 16.0);
            }
            Run run(scenario, {.trust = false});
            Recording recording;
            std::map<std::string, QStringList> legends;
            for (const double share : {0.0, 0.1, 1.0}) {
                while (!run.advanceTo(share * std::min(scenario.duration(), 20.0), Deadline::max())) {
                }
                recording.append(run.takeRecording());
                const RunData data{scenario, recording, run.simulation().sample(0), run.stage().get(), true};
                for (const Chart& kind : chartsOf(scenario.model->info)) {
                    const QStringList legend = legendOf(runChart(kind.name, data));
                    QVERIFY2(legend == legends.try_emplace(kind.name, legend).first->second,
                             qPrintable(preset.name + ": " + legend.join(u'|')));
                }
            }
            // The simulation's own energies say whether the legend has guessed right.
            for (const auto& [channel, name] :
                 {std::pair{ElasticChannel, "Elastic"}, {WorkChannel, "Work"}}) {
                const bool occurs = std::ranges::any_of(recording.body.channels[channel].points(),
                                                        [](Point point) { return point.y != 0; });
                QVERIFY2(!occurs || legends["energy"].contains(name) || !scenario.pinned.empty(),
                         qPrintable(preset.name));
            }
            if (preset.name == "tennis-ball") {
                QCOMPARE(legends["energy"], (QStringList{"Kinetic", "Gravitational", "Total", "Lost"}));
            }
        }
    }

    void aLineCoversWhatQtsOwnPenCovers() {
        QPolygonF line;
        for (int i = 0; i <= 300; ++i) {
            line << QPointF(10 + 0.6 * i, 90 - 80 * std::abs(std::sin(i * i / 4000.0)));
        }
        line << QPointF(190, 5); // a jump
        const QPen pen(Qt::black, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
        for (const double scale : {1.0, 3.2}) {
            // Qt's pen counts twice what it covers twice within a pixel, so it paints larger and is shrunk.
            const auto inScale = [&](int finer, const auto& paint) {
                const QSize size = QSize(200, 100) * scale;
                const QImage image = painted(size * finer, [&](QPainter& painter) {
                    painter.scale(scale * finer, scale * finer);
                    painter.setPen(pen);
                    paint(painter);
                });
                return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            };
            const QImage own =
                inScale(1, [&](QPainter& painter) { stroke(painter, {line}, pen, {0, 0, 200, 100}); });
            const QImage qts = inScale(6, [&](QPainter& painter) { painter.drawPolyline(line); });
            int worst = 0;
            for (int y = 0; y < own.height(); ++y) {
                for (int x = 0; x < own.width(); ++x) {
                    worst = std::max(worst, std::abs(qRed(own.pixel(x, y)) - qRed(qts.pixel(x, y))));
                }
            }
            QVERIFY2(worst <= 64, qPrintable(QString::number(worst))); // an edge within a quarter of a pixel
        }
    }

    void aDenseCurveShowsItsEnvelopeItsOneSpikeAndItsGap() {
        constexpr int count = 120000;
        const auto envelope = [](double t) { return 0.2 + 0.5 * t; };
        std::vector<Point> points;
        for (int i = 0; i <= count; ++i) {
            const double t = 1.0 * i / count;
            points.push_back(
                {t, t > 0.7 && t < 0.72 ? qQNaN() : envelope(t) * std::sin(i * std::numbers::pi / 8)});
        }
        points[count / 4].y = 0.95;
        ChartSpec spec = emptyChart("Speed", {0, 1}, {-1, 1});
        spec.series = {{.colour = theme::blue, .points = points}};
        const QSize size(640, 400);
        for (const Medium medium : {Medium::Screen, Medium::File}) {
            LaidOut chart(spec, size, medium);
            const QImage picture = painted(size, [&](QPainter& painter) {
                const QRectF all({}, size);
                medium == Medium::File ? paintFigure(painter, size, {.charts = {{spec, naturalView(spec)}}})
                                       : chart.scene.render(&painter, all, all);
            });
            const auto inkAt = [&](double t) {
                return pixelsOf(
                    picture.copy(qFloor(chart.canvas->positionOf({t, 0}).x()), 0, 1, size.height()),
                    theme::blue);
            };
            for (const double t : {0.05, 0.4, 0.6, 0.99}) {
                const QList<QPoint> ink = inkAt(t);
                QVERIFY(!ink.isEmpty() && ink.size() == ink.back().y() - ink.front().y() + 1);
                VERIFY_NEAR(ink.front().y() + 0.5, chart.canvas->positionOf({t, envelope(t)}).y(), 1.5);
                VERIFY_NEAR(ink.back().y() + 0.5, chart.canvas->positionOf({t, -envelope(t)}).y(), 1.5);
            }
            VERIFY_NEAR(inkAt(0.25).front().y() + 0.5, chart.canvas->positionOf({0, 0.95}).y(), 1.5);
            QVERIFY(inkAt(0.71).isEmpty());
        }
    }

    void aLineThatRetracesItselfKeepsItsOneExcursion() {
        const QPointF centre(100, 100);
        QPolygonF line;
        for (int i = 0; i < 20000; ++i) {
            line << centre + QLineF::fromPolar(i == 19000 ? 90 : 60, 5.3 * i).p2();
        }
        const QImage picture = painted({200, 200}, [&](QPainter& painter) {
            stroke(painter, {line}, QPen(Qt::black, 3), {0, 0, 200, 200});
        });
        const auto isInked = [&](QPointF at) {
            return qRed(picture.pixel(qFloor(at.x()), qFloor(at.y()))) < 64;
        };
        QVERIFY(std::ranges::all_of(line, isInked));
        QVERIFY(!isInked(centre + QPointF(56, 0)) && !isInked(centre));
    }

    void denseDashesStillDifferFromASolidLine() {
        QPolygonF zigzag;
        for (int i = 0; i <= 800; ++i) {
            zigzag << QPointF(i / 4.0, i % 2 * 100);
        }
        const auto share = [&](Qt::PenStyle dashes) {
            const QPen pen(Qt::black, 2, dashes);
            return shareOf(
                painted({200, 100},
                        [&](QPainter& painter) { stroke(painter, {zigzag}, pen, {0, 0, 200, 100}); }),
                Qt::black);
        };
        VERIFY_NEAR(share(Qt::SolidLine), 1, 0.01);
        VERIFY_NEAR(share(Qt::DashLine), 4.0 / 6, 0.02); // the shares of Qt's patterns
        VERIFY_NEAR(share(Qt::DotLine), 1.0 / 3, 0.02);
    }

    void stackedPlotsHaveTheSameSides() {
        ChartSpec upper = emptyChart("Speed", {0, 30000}, {0, 1});
        upper.below = std::make_shared<ChartSpec>(emptyChart("Residual", {0, 1}, {-0.00025, 0.00025}));
        for (const Medium medium : {Medium::Screen, Medium::File}) {
            const auto plots = LaidOut(upper, {500, 400}, medium).canvas->plots();
            QCOMPARE(plots.size(), 2U);
            VERIFY_NEAR(plots[0].first.left(), plots[1].first.left(), 0.01);
            VERIFY_NEAR(plots[0].first.right(), plots[1].first.right(), 0.01);
            QVERIFY(plots[0].second.view.x == plots[1].second.view.x);
        }
        const ChartSpec other =
            emptyChart("A title that is far too long for one line of its axis", {0, 7.5}, {0, 9});
        const QImage figure = figureImage(
            {.charts = {{upper, naturalView(upper)}, {other, naturalView(other)}}}, {{2000, 2000}});
        const auto axes = axesIn(figure);
        QVERIFY(axes.size() >= 6); // rows
        for (const auto& axis : axes) {
            QCOMPARE(axis.second, axes.front().second);
        }
    }

    void titlesAreWholeInAColumnOfAReport() {
        const PictureSize column{{1004, 709}, 300, 9}; // 85 × 60 mm
        ChartSpec spec = emptyChart("Speed from the table", {0, 1}, {0, 2.5});
        spec.title = "Period doubling: Bifurcation diagram";
        spec.below = std::make_shared<ChartSpec>(emptyChart("Growth of a gap", {0, 1}, {-1, 1}));
        const LaidOut chart(spec, column.drawingSize());
        QList<QRectF> taken;
        for (const auto& plot : chart.canvas->plots()) {
            taken << plot.first;
        }
        for (const QGraphicsItem* item : chart.scene.items()) {
            const auto* text = qgraphicsitem_cast<const QGraphicsTextItem*>(item);
            if (text == nullptr || !text->isVisible() || !text->toPlainText().endsWith("s)")) {
                continue;
            }
            QVERIFY((QStringList{"Speed from the table (m/s)", "Growth of a gap (m/s)", "Time (s)"}.contains(
                text->toPlainText())));
            const QRectF place = text->sceneBoundingRect();
            QVERIFY(chart.canvas->geometry().contains(place));
            QVERIFY(
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); }));
            taken << place;
        }
        QCOMPARE(taken.size(), 2 + 3);
    }

    void anAxisKeepsToOneNotation() {
        QCOMPARE(labelsOf(roundTicks({9e-5, 1.1e-4}, 2)), (QStringList{"9e−5", "1e−4", "1.1e−4"}));
        QCOMPARE(labelsOf(roundTicks({-1e6, 1e6}, 4)), (QStringList{"−1e6", "−5e5", "0", "5e5", "1e6"}));
        QCOMPARE(labelsOf(roundTicks({0, 0.001}, 3)), (QStringList{"0", "0.0005", "0.001"}));
        for (int step = -150; step < 150; ++step) {
            const double size = std::pow(10.0, step / 7.0);
            for (const double from : {-1.0, 0.0, 0.9, 0.999}) {
                const std::vector<Tick> ticks = roundTicks({from * size, size}, 6);
                for (const Tick& tick : ticks) {
                    VERIFY_NEAR(QString(tick.label).replace(u'−', u'-').toDouble(), tick.value, 1e-12 * size);
                }
                QStringList labels = labelsOf(ticks);
                labels.removeAll("0");
                QVERIFY(labels.filter("e").isEmpty() || labels.filter("e") == labels);
            }
        }
    }

    void anAxisOfImpossiblePowersShowsTheExponents() {
        const ChartSpec spec{.y = {.label = "Growth", .range = Interval{0, 20000}, .decades = true}};
        const Scenario scenario = presets().front().scenario;
        const QByteArray svg = chartFile(spec, naturalView(spec), PictureFormat::Svg, scenario);
        QVERIFY(svg.contains(">20000<") && svg.contains("log₁₀ Growth") && !svg.contains("10²"));
        QCOMPARE(displayPowerOfTen(20000 + std::log10(2.5)), "2.5e20000");
    }

    void theLegendClearsTheTopLabel() {
        ChartSpec spec = emptyChart("Speed", {0, 1}, {0, 35});
        spec.series = {{.name = "Kinetic"}, {.name = "Total"}};
        const LaidOut chart(spec, {370, 370}, Medium::Screen);
        const QRectF label = chart.canvas->labelCutAt(chart.canvas->plotArea().top());
        const auto items = chart.scene.items();
        const auto legend = std::ranges::find_if(
            items, [](QGraphicsItem* item) { return dynamic_cast<ChartHeading*>(item) != nullptr; });
        QVERIFY(!label.isEmpty());
        QVERIFY(label.top() + 2 >= (*legend)->boundingRect().bottom()); // digits start 2 pixels down
    }

    void theReadoutLeavesTheEnergyChartToBeSeen() {
        WindowDriver lab;
        lab.openPreset("resonance");
        lab.stepTo(20);
        lab.press(Qt::Key_F11);
        ChartView& view = chartIn(lab, "energyPanel");
        const auto& canvas = *view.chart();
        for (const QSize size : {QSize(370, 270), QSize(370, 190), QSize(560, 420)}) {
            view.setFixedSize(size);
            QTRY_VERIFY(std::abs(canvas.size().height() - size.height()) < 6);
            view.refresh();
            QApplication::processEvents();
            const QPointF pointer = canvas.positionOf({10, canvas.view().y.middle()});
            QMouseEvent move(QEvent::MouseMove, pointer, pointer, {}, {}, {});
            QApplication::sendEvent(view.viewport(), &move);
            QCOMPARE(view.readout().size(), 7);
            const QRectF plot = canvas.plotArea();
            const QRectF covered = view.readoutBox() & plot;
            QVERIFY(covered.width() * covered.height() <= plot.width() * plot.height() / 5);
            QVERIFY(QRectF(view.rect()).contains(view.readoutBox()));
            // No part of an axis label peeps out from under it.
            const QRect under(qRound(plot.left()) - 20, qCeil(view.readoutBox().bottom()), 13, 1);
            QVERIFY(view.readoutBox().left() > 0 ||
                    pixelsOf(view.viewport()->grab(under).toImage(), theme::paper).size() == under.width());
        }
    }
};

QTEST_MAIN(ChartDrawingTest)
#include "chart_drawing_test.moc"
