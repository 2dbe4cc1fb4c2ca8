#include "core/format/scenario_file.h"
#include "tests/core/measure/class_drops.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/measure/class/report_page.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGraphicsTextItem>
#include <QHeaderView>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTableWidget>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Whether the window takes them.
bool drop(const WindowDriver& lab, const QStringList& names) {
    QList<QUrl> urls;
    for (const QString& name : names) {
        urls << QUrl::fromLocalFile(lab.path(name));
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&lab.window(), &enter);
    if (enter.isAccepted()) {
        QDropEvent release({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&lab.window(), &release);
    }
    return enter.isAccepted();
}

QTableWidget& awaitClass(const WindowDriver& lab) {
    WindowDriver::waitUntil([&] { return lab.window().findChild<QTableWidget*>("classList") != nullptr; });
    auto& list = lab.find<QTableWidget>("classList");
    WindowDriver::waitUntil([&] { return QTest::qWaitForWindowExposed(list.window()); });
    return list;
}

/// In order of name: two good drops, one that needs a question settled, and a third good one.
QTableWidget& openClass(WindowDriver& lab) {
    handIn(lab.path("10b/<b>&amp;.csv"), tableOfDrop({.restitution = 0.8}));
    handIn(lab.path("10b/bo.csv"), tableOfDrop({.restitution = 0.7}));
    std::string unclear = "t (s),y (m),z (m)\n";
    std::mt19937 random(1);
    for (const Point point : Drop{.restitution = 0.6}.film(random)) {
        unclear += fmt::format("{:.4f},{:.4f},{:.4f}\n", point.x,
                               std::generate_canonical<double, 30>(random) * 9, point.y);
    }
    handIn(lab.path("10b/cem.csv"), unclear);
    handIn(lab.path("10b/di.csv"), tableOfDrop({.restitution = 0.75}));
    handIn(lab.path("10b/essay.docx"), "words");
    lab.expect({WindowDriver::chooseFile(lab.path("10b"))});
    lab.trigger("fitClassFolder");
    return awaitClass(lab);
}

double valueIn(const QTableWidget& list, int line) {
    return list.item(line, 1)->text().section(u' ', 0, 0).toDouble();
}

void pressEnterOn(QTableWidget& list, int line) {
    list.setCurrentCell(line, 0);
    QTest::keyClick(&list, Qt::Key_Return);
}

QString wordsIn(const QString& pdf, const QStringList& options = {}) {
    QProcess::execute("pdftotext", options + QStringList{pdf, pdf + ".words"});
    return QString::fromUtf8(contentOf(pdf + ".words")).simplified();
}

} // namespace

class ClassWindowTest : public QObject {
    Q_OBJECT

private slots:
    void showsRowsAndTheirMean() {
        WindowDriver lab;
        QTableWidget& list = openClass(lab);
        QCOMPARE(list.rowCount(), 1 + 4);
        QCOMPARE(list.item(1, 0)->text(), "<b>&amp;.csv");
        VERIFY_NEAR(valueIn(list, 0), 0.75, 0.002);
        QVERIFY(list.item(0, 1)->text().endsWith("of 3 values"));
        QVERIFY(!list.item(3, list.columnCount() - 1)->text().isEmpty());
        const QString summary = lab.find<QPlainTextEdit>("classRemarks").toPlainText();
        QVERIFY2(summary.startsWith("3 of 4 files") && summary.contains("essay.docx"), qPrintable(summary));

        list.horizontalHeader()->setSortIndicator(1, Qt::AscendingOrder);
        const auto& chart = *list.window()->findChild<ChartView*>();
        QCOMPARE(chart.spec().y.names, (QStringList{"", "<b>&amp;.csv", "di.csv", "bo.csv"}));
        VERIFY_NEAR(chart.spec().series.at(1).points.front().x, 0.7, 0.002);
        QCOMPARE(list.item(4, 0)->text(), "cem.csv");

        list.item(1, 0)->setCheckState(Qt::Unchecked);
        VERIFY_NEAR(valueIn(list, 0), 0.775, 0.006); // which is shown to two places
        lab.trigger("copyClass");
        const auto cells = cellsOf(QApplication::clipboard()->text(), '\t');
        VERIFY_NEAR(QLocale().toDouble(cells.at(5).at(2)), 0.775, 0.002);
        QVERIFY(!lab.window().document().isModified());
    }

    void aRowFollowsWhatIsSettledInTheMainWindow() {
        WindowDriver lab;
        QTableWidget& list = openClass(lab);
        pressEnterOn(list, 2);
        QCOMPARE(measurementOf(lab.scenario())->name, "bo.csv");
        const QString before = list.item(2, 1)->text();
        lab.window().document().edit(&Scenario::fit,
                                     Parameters(lab.scenario().fit).with(keys::fit::floor, 0.004));
        QTRY_VERIFY_WITH_TIMEOUT(list.item(2, 1)->text() != before, patience);

        lab.expect({WindowDriver::fillIn({{"height_column", "z"}})});
        pressEnterOn(list, 3);
        QTRY_VERIFY_WITH_TIMEOUT(list.item(0, 1)->text().endsWith("of 4 values"), patience);
        VERIFY_NEAR(valueIn(list, 3), 0.6, 0.004);
    }

    void savesTheTableTheChartAndTheReports() {
        WindowDriver lab;
        openClass(lab);
        lab.expect({WindowDriver::chooseFile(lab.path("all.csv"))});
        lab.trigger("saveClass");
        QCOMPARE(cellsOf(QString::fromUtf8(contentOf(lab.path("all.csv"))), ',').at(2).at(0), "bo.csv");
        lab.expect({WindowDriver::fillIn({}), WindowDriver::chooseFile(lab.path("chart.pdf"))});
        lab.trigger("exportClassChart");
        QVERIFY(wordsIn(lab.path("chart.pdf")).contains("<b>&amp;.csv"));

        lab.expect({WindowDriver::chooseFile(lab.path("10b"))});
        lab.trigger("saveReports");
        QCOMPARE(lab.messages(), QStringList());
        QVERIFY(wordsIn(lab.path("10b/bo.csv.pdf")).contains("of 3 values"));
        handIn(lab.path("10b/di.csv.pdf"), "mine");
        lab.expect({WindowDriver::chooseFile(lab.path("10b")), WindowDriver::click(QMessageBox::Cancel)});
        lab.trigger("saveReports");
        QCOMPARE(contentOf(lab.path("10b/di.csv.pdf")), "mine");
    }

    void savesTheReportOfTheOpenMeasurement() {
        WindowDriver lab;
        QVERIFY(!lab.find<QAction>("saveReport").isEnabled());
        pressEnterOn(openClass(lab), 2);
        lab.expect({WindowDriver::chooseFile(lab.path("bo.pdf"))});
        lab.trigger("saveReport");
        const QString words = wordsIn(lab.path("bo.pdf"), {"-layout"});
        QVERIFY2(words.startsWith("bo.csv") &&
                     words.contains(QRegularExpression(R"(Restitution 0\.(699|700))")),
                 qPrintable(words));
    }

    void aReportNeverOverflowsItsPage() {
        const WindowDriver lab;
        FittedData data{readMeasurement("a", tableOfDrop({}), Parameters(readingOptions())),
                        Parameters(fitOptions())};
        data.fit = fitReadings(data.measurement->readings, data.options);
        for (const int count : {12, 200}) {
            data.fit.remarks.assign(count, {"Doubt " + std::string(200, 'x') + " end", {}, true});
            handIn(lab.path("r.pdf"), reportFile(QString(400, u'W'), data).toStdString());
            const QString words = wordsIn(lab.path("r.pdf"), {"-bbox"});
            QCOMPARE(words.count("<page "), 1);
            QCOMPARE(words.count(">end.<") == count, count == 12);
            QCOMPARE(words.contains(">room<"), count == 200);
            // In points, of which the page has 595 by 842, and its margins 45.
            for (const auto& word :
                 QRegularExpression(R"re(xMax="([\d.]+)" yMax="([\d.]+)">([^<]*))re").globalMatch(words)) {
                QVERIFY(word.captured(1).toDouble() < 552);
                QVERIFY(word.captured(2).toDouble() < 799 ||
                        QString("Bounce Lab").contains(word.captured(3)));
            }
        }
    }

    void takesADropOfSeveralFilesButNotOfScenarios() {
        const WindowDriver lab;
        for (const char* name : {"a.bounce", "b.txt"}) {
            saveScenario(lab.scenario(), lab.path(name).toStdString());
        }
        QVERIFY(!drop(lab, {"a.bounce", "b.txt"}));
        handIn(lab.path("10.csv"), tableOfDrop({.restitution = 0.7}));
        handIn(lab.path("9.csv"), tableOfDrop({}));
        QVERIFY(drop(lab, {"10.csv", "a.bounce", "9.csv"}));
        const QTableWidget& list = awaitClass(lab);
        QCOMPARE(list.rowCount(), 1 + 2);
        QCOMPARE(list.item(1, 0)->text(), "9.csv");
    }

    void fortyLongNamesShowOnASmallScreen() {
        const WindowDriver lab;
        for (int i = 0; i < 40; ++i) {
            handIn(lab.path(QStringLiteral("10b/Physics 10b, the bouncing ball - <i>%1 - final.csv").arg(i)),
                   tableOfDrop({.restitution = 0.7 + 0.001 * i, .duration = 2.5}));
        }
        QVERIFY(drop(lab, {"10b"}));
        QWidget& window = *awaitClass(lab).window();
        const auto& chart = *window.findChild<ChartView*>();
        const auto namesShown = [&] {
            return std::ranges::count_if(chart.items(), [](QGraphicsItem* item) {
                const auto* label = dynamic_cast<QGraphicsTextItem*>(item);
                return label != nullptr && label->isVisible() && label->toPlainText().startsWith("<i>");
            });
        };
        for (const int height : {760, 718, 690}) {
            window.resize(1300, height);
            QTest::qWait(50);
            QTRY_COMPARE(namesShown(), 40);
        }
    }
};

QTEST_MAIN(ClassWindowTest)
#include "class_window_test.moc"
