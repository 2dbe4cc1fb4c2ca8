#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/widgets/banner.h"
#include "ui/workbench/chart_panel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QTabBar>
#include <QTranslator>
#include <QXmlStreamReader>
#include <fmt/format.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// A formula, a tag, a menu's letter, an entity and the placeholders of Qt and fmt. It is also a file's name.
constexpr auto awkward = "=1+1 <b>R&D &amp; %1 %2 {}";

/// Another language, with one word for all that has to do with height or velocity.
class Shouting : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* /*comment*/,
                      int /*n*/) const override {
        const QString text = QString::fromUtf8(source);
        return context[0] == 'Q' ? QString() : text == "Height" || text == "Velocity" ? "WORD!" : text + u'!';
    }
};

std::string impacts() {
    return fmt::format("{},time (s)\n1,0\n2,0.8\n3,1.44\n4,1.952\n", awkward);
}

Scenario awkwardScenario() {
    Scenario scenario = newScenario(modelNamed("floor"));
    scenario.about.set("title", std::string(awkward));
    scenario.about.set("notes", std::string(awkward));
    scenario.attachment = readMeasurement(awkward, impacts(), Parameters(readingOptions()));
    scenario.pinned = {scenario.parameters.with("gravity", 1.62)};
    for (const char* flag : {"chart_velocity", "chart_energy", "chart_phase", "bounce_table"}) {
        scenario.view.set(flag, true);
    }
    return scenario;
}

/// Every place under `root` in which Qt would read the awkward text as markup.
QStringList markupUnder(QWidget& root) {
    QStringList faults;
    const auto check = [&](const QObject& object, const QString& text, bool html, bool letters) {
        if ((html && text.contains("<b>R")) || (letters && text.contains("R&D"))) {
            faults << QString(object.metaObject()->className()) + ' ' + object.objectName() + ": " + text;
        }
    };
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        check(*widget, widget->toolTip() + widget->whatsThis(), true, false);
        if (const auto* label = qobject_cast<const QLabel*>(widget)) {
            check(*label, label->text(), label->textFormat() != Qt::PlainText, label->buddy() != nullptr);
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
            check(*button, button->text(), false, true);
        } else if (const auto* tabs = qobject_cast<const QTabBar*>(widget)) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                check(*tabs, tabs->tabText(tab), false, true);
                check(*tabs, tabs->tabToolTip(tab), true, false);
            }
        }
    }
    for (const QAction* action : root.findChildren<QAction*>()) {
        check(*action, action->text(), false, true);
    }
    return faults;
}

QString savedHeadings(WindowDriver& lab, const QString& panel) {
    lab.expect({WindowDriver::chooseFile(lab.path(panel))});
    lab.trigger("saveData", panel);
    return QString::fromUtf8(contentOf(lab.path(panel + ".csv"))).section(u'\n', 0, 0);
}

} // namespace

/// Users' words stay as they were typed, and ours stay in English in a CSV file.
class UsersTextTest : public QObject {
    Q_OBJECT

    Shouting language_;

private slots:
    void initTestCase() { QCoreApplication::installTranslator(&language_); }

    void noWidgetReadsItAsMarkup() {
        WindowDriver lab;
        const QString path = lab.path(QString(awkward) + ".bounce");
        saveScenario(awkwardScenario(), path.toStdString());
        QVERIFY(lab.window().open(path));
        auto& fit = lab.find<FitPanel>("fitPanel");
        lab.window().tabifyDockWidget(&lab.find<QDockWidget>("bouncePanel"), &fit);
        WindowDriver::waitUntil([&] { return fit.result() != nullptr; });
        lab.trigger("save");
        emit lab.find<QMenu>("fileMenu").aboutToShow();
        QCOMPARE(markupUnder(lab.window()), QStringList());
        QVERIFY(lab.window().windowTitle().startsWith(awkward));
        QVERIFY(statusOf(lab).contains(awkward));
        QVERIFY(fit.titleBarWidget()->findChild<QLabel*>()->text().contains(awkward));
        QVERIFY(lab.find<QMenu>("recent").actions().front()->text().contains("R&&D"));
    }

    void noDialogReadsItAsMarkup() {
        WindowDriver lab;
        const QString path = lab.path(QString(awkward) + ".csv");
        const auto inspect = [](QWidget& dialog) {
            QCOMPARE(markupUnder(dialog), QStringList());
            const auto* column = dialog.findChild<QComboBox*>("time_column");
            QVERIFY(column == nullptr || column->itemText(1) == awkward);
            dialog.close();
        };
        lab.load(awkwardScenario());
        lab.type("gravity", "5");
        lab.expect({inspect, inspect, inspect, inspect, inspect, inspect});
        lab.window().open(path); // it is missing
        writeFile(path.toStdString(), impacts());
        lab.window().open(path);
        lab.trigger("rereadData");
        lab.trigger("exportFigure");
        lab.trigger("recordVideo");
        QVERIFY(!lab.window().close());
        QCOMPARE(lab.messages().filter(awkward).size(), 2);
    }

    void aBannerKeepsWhatLooksLikeAKey() {
        Banner banner;
        const QString path = "/films/a (\"b\") 12345.mov";
        banner.say(path);
        QCOMPARE(banner.findChild<QLabel*>()->text(), path);
    }

    void anSvgStaysWellFormed() {
        WindowDriver lab;
        Scenario scenario = awkwardScenario();
        scenario.about.set("title", fmt::format("{} \1\x1B\uFFFF]]>", awkward));
        lab.load(scenario);
        lab.expect({WindowDriver::fillIn({{"format", "SVG"}}), WindowDriver::chooseFile(lab.path("chart"))});
        lab.trigger("exportPicture", "heightPanel");
        QXmlStreamReader svg(contentOf(lab.path("chart.svg")));
        svg.readNextStartElement();
        const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements).simplified();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY2(text.contains(awkward), qPrintable(text));
    }

    void csvHeadingsAreEnglishAndHoldNoUsersText() {
        WindowDriver lab;
        lab.load(awkwardScenario());
        lab.stepTo(3);
        WindowDriver::waitUntil(
            [&] { return lab.find<ChartPanel>("phasePanel").view().spec().series.size() == 2; });
        QCOMPARE(savedHeadings(lab, "phasePanel"),
                 "Height (m),Velocity: Gravity 9.81 m/s² (m/s),Height (m),Velocity: Gravity 1.62 m/s² (m/s)");
        QVERIFY(lab.find<ChartPanel>("phasePanel").view().spec().y.label.startsWith("WORD!"));
        for (const char* panel :
             {"heightPanel", "velocityPanel", "energyPanel", "divergencePanel", "bouncePanel"}) {
            const QString headings = savedHeadings(lab, panel);
            QVERIFY2(headings.contains("Time (s)") && !headings.contains(u'!') && !headings.contains("=1"),
                     qPrintable(headings));
        }
    }

    void csvHeadingsAreEnglishInEverySystem() {
        for (const Model* model : catalogue()) {
            WindowDriver lab;
            Scenario scenario = newScenario(*model);
            scenario.view.set("compare_models", true);
            lab.load(scenario);
            lab.stepTo(2);
            for (const char* panel :
                 {"heightPanel", "divergencePanel", "energyPanel", "phasePanel", "bouncePanel"}) {
                const QString headings = savedHeadings(lab, panel);
                QVERIFY2(!headings.isEmpty() && !headings.contains(u'!'), qPrintable(headings));
            }
        }
    }
};

QTEST_MAIN(UsersTextTest)
#include "users_text_test.moc"
