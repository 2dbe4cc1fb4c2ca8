#include "core/systems/catalogue.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/tools/gallery/card_delegate.h"
#include "ui/tools/gallery/gallery.h"
#include "ui/tools/gallery/preview.h"
#include "ui/tools/gallery/thumbnail.h"
#include "ui/widgets/style/theme.h"

#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScopeGuard>
#include <QToolButton>

using namespace bouncelab;
using testing::WindowDriver;

namespace {

QListWidget& openGallery(WindowDriver& lab) {
    lab.press(Qt::Key_G, Qt::ControlModifier);
    auto& list = lab.find<QListWidget>("experiments");
    WindowDriver::waitUntil([&] { return list.isActiveWindow(); });
    return list;
}

} // namespace

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void everyExperimentHasItsThreeNotes() {
        QVERIFY(presets().size() >= 15);
        for (const Preset& preset : presets()) {
            const QStringList parts =
                QString::fromStdString(preset.scenario.about.text("notes")).split("\n\n");
            QVERIFY2(parts.size() == 3 && parts[0].startsWith("Watch: ") && parts[1].startsWith("Try: ") &&
                         parts[2].startsWith("Equations: "),
                     qPrintable(preset.name));
        }
    }

    void butterflyIsCaughtAsItScatters() {
        const Preview preview = makePreview(presets().front().scenario);
        const auto [left, right] = std::ranges::minmax(preview.frames.back()->positions, {}, &Point::x);
        QVERIFY(right.x - left.x > 0.5);
    }

    void aPictureNamesTheInstrumentThatOpens() {
        for (const Preset& preset : presets()) {
            if (preset.scenario.view.text("instrument") != "none") {
                Preview preview = makePreview(preset.scenario);
                const auto lettering = [&] {
                    return testing::pixelsOf(
                        paintThumbnail(preset.scenario, preview, theme::Style::Dark).copy(70, 20, 80, 36),
                        theme::sceneLine);
                };
                auto named = lettering();
                preview.instrument = {};
                // The name may cover lines of its own colour.
                named.removeIf([plain = lettering()](auto pixel) { return plain.contains(pixel); });
                QVERIFY2(named.size() > 50, qPrintable(preset.name));
            }
        }
    }

    void showsEverySystemWithPicturesThatComeLater() {
        WindowDriver lab;
        QVERIFY(lab.window().findChild<Gallery*>() == nullptr);
        QVERIFY(lab.find<QToolButton>("galleryButton").isVisible());
        lab.trigger("gallery");
        const auto& list = lab.find<QListWidget>("experiments");
        const auto pictureAt = [&](int row) {
            return list.item(row)->data(CardDelegate::pictureRole).value<QImage>();
        };
        QVERIFY(list.isVisible() && pictureAt(1).isNull());
        QCOMPARE(static_cast<std::size_t>(list.count() - list.findItems("·", Qt::MatchContains).size()),
                 presets().size());
        QCOMPARE(list.findItems("Collisions  ·  School", Qt::MatchExactly).size(), 1);
        WindowDriver::waitUntil([&] { return !pictureAt(list.count() - 1).isNull(); });
        QList<QImage> pictures;
        for (int row = 0; row < list.count(); ++row) {
            if (list.item(row)->flags().testFlag(Qt::ItemIsEnabled)) {
                QVERIFY2(!pictureAt(row).isNull() && !pictures.contains(pictureAt(row)),
                         qPrintable(list.item(row)->text()));
                pictures << pictureAt(row);
            } else {
                QCOMPARE(list.visualItemRect(list.item(row)).left(), 0);
                QCOMPARE(list.visualItemRect(list.item(row + 1)).left(), 0);
            }
        }
    }

    void picturesFollowTheTheme() {
        WindowDriver lab;
        const auto restore = qScopeGuard([] { theme::setWindowStyle(theme::Style::Light); });
        const QListWidget& list = openGallery(lab);
        const auto picture = [&] { return list.item(1)->data(CardDelegate::pictureRole).value<QImage>(); };
        WindowDriver::waitUntil([&] { return !picture().isNull(); });
        QVERIFY(testing::shareOf(picture(), Qt::white) > 0.1);
        theme::setWindowStyle(theme::Style::Dark);
        WindowDriver::waitUntil([&] { return testing::shareOf(picture(), Qt::white) < 0.1; });
    }

    void searchAndChoicesNarrowTheList() {
        WindowDriver lab;
        const QListWidget& list = openGallery(lab);
        const auto shown = [&] {
            QStringList texts;
            for (int row = 0; row < list.count(); ++row) {
                texts << (list.isRowHidden(row) ? QStringList() : QStringList{list.item(row)->text()});
            }
            return texts;
        };
        auto& search = lab.find<QLineEdit>("gallerySearch");
        search.setText(" BASINS  wada");
        QCOMPARE(shown(), QStringList({"Billiards  ·  Research", "Basins of three discs"}));
        QCOMPARE(list.currentItem()->text(), "Basins of three discs");
        QTest::keyClicks(&lab.find<QListWidget>("experiments"), "b");
        QCOMPARE(search.text(), "b");
        search.setText("bezier");
        QVERIFY(shown().contains("Bézier sheet"));
        search.setText("no such thing as a quark");
        QVERIFY(shown().isEmpty() && !lab.find<QWidget>("openExperiment").isEnabled());
        search.clear();
        lab.find<QComboBox>("galleryLevel").setCurrentText("School");
        QCOMPARE(shown().first(2), QStringList({"Your own experiment  ·  Any level", "Draw your own"}));
        lab.find<QComboBox>("galleryTopic").setCurrentText("Collisions");
        QCOMPARE(shown(), QStringList({"Collisions  ·  School", "Newton's cradle",
                                       "Tennis ball on a basketball", "Counting π"}));
    }

    void opensByKeyboardAndGuardsUnsavedWork() {
        WindowDriver lab;
        QListWidget& list = openGallery(lab);
        QTest::keyClick(&list, Qt::Key_End);
        QTest::keyClick(&list, Qt::Key_Home);
        QCOMPARE(list.currentItem()->text(), "Draw your own");
        QTest::keyClick(&list, Qt::Key_Down);
        QTest::keyClick(&list, Qt::Key_Right);
        QCOMPARE(lab.find<QPlainTextEdit>("experimentNotes").toPlainText().toStdString(),
                 presets()[1].scenario.about.text("notes"));
        QTest::keyClick(&list, Qt::Key_Return);
        QVERIFY(!list.isVisible() && lab.player().isPlaying());
        QCOMPARE(lab.scenario().title(), presets()[1].scenario.title());

        lab.type("gravity", "5");
        openGallery(lab);
        for (int row = 0; row < list.count(); ++row) {
            QTest::keyClick(&list, Qt::Key_Down); // past every heading
        }
        QVERIFY(list.currentRow() >= list.count() - 4);
        lab.expect({WindowDriver::click(QMessageBox::Cancel)});
        QTest::keyClick(&list, Qt::Key_Return);
        QCOMPARE(lab.scenario().parameters.number("gravity"), 5.0);
    }

    void longNotesStayShortUntilAsked() {
        WindowDriver lab;
        const auto& notes = lab.find<QPlainTextEdit>("scenarioNotes");
        auto& more = lab.find<QToolButton>("moreNotes");
        WindowDriver::waitUntil([&] { return more.isVisible(); });
        const int folded = notes.height();
        QVERIFY(folded < 6 * notes.fontMetrics().lineSpacing());
        more.click();
        QVERIFY(notes.height() > 2 * folded);

        Scenario scenario = lab.scenario();
        scenario.about.set("notes", std::string(5000, '\n'));
        lab.load(scenario);
        QCOMPARE(notes.height(), folded);
        QVERIFY(!lab.find<QWidget>("height").visibleRegion().isEmpty());
        scenario.about.set("notes", std::string("Short."));
        lab.load(scenario);
        WindowDriver::waitUntil([&] { return !more.isVisible(); });
    }

    void editingNotesKeepsTheirNoBreakSpaces() {
        WindowDriver lab;
        Scenario scenario = lab.scenario();
        scenario.about.set("notes", std::string("9.81\u00a0m/s\nTwo"));
        lab.load(scenario);
        auto& notes = lab.find<QPlainTextEdit>("scenarioNotes");
        notes.moveCursor(QTextCursor::End);
        QTest::keyClicks(&notes, "!");
        QCOMPARE(lab.scenario().about.text("notes"), std::string("9.81\u00a0m/s\nTwo!"));
    }

    void hugeNotesAreShownInPartAndKeptWhole() {
        WindowDriver lab;
        const std::string huge(4'000'000, 'x');
        Scenario scenario = lab.scenario();
        scenario.about.set("notes", huge);
        lab.load(scenario);
        auto& notes = lab.find<QPlainTextEdit>("scenarioNotes");
        QVERIFY(notes.toPlainText().size() < 31000);
        QTest::keyClicks(&notes, "!");
        QVERIFY(lab.scenario().about.text("notes") == huge);

        scenario.about.set("notes", std::string());
        lab.load(scenario);
        QTest::keyClicks(&notes, "!");
        QCOMPARE(lab.scenario().about.text("notes"), std::string("!"));
    }

    void notesArePlainTextAndTheUsersOwn() {
        WindowDriver lab;
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(lab.path("red.png")));
        const QString html = QString(R"(<html><b>Bold</b> <img src="%1"> <a href="%1">link</a> &amp;</html>)")
                                 .arg(lab.path("red.png"));
        Scenario scenario = lab.scenario();
        scenario.about.set("notes", html.toStdString());
        lab.load(scenario);
        auto& notes = lab.find<QPlainTextEdit>("scenarioNotes");
        QCOMPARE(notes.toPlainText(), html);
        for (const QTextFormat& format : notes.document()->allFormats()) {
            QVERIFY(!format.isImageFormat() && !format.toCharFormat().isAnchor());
        }
        notes.moveCursor(QTextCursor::End);
        QTest::keyClicks(&notes, " <i>mine");
        QCOMPARE(lab.scenario().about.text("notes"), html.toStdString() + " <i>mine");
    }
};

QTEST_MAIN(GalleryTest)
#include "gallery_test.moc"
