#include "core/format/scenario_file.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_style.h"
#include "ui/views/side/view2d.h"
#include "ui/workbench/chart_panel.h"

#include <QAbstractAxis>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QImageReader>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QToolBar>

#include <set>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

void showTennisBall(WindowDriver& lab) {
    lab.openPreset("tennis-ball");
    lab.trigger("bounce_table");
    lab.stepTo(6);
}

double lightnessOf(QWidget& widget) {
    return qGray(
        widget.grab().toImage().scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
}

} // namespace

/// Themes, projector mode, and the choices of the export dialog.
class PublishTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { theme::setWindowStyle(theme::Style::Light); }

    void theThemeSwitchesLiveAndIsRemembered() {
        WindowDriver lab;
        lab.openPreset("classic-table");
        const auto iconInk = [&] { return lab.find<QAction>("save").icon().pixmap(48).toImage(); };
        const QImage darkInk = iconInk();
        const auto check = [&](bool dark) {
            for (const char* name : {"parameterPanel", "heightPanel", "bouncePanel", "tools"}) {
                const double lightness = lightnessOf(lab.find<QWidget>(name));
                QVERIFY2(dark ? lightness < 70 : lightness > 200, name);
            }
            QCOMPARE(iconInk() != darkInk, dark);
        };
        check(false);
        lab.trigger("darkTheme");
        check(true);
        theme::apply(); // as at the next start
        check(true);
        lab.trigger("darkTheme");
        check(false);
    }

    void textAndCurvesStandOutOnDarkPaper() {
        const auto luminance = [](QColor light) { // as WCAG 2 defines it, like the ratio below
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            const QColor dark = theme::styled(light, theme::Style::Dark);
            return 0.2126 * linear(dark.redF()) + 0.7152 * linear(dark.greenF()) +
                   0.0722 * linear(dark.blueF());
        };
        for (const QColor ink : {theme::text, theme::faintText, theme::blue, theme::vermilion, theme::green,
                                 theme::orange, theme::purple, theme::sky}) {
            QVERIFY((luminance(ink) + 0.05) / (luminance(theme::panel) + 0.05) > 4.5);
        }
    }

    void fieldsHaveAClearBorderInTheDark() {
        WindowDriver lab;
        lab.trigger("darkTheme");
        const QImage field = QLineEdit().grab().toImage();
        QVERIFY(qGray(field.pixel(0, field.height() / 2)) > 100); // about 3 : 1 on the form, as WCAG 2 asks
    }

    void projectorModeEnlargesAndThenRestores() {
        WindowDriver lab;
        showTennisBall(lab);
        auto& form = lab.find<QDockWidget>("parameterPanel");
        auto& chart = lab.find<ChartPanel>("heightPanel");
        const int formWidth = form.width();
        const auto type = [&] { return chart.view().chart()->axes().front()->labelsFont().pixelSize(); };
        const int usualType = type();
        lab.press(Qt::Key_F11);
        QVERIFY(lab.window().isFullScreen() && form.isHidden());
        QCOMPARE(lab.find<QLabel>("projectorClock").text(), "6.00 s");
        QTRY_VERIFY(type() > 1.5 * usualType);
        QVERIFY(lab.find<QDockWidget>("energyPanel").isVisible());
        lab.trigger("chart_energy");
        lab.press(Qt::Key_Escape);
        QVERIFY(!lab.window().isFullScreen() && form.isVisible() && lab.find<QToolBar>("tools").isVisible());
        QTRY_COMPARE(form.width(), formWidth);
        QVERIFY(lab.find<QDockWidget>("energyPanel").isHidden()); // as it was left while projecting
        QTRY_COMPARE(type(), usualType);
    }

    void lowChartsOnAProjectorKeepTheirAxisTitles() {
        WindowDriver lab;
        showTennisBall(lab);
        lab.press(Qt::Key_F11);
        auto& view = lab.find<ChartPanel>("heightPanel").view();
        const auto titlesShown = [&view] {
            return std::ranges::count_if(view.scene()->items(), [](const QGraphicsItem* item) {
                const auto* text = qgraphicsitem_cast<const QGraphicsTextItem*>(item);
                return text != nullptr && text->isVisible() &&
                       (text->toPlainText() == u"Time (s)" || text->toPlainText() == u"Height (m)");
            });
        };
        view.setFixedHeight(180); // one of three charts on a screen of 720 pixels
        WindowDriver::waitUntil([&] { return view.chart()->size().height() <= 180; });
        QTest::qWait(100);
        QTRY_COMPARE(titlesShown(), 2);
    }

    void aHandleIsGrabbedWhereTheProjectorShowsIt() {
        WindowDriver lab;
        lab.openPreset("two-bounce-orbit");
        lab.trigger("projector");
        QApplication::processEvents();
        auto* view = lab.window().findChild<View2D*>();
        const Viewport shown = view->viewport().value();
        // The orbit's handle is the lowest green thing in the picture.
        const QList<QPoint> green = pixelsOf(view->grab().toImage(), theme::green.lighter(130));
        QVERIFY(!green.isEmpty());
        const QPoint from = green.back() - QPoint(0, 8);
        const QPoint to =
            from + (shown.pixel({0.8, 0.4}) - shown.pixel({0.5, 1 - std::sqrt(0.75)})).toPoint();
        QTest::mousePress(view, Qt::LeftButton, {}, from);
        QTest::mouseMove(view, to);
        QTest::mouseRelease(view, Qt::LeftButton, {}, to);
        lab.trigger("projector");
        VERIFY_NEAR(lab.scenario().view.number("orbit_x"), 0.8, 3 / shown.scale);
    }

    void closingWhileProjectingKeepsTheOrdinaryLayout() {
        {
            WindowDriver lab;
            lab.trigger("projector");
            QVERIFY(lab.window().close());
        }
        const WindowDriver next(WindowDriver::Settings::Kept);
        QVERIFY(!next.window().isFullScreen() && next.find<QDockWidget>("parameterPanel").isVisible());
    }

    void millimetresAndPointsAreTrueOnPaper() {
        WindowDriver lab;
        showTennisBall(lab);
        const Fields size{{"units", "mm"}, {"width", "127"},   {"height", "76.2"},
                          {"dpi", "200"},  {"fontSize", "14"}, {"title", "My drop"}};
        QCOMPARE(QImage(exported(lab, "a.png", size)).size(), QSize(1000, 600));
        const QString pdf = exported(lab, "a.pdf", {{"title", "My drop"}}); // the size is remembered
        QCOMPARE(QProcess::execute("pdftotext", {"-bbox", pdf, lab.path("words")}), 0);
        const QString words = QString::fromUtf8(contentOf(lab.path("words")));
        QVERIFY(words.contains(R"(<page width="360.000000" height="216.000000">)") &&
                words.contains(">drop<"));
        const auto digit =
            QRegularExpression(R"re(xMin="([\d.]+)"[^>]*xMax="([\d.]+)"[^>]*>4<)re").match(words);
        const double widthOverSize = QFontMetricsF(theme::font(100)).horizontalAdvance(u'4') / 100;
        VERIFY_NEAR((digit.captured(2).toDouble() - digit.captured(1).toDouble()) / widthOverSize, 14, 0.5);
    }

    void stylesColourChartsAndTheScene() {
        WindowDriver lab;
        showTennisBall(lab);
        for (const char* subject : {"Energy", "Scene"}) {
            const auto inStyle = [&](const QString& style) {
                return QImage(exported(lab, subject + style + ".png",
                                       {{"subject", subject},
                                        {"style", style},
                                        {"width", "600"},
                                        {"height", "400"},
                                        {"dpi", "96"}}));
            };
            const QImage light = inStyle("Light");
            const QImage print = inStyle("Print");
            QVERIFY(shareOf(inStyle("Dark"), theme::sceneBackground) > 0.6);
            QVERIFY(shareOf(light, Qt::white) > 0.6 && !light.allGray());
            QVERIFY(shareOf(print, Qt::white) > 0.6 && shareOf(print, Qt::black) > 0.001);
            QVERIFY2(print.allGray(), subject);
        }
    }

    void printTellsSeriesApartWithoutColour() {
        ChartSpec spec;
        for (const QColor colour : {theme::blue, theme::orange, theme::green, theme::purple, theme::text}) {
            spec.series.push_back({.colour = colour});
            spec.series.push_back({.colour = colour, .dashes = Qt::DashLine});
        }
        std::set<std::pair<QRgb, Qt::PenStyle>> looks;
        for (const ChartSeries& series : styledChart(spec, theme::Style::Print).series) {
            QCOMPARE(series.colour.saturation(), 0);
            looks.emplace(series.colour.rgb(), series.dashes);
        }
        QCOMPARE(looks.size(), 10U);
    }

    void allChartsGoIntoOneFigureOrAFileEach() {
        WindowDriver lab;
        showTennisBall(lab);
        const QByteArray figure =
            contentOf(exported(lab, "all.svg", {{"subject", "All charts in"}, {"title", "Both"}}));
        QVERIFY(figure.contains(">Both<") && figure.contains(">Height (m)<") &&
                figure.contains(">Energy (J/kg)<"));

        exported(lab, "each.svg", {{"subject", "All charts, a file"}});
        const QByteArray height = contentOf(lab.path("each-height.svg"));
        QVERIFY(height.contains(">Height (m)<") && !height.contains(">Energy (J/kg)<"));
        QVERIFY(contentOf(lab.path("each-energy.svg")).contains(">Energy (J/kg)<"));

        lab.expect({WindowDriver::fillIn({{"subject", "All charts, a file"}, {"style", "Dark"}}),
                    WindowDriver::chooseFile(lab.path("each.svg")),
                    WindowDriver::click(QMessageBox::Cancel)});
        lab.trigger("exportFigure");
        QVERIFY(lab.messages().value(0).contains("each-energy.svg"));
        QCOMPARE(contentOf(lab.path("each-height.svg")), height);
    }

    void thePreviewFollowsTheFields() {
        WindowDriver lab;
        showTennisBall(lab);
        lab.expect({[](QWidget& dialog) {
            const auto closer = qScopeGuard([&] { dialog.close(); });
            const auto preview = [&] { return dialog.findChild<QLabel*>("preview")->pixmap().toImage(); };
            QTRY_VERIFY(shareOf(preview(), theme::blue) > 0.001);
            VERIFY_NEAR(1.0 * preview().width() / preview().height(), 1.6, 0.01);
            dialog.findChild<QComboBox*>("style")->setCurrentText("Dark");
            QTRY_VERIFY(shareOf(preview(), theme::sceneBackground) > 0.6);
            WindowDriver::fillIn({{"fontSize", "60"}})(dialog);
            QVERIFY(dialog.isVisible() &&
                    dialog.findChild<QLabel*>("summary")->text().contains("font smaller"));
            QVERIFY(!dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
        }});
        lab.trigger("exportPicture", "heightPanel");
    }

    void anExportedPictureOpensAndIsNeverOverwritten() {
        WindowDriver lab;
        showTennisBall(lab);
        const Scenario original = lab.scenario();
        const QString picture = exported(lab, "chart.png", {});
        QVERIFY(loadScenario(exported(lab, "scene.png", {{"subject", "Scene"}}).toStdString()) == original);
        QCOMPARE(QImageReader(picture).text("bouncelab-scenario").simplified(),
                 QString::fromStdString(scenarioText(original)).simplified());
        const QByteArray bytes = contentOf(picture);
        QVERIFY(bytes.contains("iTXtbouncelab-scenario"));

        lab.openPreset("classic-table");
        QVERIFY(lab.window().open(picture) && lab.scenario() == original);
        lab.player().setPlaying(false);
        QCOMPARE(QSettings().value("recentFiles").toStringList().value(0), picture);
        lab.expect({WindowDriver::chooseFile(lab.path("again"))});
        lab.trigger("save");
        Scenario asLeft = original;
        for (const char* key : {"paused", "time", "time_reached", "panels"}) {
            asLeft.view.set(key, lab.scenario().view.value(key));
        }
        QVERIFY(loadScenario(lab.path("again.bounce").toStdString()) == asLeft);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, lab.window().document().saveAs(picture));
        QCOMPARE(contentOf(picture), bytes);

        QImage plain(9, 9, QImage::Format_RGB32);
        plain.fill(Qt::red);
        QVERIFY(plain.save(lab.path("plain.png")) && !lab.window().open(lab.path("plain.png")));
        QVERIFY(lab.messages().value(0).contains("carries no scenario"));
    }
};

QTEST_MAIN(PublishTest)
#include "publish_test.moc"
