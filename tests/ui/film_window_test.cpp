// From a film that is dropped on the window to a fit, against what the film was made from.

#include "core/format/scenario_file.h"
#include "tests/support/film_files.h"
#include "tests/support/made_film.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/measure/film/film_panel.h"
#include "ui/tools/measure/film/film_viewer.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/widgets/banner.h"

#include <QDialog>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr double metresHigh = 9.81 / 7; // of the frame, by the plan's gravity

/// Its frame rate halves on the way.
FilmPlan phonePlan() {
    return {.rate = 60, .halvedFrom = 1.5, .sideways = 0.1, .ball = {110, 90, 230}, .furniture = 0};
}

const FitResult& fitIn(const WindowDriver& lab) {
    const auto& panel = lab.find<FitPanel>("fitPanel");
    WindowDriver::waitUntil([&] { return panel.result() != nullptr; });
    return *panel.result();
}

const FilmFrame& frameIn(const QWidget& owner) {
    FilmReader& reader = owner.findChild<FilmViewer*>()->reader();
    WindowDriver::waitUntil([&] { return !reader.isBusy(); });
    return reader.frame();
}

const FilmFrame& goTo(const QWidget& owner, double time) {
    owner.findChild<FilmViewer*>()->reader().goTo(time);
    return frameIn(owner);
}

QPoint onScreen(const FrameView& view, Point place) {
    return view.toWidget().map(QPointF(place.x, place.y)).toPoint();
}

void dragIn(FrameView& view, Point from, Point to) {
    QTest::mousePress(&view, Qt::LeftButton, {}, onScreen(view, from));
    QTest::mouseMove(&view, onScreen(view, to));
    QTest::mouseRelease(&view, Qt::LeftButton, {}, onScreen(view, to));
}

bool isRed(const QImage& image, Point place) {
    const QColor colour = image.pixelColor(static_cast<int>(place.x), static_cast<int>(place.y));
    return colour.red() > colour.green() + 60;
}

WindowDriver::Answer scaleBy(const QString& way, const QString& value) {
    return [=](QWidget& dialog) {
        dialog.findChild<QRadioButton*>(way + "Choice")->click();
        WindowDriver::fillIn({{way, value}})(dialog);
    };
}

} // namespace

class FilmWindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString film_ = folder_.filePath("my <b>drop.MOV");
    MadeFilm truth_{phonePlan()};

    FilmPanel& open(WindowDriver& lab) const {
        lab.window().open(film_);
        fitIn(lab);
        WindowDriver::waitUntil([&] { return lab.scenario().fit.flag(keys::fit::linedUp); });
        lab.stepTo(0);
        fitIn(lab);
        frameIn(lab.find<FilmPanel>("filmPanel"));
        return lab.find<FilmPanel>("filmPanel");
    }

private slots:
    void initTestCase() { writeFilm(phonePlan(), film_); }

    void oneDropGivesTheRestitutionAndShowsTheFilm() {
        WindowDriver lab;
        QVERIFY(!lab.find<FilmPanel>("filmPanel").isVisible() && !lab.find<QAction>("setScale").isVisible());
        const FilmPanel& panel = open(lab);
        QCOMPARE(lab.messages(), QStringList());
        VERIFY_NEAR(fitIn(lab).estimate("restitution").value, 0.75, 0.005);
        QVERIFY(panel.isVisible() && !lab.find<QAction>("rereadData").isVisible());
        VERIFY_NEAR(lab.scenario().parameters.number("restitution"), 0.75, 0.005);
        lab.trigger("removeData");
        QVERIFY(!panel.isVisible() && !measurementOf(lab.scenario()));
    }

    void theFittedSimulationWaitsAtItsStart() {
        WindowDriver lab;
        QVERIFY(lab.window().open(film_));
        WindowDriver::waitUntil([&] { return lab.scenario().fit.flag(keys::fit::linedUp); });
        lab.waitForFrame();
        QVERIFY(!lab.player().isPlaying() && lab.player().time() == 0);
    }

    void aChosenExperimentStaysOpenBesideTheFilm() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        const Parameters before = lab.scenario().parameters;
        QVERIFY(lab.window().open(film_));
        fitIn(lab);
        QCoreApplication::processEvents();
        QVERIFY(lab.scenario().parameters == before);
        lab.trigger("undo");
        QVERIFY(!measurementOf(lab.scenario()));
    }

    void stepsReachEveryFrameBothWaysAndTheMarksLieOnTheBall() {
        WindowDriver lab;
        const FilmPanel& panel = open(lab);
        auto& view = lab.find<FrameView>("frameView");
        VERIFY_NEAR(goTo(panel, 1.4).time, 1.4, 1e-3);
        std::vector<int> sixtieths{84, 85, 86, 87, 88, 89, 90, 92, 94, 96};
        const auto stepTo = [&](Qt::Key key, int sixtieth) {
            QTest::keyClick(&view, key);
            const auto& [image, time] = frameIn(panel);
            VERIFY_NEAR(time, sixtieth / 60.0, 1e-3);
            QVERIFY(isRed(image, truth_.ballSeenAt(time)));
            // A frame that is exposed during an impact may have no point.
            if (const Point ball = truth_.ballSeenAt(time);
                ball.y < truth_.ballAt(100).y - truth_.diameterAt(time)) {
                QVERIFY(panel.marks().pointAt(time) != nullptr &&
                        norm(panel.marks().pointAt(time)->seenAt() - ball) < 1.5);
            }
            QVERIFY(norm(panel.marks().fittedAt(time).value_or(Point()) - truth_.ballSeenAt(time)) < 1.5);
        };
        for (std::size_t index = 1; index < sixtieths.size(); ++index) {
            stepTo(Qt::Key_Right, sixtieths[index]);
        }
        goTo(panel, 1.1);
        for (int sixtieth = 65; sixtieth > 55; --sixtieth) { // past a key frame, among frames not yet seen
            stepTo(Qt::Key_Left, sixtieth);
        }
        goTo(panel, 0);
        QTest::keyClick(&view, Qt::Key_Left);
        QCOMPARE(frameIn(panel).time, 0.0);
        QVERIFY(goTo(panel, 100).time > 2.9);
    }

    void theFilmAndTheChartsFollowEachOther() {
        WindowDriver lab;
        const FilmPanel& panel = open(lab);
        ChartView& chart = chartIn(lab, "residualPanel");
        goTo(panel, 1);
        emit chart.pointerMoved(Point{2, 0});
        VERIFY_NEAR(frameIn(panel).time, 2, 1e-3);
        VERIFY_NEAR(chart.spec().marks.at(0).t, 2, 1e-3);
        emit chart.pointerMoved(std::nullopt);
        VERIFY_NEAR(frameIn(panel).time, 1, 1e-3);
        emit chart.clicked({0.7, 0});
        VERIFY_NEAR(frameIn(panel).time, 0.7, 1e-3);

        auto& slider = lab.find<QSlider>("filmTime");
        QTest::mouseClick(&slider, Qt::LeftButton, {}, {slider.width() * 3 / 4, slider.height() / 2});
        VERIFY_NEAR(frameIn(panel).time, 0.75 * phonePlan().duration, 0.15);

        lab.stepTo(0.4);
        VERIFY_NEAR(frameIn(panel).time, phonePlan().release + 0.4, 0.02);
        lab.player().setPlaying(true);
        lab.trigger("nextFrame");
        QVERIFY(!lab.player().isPlaying());
    }

    void aPointIsCorrectedDroppedAndAddedAsEdits() {
        WindowDriver lab;
        const FilmPanel& panel = open(lab);
        auto& view = lab.find<FrameView>("frameView");
        const std::string found = measurementOf(lab.scenario())->text;
        const double time = goTo(panel, 1.2).time;
        const Point ball = truth_.ballSeenAt(time);
        const auto offFrom = [&](Point place) { return norm(panel.marks().pointAt(time)->seenAt() - place); };

        dragIn(view, ball + Point{60, 0}, ball + Point{60, 30});
        QCOMPARE(measurementOf(lab.scenario())->text, found);
        dragIn(view, ball, ball + Point{0, 30});
        QVERIFY(offFrom(ball + Point{0, 30}) < 2);
        QVERIFY(!std::ranges::min(fitIn(lab).points, {}, [&](const FittedPoint& p) {
                     return std::abs(p.time - time);
                 }).used);
        lab.trigger("dropPoint");
        QVERIFY(panel.marks().pointAt(time) == nullptr && !lab.find<QAction>("dropPoint").isEnabled());
        QTest::mouseDClick(&view, Qt::LeftButton, {}, onScreen(view, ball));
        QVERIFY(offFrom(ball) < 1);
        QTest::keyClick(&view, Qt::Key_Up, Qt::ShiftModifier | Qt::ControlModifier);
        QVERIFY(offFrom(ball - Point{0, 10 / view.toWidget().m11()}) < 1);
        for (int edit = 0; edit < 4; ++edit) {
            lab.trigger("undo");
        }
        QCOMPARE(measurementOf(lab.scenario())->text, found);
        QCOMPARE(frameIn(panel).time, time);
    }

    void trimmingKeepsTheChosenFrames() {
        WindowDriver lab;
        const FilmPanel& panel = open(lab);
        const std::size_t all = fitIn(lab).points.size();
        goTo(panel, 0.6);
        lab.trigger("trimStart");
        goTo(panel, 2);
        lab.trigger("trimEnd");
        VERIFY_NEAR(fitIn(lab).points.front().time, 0.6, 1e-3);
        VERIFY_NEAR(fitIn(lab).points.back().time, 2, 1e-3);
        lab.expect({WindowDriver::fillIn({{"slowMotion", "4"}})});
        lab.trigger("setScale");
        VERIFY_NEAR(fitIn(lab).points.back().time, 0.5, 1e-3);
        VERIFY_NEAR(panel.time().value_or(0), 0.5, 1e-3);
        lab.trigger("untrim");
        QCOMPARE(fitIn(lab).points.size(), all);
    }

    void eachScaleGivesTheTrueValues() {
        WindowDriver lab;
        const FilmPanel& panel = open(lab);
        const FilmPlan plan = phonePlan();
        const double drop = (truth_.ballAt(100).y - truth_.ballAt(0).y) / plan.size.height * metresHigh;
        const auto byLength = [&](QWidget& dialog) {
            frameIn(dialog);
            dialog.findChild<QRadioButton*>("knownLengthChoice")->click();
            WindowDriver::fillIn({{"knownLength", "1"}})(dialog);
            QVERIFY(dialog.findChild<QLabel*>("advice")->text().startsWith("First drag"));
            dragIn(*dialog.findChild<FrameView*>(), {20, 40}, {20, 40 + plan.size.height / metresHigh});
            WindowDriver::fillIn({})(dialog);
        };
        for (const auto& [answer, share] :
             {std::pair<WindowDriver::Answer, double>{byLength, 0.01},
              {scaleBy("ballSize", QString::number(plan.diameter * metresHigh)), 0.06},
              {scaleBy("dropHeight", QString::number(drop)), 0.01},
              {scaleBy("knownGravity", "9.81"), 0.01}}) {
            lab.expect({answer});
            lab.trigger("setScale");
            QVERIFY(fitIn(lab).estimate("gravity").known);
            VERIFY_NEAR(fitIn(lab).estimate("gravity").value, 9.81, 9.81 * share);
            VERIFY_NEAR(fitIn(lab).estimate("height").value, drop, drop * share);
            WindowDriver::waitUntil([&] { return lab.scenario().fit.flag(keys::fit::linedUp); });
            QCOMPARE(lab.scenario().parameters.number("gravity"), fitIn(lab).estimate("gravity").value);
            VERIFY_NEAR(chartIn(lab, "residualPanel").spec().series.front().points.front().y, drop, 0.1);
            QVERIFY(norm(panel.marks().fittedAt(1.2).value_or(Point()) - truth_.ballSeenAt(1.2)) < 1.5);
        }
    }

    void theScaleDialogKeepsItsLine() {
        WindowDriver lab;
        open(lab);
        const auto scale = [&] { return measurementOf(lab.scenario())->options.number("pixels_per_metre"); };
        lab.expect({[](QWidget& dialog) {
            frameIn(dialog);
            dragIn(*dialog.findChild<FrameView*>(), {20, 40}, {20, 240});
            WindowDriver::fillIn({{"knownLength", "1"}})(dialog);
        }});
        lab.trigger("setScale");
        const double first = scale();
        VERIFY_NEAR(first, 200, 3);
        lab.expect({WindowDriver::fillIn({{"knownLength", "2"}})});
        lab.trigger("setScale");
        VERIFY_NEAR(scale(), first / 2, 0.01);
    }

    void theStrobePictureShowsTheBallAllAlongItsPath() {
        WindowDriver lab;
        open(lab);
        lab.expect(
            {WindowDriver::chooseFile(lab.path("a.png")), WindowDriver::chooseFile(lab.path("b.png"))});
        lab.trigger("strobeInPlace");
        lab.trigger("strobeSideBySide");
        const QImage inPlace(lab.path("a.png"));
        QCOMPARE(inPlace.width(), phonePlan().size.width);
        for (const double top : {0.5, 1.3, 1.9}) { // where it is slow, the images overlap
            QVERIFY(isRed(inPlace, truth_.ballSeenAt(top)));
        }
        QVERIFY(!isRed(inPlace, {200, 30}));
        const QImage strips(lab.path("b.png"));
        QVERIFY(strips.width() > 3 * inPlace.width());
        for (int x = 0; x < strips.width(); ++x) { // the grey wall, with no blank strip
            QVERIFY(strips.pixelColor(x, 10).lightness() < 200);
        }
    }

    void aScenarioOpensWholeWithoutItsFilmAndFindsItAgain() {
        WindowDriver lab;
        const QString copy = lab.path("drop.mov");
        QVERIFY(QFile::copy(film_, copy) && lab.window().open(copy));
        WindowDriver::waitUntil([&] { return lab.scenario().fit.flag(keys::fit::linedUp); });
        const double restitution = fitIn(lab).estimate("restitution").value;
        lab.window().document().saveAs(lab.path("a.bounce"));
        QVERIFY(QDir(lab.path("")).mkdir("moved") &&
                QFile::copy(lab.path("a.bounce"), lab.path("moved/a.bounce")));
        lab.openPreset("tennis-ball");
        QVERIFY(QFile::rename(copy, lab.path("moved/drop.mov")));

        const auto& panel = lab.find<FilmPanel>("filmPanel");
        const auto& banner = *panel.findChild<Banner*>();
        QVERIFY(lab.window().open(lab.path("a.bounce")));
        QCOMPARE(fitIn(lab).estimate("restitution").value, restitution);
        QVERIFY(frameIn(panel).image.isNull() && banner.isVisible());
        lab.expect({WindowDriver::chooseFile(lab.path("moved/drop.mov"))});
        qobject_cast<QPushButton*>(banner.button())->click();
        QVERIFY(!frameIn(panel).image.isNull() && !banner.isVisible());
        QVERIFY(lab.scenario().fit.flag(keys::fit::linedUp) && lab.scenario().title() == "drop.mov");

        lab.window().document().undoStack().setClean();
        QVERIFY(lab.window().open(lab.path("moved/a.bounce")));
        QVERIFY(!frameIn(panel).image.isNull());
    }

    void aClickSettlesWhichBall() {
        FilmPlan plan = phonePlan();
        plan.second = FilmPlan::Second::Bouncing;
        WindowDriver lab;
        writeFilm(plan, lab.path("two.mp4"));
        bool wasAsked = false;
        lab.expect({[&](QWidget& dialog) {
            wasAsked = dialog.objectName() == u"ballDialog";
            const double time = goTo(dialog, 0.7).time;
            auto& view = *dialog.findChild<FrameView*>();
            QTest::mouseClick(&view, Qt::LeftButton, {}, onScreen(view, MadeFilm(plan).ballSeenAt(time)));
        }});
        QVERIFY(lab.window().open(lab.path("two.mp4")) && wasAsked);
        VERIFY_NEAR(fitIn(lab).estimate("restitution").value, 0.75, 0.005);
    }

    void aBadFilmNamesItsFaultAndLosesNothing() {
        WindowDriver lab;
        open(lab);
        const auto before = measurementOf(lab.scenario());
        for (const auto& [bytes, cause] :
             {std::pair{QByteArray(), "empty"}, {contentOf(film_).left(3000), "damaged"}}) {
            QFile file(lab.path("bad.mp4"));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush());
            QVERIFY(!lab.window().open(file.fileName()));
            QVERIFY2(lab.messages().back().contains(cause), qPrintable(lab.messages().back()));
        }
        QVERIFY(measurementOf(lab.scenario()) == before);
    }
};

QTEST_MAIN(FilmWindowTest)
#include "film_window_test.moc"
