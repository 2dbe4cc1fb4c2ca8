#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "tests/support/made_sounds.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/tools/measure/sound/sound_panel.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/widgets/banner.h"

#include <QDialogButtonBox>
#include <QPushButton>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

SoundPanel& soundIn(WindowDriver& lab) {
    return lab.find<SoundPanel>("soundPanel");
}

std::vector<Point> marksIn(const WindowDriver& lab) {
    return measurementOf(lab.scenario())->readings.points;
}

void importAndWait(WindowDriver& lab, const QString& name, const std::string& bytes) {
    writeFile(lab.path(name).toStdString(), bytes);
    lab.answerOthers([](QWidget& preview) {
        preview.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    });
    lab.window().open(lab.path(name));
    WindowDriver::waitUntil([&] { return soundIn(lab).waveform() != nullptr; });
}

/// Waits until the number of marks has changed.
void clickAt(WindowDriver& lab, double time, int pixelsOff) {
    ChartView& view = soundIn(lab).view();
    view.refresh();
    const std::size_t before = marksIn(lab).size();
    const QPoint place = view.chart()->positionOf({time, view.chart()->view().y.middle()}).toPoint();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, place + QPoint(pixelsOff, 0));
    WindowDriver::waitUntil([&] { return marksIn(lab).size() != before; });
}

} // namespace

class SoundPanelTest : public QObject {
    Q_OBJECT

    const MadeSound made_ = madeDrop(3, Hardship::Quiet);
    const std::vector<double>& truth_ = made_.drops[0].impacts;

private slots:
    void showsOnlyForASound() {
        WindowDriver lab;
        QVERIFY(soundIn(lab).isHidden());
        QVERIFY(!soundIn(lab).toggleViewAction()->isVisible());
        importAndWait(lab, "drop.wav", wavOf(made_.sound));
        QVERIFY(soundIn(lab).isVisible());
        lab.trigger("removeData");
        QVERIFY(soundIn(lab).isHidden());
    }

    void clicksRemoveAndAddImpacts_data() {
        QTest::addColumn<double>("leeway");
        QTest::newRow("drop.wav") << 0.001;
        QTest::newRow("level.csv") << 0.005;
    }

    void clicksRemoveAndAddImpacts() {
        QFETCH(double, leeway);
        WindowDriver lab;
        const QString name = QTest::currentDataTag();
        importAndWait(lab, name, name.endsWith("wav") ? wavOf(made_.sound) : levelLogOf(made_.sound, 0.005));
        const std::vector<Point> found = marksIn(lab);
        const auto zoom = soundIn(lab).view().zoom();
        clickAt(lab, truth_[1], 2);
        VERIFY_NEAR(marksIn(lab)[1].x, truth_[2], leeway);
        clickAt(lab, truth_[1], -4);
        VERIFY_NEAR(marksIn(lab)[1].x, truth_[1], leeway);
        QCOMPARE(soundIn(lab).view().zoom(), zoom);
        lab.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(marksIn(lab).size(), found.size() - 1);
        lab.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(marksIn(lab), found);
    }

    void keysDoTheSame() {
        WindowDriver lab;
        importAndWait(lab, "drop.wav", wavOf(made_.sound));
        const std::vector<Point> found = marksIn(lab);
        soundIn(lab).view().setFocus();
        for (const Qt::Key key : {Qt::Key_0, Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown,
                                  Qt::Key_PageUp, Qt::Key_Return}) {
            QTest::keyClick(&soundIn(lab).view(), key);
        }
        VERIFY_NEAR(marksIn(lab)[1].x, truth_[2], 0.001);
        QTest::keyClick(&soundIn(lab).view(), Qt::Key_Return);
        QCOMPARE(marksIn(lab), found);
    }

    void findsTheDropThatIsInView() {
        Sound twice = made_.sound;
        twice.samples.insert(twice.samples.end(), made_.sound.samples.begin(), made_.sound.samples.end());
        WindowDriver lab;
        importAndWait(lab, "twice.wav", wavOf(twice));
        const double length = made_.sound.end();
        for (const double start : {length, 0.0}) {
            soundIn(lab).view().zoomTo({{start, start + length}, {-1, 1}});
            lab.trigger("listenAgain");
            VERIFY_NEAR(marksIn(lab)[0].x, start + truth_[0], 0.001);
        }
    }

    void keepsTheMarksWhenTheSoundIsGone() {
        WindowDriver lab;
        importAndWait(lab, "drop.wav", wavOf(made_.sound));
        const std::vector<Point> found = marksIn(lab);
        saveScenario(lab.scenario(), lab.path("drop.bounce").toStdString());
        QVERIFY(QFile::rename(lab.path("drop.wav"), lab.path("moved.wav")));
        lab.trigger("removeData");
        lab.answerOthers(WindowDriver::click(QMessageBox::Discard));
        lab.window().open(lab.path("drop.bounce"));
        const auto* banner = soundIn(lab).findChild<Banner*>();
        WindowDriver::waitUntil(
            [&] { return banner->isVisible() && lab.find<FitPanel>("fitPanel").result(); });
        QVERIFY(banner->findChild<QLabel*>()->text().contains("no longer"));
        QCOMPARE(marksIn(lab), found);
        QCOMPARE(soundIn(lab).figure().spec.series[0].points.size(), found.size());

        lab.expect({WindowDriver::chooseFile(lab.path("moved.wav")), WindowDriver::click(QMessageBox::Yes)});
        QTest::mouseClick(banner->button(), Qt::LeftButton);
        WindowDriver::waitUntil([&] { return soundIn(lab).waveform() != nullptr; });
        QCOMPARE(marksIn(lab), found);
    }

    void showsASoundThatWasRecordedAgain() {
        WindowDriver lab;
        importAndWait(lab, "drop.wav", wavOf(made_.sound));
        Sound longer = made_.sound;
        longer.samples.resize(2 * longer.samples.size());
        importAndWait(lab, "drop.wav", wavOf(longer));
        QTRY_VERIFY_WITH_TIMEOUT(soundIn(lab).waveform() != nullptr &&
                                     soundIn(lab).waveform()->sound.end() > 1.9 * made_.sound.end(),
                                 patience);
    }

    void drawsALoneSampleAtAnyZoom() {
        auto waveform = std::make_shared<Waveform>();
        waveform->sound = {.rate = 1000, .samples = std::vector<float>(100'000)};
        waveform->sound.samples[25'300] = 0.5;
        const QImage picture =
            WaveRaster(waveform, {}).draw({{0, 100}, {-1, 1}}, {100, 100}, 1, theme::Style::Light);
        std::vector<QPoint> above;
        std::ranges::copy_if(pixelsOf(picture, theme::blue), std::back_inserter(above),
                             [](QPoint pixel) { return pixel.y() < 48; });
        QVERIFY(!above.empty());
        VERIFY_NEAR(std::ranges::min(above, {}, &QPoint::y).y(), 25, 1);
        QVERIFY(std::ranges::all_of(above, [](QPoint pixel) { return pixel.x() == 25; }));
    }
};

QTEST_MAIN(SoundPanelTest)
#include "sound_panel_test.moc"
