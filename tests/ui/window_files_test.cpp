#include "core/base/files.h"
#include "core/base/interrupts.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/support/faults.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/recovery.h"
#include "ui/export/video/video_recorder.h"
#include "ui/widgets/messages.h"

#include <QProcess>
#include <QStatusBar>

#include <cstdio>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr auto recordOption = "--record-for-ever";

/// What this program does as a child of its own test: it records, and prints a line once frames are made.
int recordForEver(const QString& path) {
    std::signal(SIGINT, SIG_DFL); // a background job ignores it
    catchInterrupts();
    const auto camera = [](const auto&, const auto&, QSize pixels, double, theme::Style) {
        QImage image(pixels, QImage::Format_RGB32);
        image.fill(Qt::black);
        return image;
    };
    const VideoPlan plan{.length = 3000,
                         .pixels = {160, 120},
                         .format = path.endsWith(".mp4") ? VideoFormat::Mp4 : VideoFormat::Pngs};
    const VideoRecorder recorder(plan, {newScenario(modelNamed("floor")), camera}, path);
    QObject::connect(&recorder, &VideoRecorder::progressed, [](int frames) {
        if (frames == 5) {
            std::puts("recording");
            std::fflush(stdout);
        }
    });
    QObject::connect(&recorder, &VideoRecorder::failed, &QCoreApplication::quit);
    return QCoreApplication::exec();
}

QList<QFileInfo> recoveryCopies() {
    return QDir(Recovery::folder()).entryInfoList({"*.bounce"});
}

} // namespace

/// Each writer of the window, when the disk is full, the folder is read-only or the program is told to end.
class WindowFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aLackOfMemoryIsToldInPlainWords() {
        WindowDriver lab;
        const QString path = lab.path("huge.png");
        exportFile(&lab.window(), path, []() -> QByteArray { throw std::bad_alloc(); });
        QCOMPARE(lab.messages(), QStringList{"Nothing was exported.\n\nThere is not enough memory."});
        QVERIFY(!QFile::exists(path));
    }

    void aFailedWriteSparesTheOldFile_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("panel");
        QTest::addColumn<QString>("format");
        QTest::newRow("old.bounce") << "saveAs" << "" << "";
        QTest::newRow("chart.csv") << "saveData" << "heightPanel" << "";
        QTest::newRow("bounces.csv") << "saveData" << "bouncePanel" << "";
        QTest::newRow("old.png") << "exportPicture" << "heightPanel" << "PNG";
        QTest::newRow("old.svg") << "exportPicture" << "heightPanel" << "SVG";
        QTest::newRow("old.pdf") << "exportPicture" << "heightPanel" << "PDF";
        QTest::newRow("scene.png") << "exportScene" << "" << "PNG";
        QTest::newRow("old.mp4") << "recordVideo" << "" << "MP4";
        QTest::newRow("old.gif") << "recordVideo" << "" << "GIF";
        QTest::newRow("frames.png") << "recordVideo" << "" << "Numbered";
    }

    void aFailedWriteSparesTheOldFile() {
        QFETCH(QString, action);
        QFETCH(QString, panel);
        QFETCH(QString, format);
        const QString name = QTest::currentDataTag();
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(6);
        writeFile(lab.path(name).toStdString(), "old");
        const auto messageWith = [&](const auto& /*trouble*/) {
            if (action == "recordVideo") {
                lab.expect({WindowDriver::fillIn(
                    {{"format", format}, {"length", "0.1"}, {"width", "320"}, {"height", "240"}})});
            } else if (!format.isEmpty()) {
                lab.expect({WindowDriver::fillIn({{"format", format}})});
            }
            // A video's dialog may stay open behind the message, for another try.
            lab.expect({WindowDriver::chooseFile(lab.path(name)), WindowDriver::click(QMessageBox::Yes),
                        [&](QWidget& message) {
                            QWidget* asking = message.parentWidget();
                            message.close();
                            if (auto* dialog = qobject_cast<QDialog*>(asking)) {
                                QTimer::singleShot(0, dialog, &QDialog::reject);
                            }
                        }});
            lab.trigger(action, panel);
            return lab.messages().last();
        };
        const QString full = messageWith(FullDisk(200));
        QVERIFY2(full.contains("File too large"), qPrintable(full));
        const QString locked = messageWith(ReadOnlyFolder(lab.path({})));
        QVERIFY2(locked.contains("Permission denied"), qPrintable(locked));
        QCOMPARE(contentOf(lab.path(name)), "old");
        QCOMPARE(entriesOf(lab.path({})), QStringList{name});
    }

    void aFullDiskKeepsTheLastRecoveryCopy() {
        WindowDriver lab;
        lab.type("x", "0.41");
        WindowDriver::waitUntil([] { return recoveryCopies().size() == 1; });
        {
            const FullDisk full(0);
            lab.type("x", "0.42");
            WindowDriver::waitUntil([&] { return statusOf(lab).contains("lost in a crash"); });
        }
        QVERIFY2(statusOf(lab).contains("File too large"), qPrintable(statusOf(lab)));
        QCOMPARE(loadScenario(recoveryCopies().front().filePath().toStdString()).parameters.number("x"),
                 0.41);

        lab.window().statusBar()->clearMessage();
        const ReadOnlyFolder locked(Recovery::folder());
        lab.type("x", "0.43");
        WindowDriver::waitUntil([&] { return statusOf(lab).contains("Permission denied"); });
    }

    void workRestoredOnAFullDiskStaysOnIt() {
        WindowDriver lab;
        const QString left = Recovery::folder() + "/crashed.bounce";
        Scenario work = lab.scenario();
        work.parameters.set("x", 0.41);
        QVERIFY(QDir().mkpath(Recovery::folder()));
        saveScenario(work, left.toStdString());
        {
            const FullDisk full(1000); // room for a lock, but not for a scenario
            lab.expect({WindowDriver::click(QMessageBox::Yes)});
            lab.window().offerRecovery();
        }
        QCOMPARE(lab.scenario().parameters.number("x"), 0.41);
        QVERIFY(QFile::remove(left));
    }

    void ctrlCDuringAVideoLeavesNothing() {
        for (const QString name : {"old.mp4", "old.png"}) {
            const QTemporaryDir folder;
            writeFile(folder.filePath(name).toStdString(), "old");
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("TMPDIR", folder.path());
            environment.insert("XDG_RUNTIME_DIR", folder.path());
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {recordOption, folder.filePath(name)});
            QVERIFY(child.waitForReadyRead(patience));
            QVERIFY(entriesOf(folder.path()).size() > 1);
            kill(static_cast<pid_t>(child.processId()), SIGINT);
            QVERIFY(child.waitForFinished(patience));
            QCOMPARE(child.exitCode(), SIGINT);
            QCOMPARE(contentOf(folder.filePath(name)), "old");
            QCOMPARE(entriesOf(folder.path()), QStringList{name});
        }
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc == 3 && std::string_view(argv[1]) == recordOption) {
        return recordForEver(QString::fromLocal8Bit(argv[2]));
    }
    std::signal(SIGXFSZ, SIG_IGN); // as the program does, and ffmpeg inherits
    WindowFilesTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "window_files_test.moc"
