#include "core/base/translation.h"
#include "core/format/scenario_file.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/analysis.h"
#include "core/instruments/common/wording.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/views/charts/chart_view.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/panel.h"

#include <QAbstractItemView>
#include <QAccessible>
#include <QComboBox>
#include <QDir>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QToolButton>
#include <QTranslator>

using namespace bouncelab;
using namespace bouncelab::testing;
using namespace Qt::StringLiterals;

namespace {

class Brackets : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* /*comment*/,
                      int /*n*/) const override {
        if (context[0] == 'Q') {
            return context == "QPlatformTheme"_L1 || context == "QTabBar"_L1
                       ? u"⟦%1⟧"_s.arg(QString::fromUtf8(source))
                       : QString();
        }
        const QString text = QString::fromUtf8(source);
        return text == u"broken {}" ? u"{"_s : text == u"short {}" ? u"{} {}"_s : u'⟦' + text + u'⟧';
    }
};

/// Gathers all that is wrong, so that one run lists it.
class Inspection {
public:
    QStringList faults;

    void ofControls(QWidget& window) {
        QList<QWidget*> stops;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible() || widget->window() != &window) {
                continue;
            }
            // Qt keeps spare tab bars for its docks, and names a tab bar after its current tab.
            if (widget->inherits("QTabBar") && widget->property("count").toInt() < 2) {
                continue;
            }
            checkTexts(*widget);
            const bool focusable = widget->focusPolicy() != Qt::NoFocus && widget->focusProxy() == nullptr;
            // A label that can be selected is named by its text, which may be empty.
            if ((focusable && !widget->inherits("QLabel")) || widget->inherits("QToolButton")) {
                const QString name = QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
                require(!name.isEmpty(), "no name", place(*widget));
            }
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const bool byArrows = button != nullptr && button->autoExclusive();
            if (focusable && widget->isEnabled() && !byArrows &&
                ((widget->focusPolicy() & Qt::TabFocus) != 0 || widget->inherits("QLineEdit"))) {
                stops << widget;
            }
        }
        window.activateWindow();
        WindowDriver::waitUntil([&] { return window.isActiveWindow(); });
        for (qsizetype presses = 2 * stops.size() + 5; presses > 0 && !stops.isEmpty(); --presses) {
            QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, Qt::Key_Tab);
            stops.removeAll(window.focusWidget());
        }
        for (const QWidget* missed : stops) {
            require(!missed->isVisible(), "Tab misses", place(*missed));
        }
    }

    void ofActions(QMainWindow& window) {
        listed_.clear();
        checkMenu(window.menuBar()->actions(), true);
        QMap<QKeySequence, const QAction*> owners;
        for (const QAction* action : window.findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                if (action->isVisible() && action->shortcutContext() == Qt::WindowShortcut) {
                    require(owners.value(key, action) == action, "shared shortcut", key.toString());
                    owners[key] = action;
                }
            }
        }
        for (const QAction* action : window.findChildren<QAction*>()) {
            require(action->shortcutContext() == Qt::WindowShortcut || !owners.contains(action->shortcut()),
                    "shared shortcut", action->text());
        }
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->contextMenuPolicy() == Qt::ActionsContextMenu && widget->isVisible()) {
                checkMenu(widget->actions(), false);
            }
        }
        for (const QToolButton* button : window.findChildren<QToolButton*>()) {
            if (QAction* action = button->defaultAction();
                action != nullptr && button->isVisible() && button->isEnabled()) {
                for (const QAction* one :
                     action->menu() != nullptr ? action->menu()->actions() : QList{action}) {
                    require(listed_.contains(one) || !one->shortcut().isEmpty(), "mouse only", one->text());
                }
            }
        }
    }

private:
    static QString place(const QObject& object) {
        const QString own =
            QString::fromLatin1(object.metaObject()->className()) + u' ' + object.objectName();
        return object.objectName().isEmpty() && object.parent() != nullptr
                   ? own + u"in "_s + place(*object.parent())
                   : own;
    }

    void require(bool holds, const char* fault, const QString& where) {
        if (const QString line = QString::fromLatin1(fault) + u": "_s + where;
            !holds && !faults.contains(line)) {
            faults << line;
            qWarning().noquote() << line;
        }
    }

    /// Symbols, numbers and units have no word of four letters.
    void checkText(const QString& text) {
        static const QRegularExpression word(u"[A-Za-z][a-z]{3}"_s);
        require(text.contains(u'⟦') || !text.contains(word), "not translated", text);
    }

    void checkTexts(const QWidget& widget) {
        checkText(widget.toolTip());
        checkText(widget.accessibleName());
        for (const char* property : {"text", "title", "placeholderText"}) {
            if (!widget.inherits("QLineEdit") || property != "text"_L1) {
                checkText(widget.property(property).toString());
            }
        }
        if (const auto* choice = qobject_cast<const QComboBox*>(&widget)) {
            // The names of fonts are the same in every language.
            for (int index = 0; index < (widget.objectName() == u"typeface" ? 1 : choice->count()); ++index) {
                checkText(choice->itemText(index));
            }
        } else if (const auto* chart = qobject_cast<const ChartView*>(&widget)) {
            const ChartSpec spec = chart->spec();
            for (const QString& text : {spec.title, spec.x.label, spec.y.label, spec.note}) {
                checkText(text);
            }
            for (const ChartSeries& series : spec.series) {
                checkText(series.name);
            }
        } else if (const auto* table = qobject_cast<const QAbstractItemView*>(&widget);
                   table != nullptr && table->inherits("QTableView")) {
            for (int column = 0; column < table->model()->columnCount(); ++column) {
                checkText(table->model()->headerData(column, Qt::Horizontal).toString());
            }
        }
    }

    void checkMenu(const QList<QAction*>& entries, bool needsMnemonics) {
        // These list titles, files and runs, of which there may be more than letters.
        const QStringList lists{u"⟦New from Preset⟧"_s, u"⟦Open Recent⟧"_s, u"⟦Export⟧"_s, u"⟦Unpin⟧"_s};
        QSet<QKeySequence> mnemonics;
        for (const QAction* entry : entries) {
            listed_ << entry;
            if (!entry->isVisible()) {
                continue;
            }
            checkText(entry->text());
            checkText(entry->toolTip());
            const QKeySequence mnemonic = QKeySequence::mnemonic(entry->text());
            require(mnemonic.isEmpty() || !mnemonics.contains(mnemonic), "shared mnemonic", entry->text());
            require(!needsMnemonics || entry->text().isEmpty() || !mnemonic.isEmpty(), "no mnemonic",
                    entry->text());
            mnemonics << mnemonic;
            if (QMenu* menu = entry->menu()) {
                emit menu->aboutToShow();
                checkMenu(menu->actions(), needsMnemonics && !lists.contains(entry->iconText()));
            }
        }
    }

    QSet<const QAction*> listed_;
};

void openEveryPanel(WindowDriver& lab) {
    Parameters view = lab.scenario().view;
    for (const ParameterSpec& spec : view.table()) {
        if (spec.key.starts_with("chart_") || spec.key == "bounce_table" || spec.key == "orbit_tool") {
            view.set(spec.key, true);
        }
    }
    lab.window().document().edit(&Scenario::view, view);
    QCoreApplication::processEvents();
}

const Scenario& firstPresetOf(const Model* model) {
    return std::ranges::find(presets(), model, [](const Preset& one) { return one.scenario.model; })
        ->scenario;
}

bool showsRing(const QWidget& widget) {
    return widget.findChild<QWidget*>(u"focusRing"_s)->isVisible();
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

    Brackets brackets_;

private slots:
    void initTestCase() { QVERIFY(QCoreApplication::installTranslator(&brackets_)); }

    void aMalformedTranslationGivesWayToEnglish() {
        QCOMPARE(Core::tr("sound {}", 1), "⟦sound 1⟧");
        QCOMPARE(Core::tr("broken {}", 1), "broken 1");
        QCOMPARE(Core::tr("short {}", 1), "short 1");
    }

    void theWindowDropsKeysAndGroupsCounts() {
        QCOMPARE(groupedDigits(999), u"999"_s);
        QCOMPARE(groupedDigits(1004067), u"1\u202F004\u202F067"_s);
        const ParameterSpec spec{.key = "drive_force", .label = Phrase("Drive force")};
        {
            const WindowWording wording;
            QCOMPARE(countText(2024), "2\u202F024");
            QCOMPARE(settingName(spec), "⟦Drive force⟧");
        }
        QCOMPARE(countText(2024), "2024");
        QCOMPARE(settingName(spec), "⟦Drive force⟧ (\"drive_force\")");
    }

    void theRefusalOfABallsNumberIsTranslated() {
        WindowDriver lab;
        lab.type(u"followed_ball"_s, u"256"_s);
        QVERIFY(
            lab.problem(u"followed_ball"_s).contains(u"⟦is 256; the balls are numbered from 0 to 255⟧"_s));
    }

    void everySystemIsTranslatedNamedAndReachable() {
        WindowDriver lab;
        Inspection inspection;
        for (const Model* model : catalogue()) {
            lab.load(firstPresetOf(model));
            QVERIFY(lab.scenario().title().starts_with("⟦"));
            QVERIFY(lab.scenario().about.text("notes").starts_with("⟦"));
            openEveryPanel(lab);
            inspection.ofControls(lab.window());
            inspection.ofActions(lab.window());
            for (const Instrument* instrument : instruments()) {
                lab.trigger(QString::fromLatin1(instrument->name.c_str()));
                QCoreApplication::processEvents();
                inspection.ofControls(lab.window());
                inspection.ofActions(lab.window());
            }
        }
        QCOMPARE(inspection.faults.join(u'\n'), QString());
    }

    void everyDialogIsTranslatedNamedAndReachable() {
        WindowDriver lab;
        Inspection inspection;
        lab.trigger(u"gallery"_s);
        auto* gallery = lab.window().findChild<QDialog*>();
        QVERIFY(gallery != nullptr && gallery->isVisible());
        inspection.ofControls(*gallery);
        gallery->close();
        for (const QString& action : {u"exportFigure"_s, u"recordVideo"_s, u"controls"_s}) {
            bool seen = false;
            lab.expect({[&](QWidget& dialog) {
                inspection.ofControls(dialog);
                dialog.close();
                seen = true;
            }});
            lab.trigger(action);
            WindowDriver::waitUntil([&] { return seen; });
        }
        lab.expect({[&](QWidget& dialog) {
            inspection.ofControls(dialog);
            static_cast<QDialog&>(dialog).accept();
        }});
        lab.trigger(u"tennis-ball.csv"_s);
        WindowDriver::waitUntil([&] { return lab.find<QWidget>(u"apply"_s, u"fitPanel"_s).isEnabled(); });
        inspection.ofControls(lab.window());
        inspection.ofActions(lab.window());
        QCOMPARE(inspection.faults.join(u'\n'), QString());
    }

    void tabFollowsReadingOrder() {
        WindowDriver lab;
        auto& title = lab.find<QWidget>(u"scenarioTitle"_s);
        title.setFocus();
        QList<QWidget*> parts;
        for (int presses = 0; presses < 200; ++presses) {
            lab.press(Qt::Key_Tab);
            QWidget* part = lab.window().focusWidget();
            if (part == &title) {
                break;
            }
            while (part->parentWidget() != &lab.window()) {
                part = part->parentWidget();
            }
            if (!parts.endsWith(part)) {
                parts << part;
            }
        }
        const auto named = [&](const QString& name) { return &lab.find<QWidget>(name); };
        // The panel's title bar comes before the scenario's title.
        const QList<QWidget*> expected{named(u"parameterPanel"_s), lab.window().centralWidget(),
                                       named(u"heightPanel"_s),    named(u"divergencePanel"_s),
                                       named(u"tools"_s),          named(u"parameterPanel"_s)};
        QCOMPARE(parts, expected);
        lab.press(Qt::Key_Tab);
        lab.press(Qt::Key_Backtab);
        QVERIFY(title.hasFocus());
    }

    void aRefusalIsTranslated() {
        WindowDriver lab;
        lab.type(u"restitution"_s, u"7"_s);
        QVERIFY(lab.problem(u"restitution"_s).contains(u"⟦is 7; it must be ⟦a number from 0 to 1⟧⟧"));
    }

    void aSavedFileIsTheSameInEveryLanguage() {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"saved.bounce"_s);
        for (const QFileInfo& file : QDir(u":/presets"_s).entryInfoList(QDir::Files)) {
            const auto saved = [&] {
                saveScenario(loadScenario(file.filePath().toStdString()), path.toStdString());
                return contentOf(path);
            };
            const QByteArray translated = saved();
            QVERIFY(!translated.contains("⟦"));
            QCoreApplication::removeTranslator(&brackets_);
            const QByteArray english = saved();
            QCoreApplication::installTranslator(&brackets_);
            QCOMPARE(translated, english);
        }
    }

    void theListHoldsEveryShortcutAndFitsASmallScreen() {
        WindowDriver lab;
        QString text;
        QSize size;
        lab.expect({[&](QWidget& dialog) {
            text = dialog.findChild<QTextBrowser*>()->toPlainText();
            size = dialog.size();
            dialog.close();
        }});
        lab.press(Qt::Key_F1);
        QVERIFY(size.width() <= 1260 && size.height() <= 670);
        const QStringList words = text.split(QRegularExpression(u"\\s"_s));
        for (const QAction* action : lab.window().findChildren<QAction*>()) {
            const QString key = action->shortcut().toString(QKeySequence::NativeText);
            QVERIFY2(key.isEmpty() || words.contains(key), qPrintable(key));
        }
    }

    void arrowsMoveTheScene() {
        WindowDriver lab;
        const auto number = [&](const char* key) { return lab.scenario().view.number(key); };
        lab.press(Qt::Key_Right);
        lab.press(Qt::Key_Down);
        QVERIFY(number("pan_x") > 0 && number("pan_y") < 0);

        lab.openPreset(u"trampoline"_s);
        auto* solid = lab.window().centralWidget()->findChild<QWidget*>(u"solidScene"_s);
        if (solid == nullptr) {
            QSKIP("this display has no OpenGL");
        }
        const double yaw = number("camera_yaw");
        solid->clearFocus();
        solid->setFocus(Qt::TabFocusReason);
        QVERIFY(showsRing(*solid));
        lab.press(Qt::Key_Right);
        lab.press(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(number("camera_yaw"), yaw + 0.1);
        QVERIFY(number("camera_pan_y") > 0);
    }

    void keysWorkAChart() {
        WindowDriver lab;
        auto& panel = lab.find<Panel>(u"heightPanel"_s);
        ChartView& chart = *panel.findChild<ChartView*>();
        chart.setFocus(Qt::MouseFocusReason);
        QVERIFY(!showsRing(chart));
        chart.clearFocus();
        chart.setFocus(Qt::TabFocusReason);
        QVERIFY(showsRing(chart));

        chart.zoomTo({{0, 4}, {0, 1}});
        lab.press(Qt::Key_Plus);
        lab.press(Qt::Key_Right);
        QCOMPARE(chart.zoom().value_or(Box()).x.low, 1.2);
        lab.press(Qt::Key_Minus);
        QCOMPARE(chart.zoom().value_or(Box()).x.length(), 4.0);
        QCOMPARE(lab.scenario().view.number("zoom"), 1.0);
        lab.press(Qt::Key_Return);
        WindowDriver::waitUntil([&] { return lab.player().time() > 2.19; });
        QCOMPARE(lab.player().time(), 2.2);
        lab.press(Qt::Key_0);
        QVERIFY(!chart.zoom());
        lab.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(panel.isHidden());
    }
};

QTEST_MAIN(AccessTest)
#include "access_test.moc"
