#include "ui/widgets/actions.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/style/theme.h"
#include "ui/workbench/tool.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

struct Help {
    Q_DECLARE_TR_FUNCTIONS(Help)
};

QString row(const QString& how, const QString& what) {
    return QStringLiteral("<tr><td style='padding-right:10px; white-space:pre'><b>%1</b></td>"
                          "<td style='white-space:pre'>%2</td></tr>")
        .arg(how.toHtmlEscaped(), what.toHtmlEscaped());
}

QString heading(const QString& text) {
    return QStringLiteral("<tr><td colspan='2' style='padding-top:8px; color:%1'><b>%2</b></td></tr>")
        .arg(theme::shown(theme::blue).name(), text.toHtmlEscaped());
}

QStringList shortcutRows(const QMenu& menu) {
    QStringList rows;
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts()) {
            // Few keyboards have the keys named Open, Undo or F14, which the platform adds.
            if (key[0].key() <= Qt::Key_F12) {
                keys << key.toString(QKeySequence::NativeText);
            }
        }
        if (action->menu() != nullptr) {
            rows << shortcutRows(*action->menu());
        } else if (!keys.isEmpty()) {
            rows << row(keys.join(u"  "), action->iconText());
        }
    }
    return rows;
}

/// A menu that is there only at times lists its own gestures, each followed by what it does.
bool hasOwnPage(const QAction& title) {
    return title.menu()->property("gestures").isValid();
}

QStringList ownColumns(const QAction& title) {
    QStringList rows = QStringList{heading(title.iconText())} + shortcutRows(*title.menu());
    const QStringList gestures = title.menu()->property("gestures").toStringList();
    for (qsizetype i = 0; i + 1 < gestures.size(); i += 2) {
        rows << row(gestures[i], gestures[i + 1]);
    }
    const qsizetype third = (rows.size() + 2) / 3;
    return {rows.mid(0, third).join(QString()), heading({}) + rows.mid(third, third).join(QString()),
            heading({}) + rows.mid(2 * third).join(QString())};
}

QString pageOf(const QStringList& columns) {
    QString cells;
    for (const QString& column : columns) {
        cells +=
            QStringLiteral("<td style='padding:0 10px'><table cellspacing='0'>%1</table></td>").arg(column);
    }
    return QStringLiteral("<table><tr>%1</tr></table>").arg(cells);
}

/// The shortcuts, menu by menu, in two columns of about the same length.
QStringList menuColumns(const QMenuBar& bar) {
    QList<QStringList> sections;
    qsizetype total = 0;
    for (const QAction* title : bar.actions()) {
        if (const QStringList rows = shortcutRows(*title->menu()); !rows.isEmpty() && !hasOwnPage(*title)) {
            sections << QStringList{heading(title->iconText())} + rows;
            total += sections.back().size();
        }
    }
    QStringList columns(2);
    qsizetype placed = 0;
    for (const QStringList& section : sections) {
        columns[2 * placed + section.size() <= total ? 0 : 1] += section.join(QString());
        placed += section.size();
    }
    return columns;
}

QString gestureColumn() {
    const auto keys = [](const QKeySequence& key) { return key.toString(QKeySequence::NativeText); };
    return heading(Help::tr("In the scene")) + row(Help::tr("Arrows, drag"), Help::tr("Pan; in 3D, orbit")) +
           row(Help::tr("Shift+arrows, Shift+drag"), Help::tr("Pan")) +
           row(Help::tr("Wheel"), Help::tr("Zoom")) + row(Help::tr("Click"), Help::tr("Follow a ball")) +
           row(Help::tr("Shift+click"), Help::tr("Pair it with another")) +
           row(Help::tr("Drag the ball"), Help::tr("Drop or throw it")) +
           row(Help::tr("Double-click"), Help::tr("Show the whole scene")) + heading(Help::tr("In a chart")) +
           row(Help::tr("+, −, wheel"), Help::tr("Zoom")) +
           row(Help::tr("Wheel over an axis"), Help::tr("Zoom that axis")) +
           row(Help::tr("Drag"), Help::tr("Zoom to a box")) +
           row(Help::tr("Arrows, Shift+drag"), Help::tr("Pan")) +
           row(Help::tr("0, double-click"), Help::tr("Undo the zoom")) +
           row(Help::tr("Enter, click"), Help::tr("Go to that time or start")) +
           row(Help::tr("Click in the legend"), Help::tr("Hide or show a curve")) +
           heading(Help::tr("In the scene or a chart")) +
           row(Help::tr("Ctrl+arrows"), Help::tr("Move in small steps")) +
           row(Help::tr("Menu key, right-click"), Help::tr("Open its menu")) +
           heading(Help::tr("Elsewhere")) +
           row(Help::tr("Tab, Shift+Tab"), Help::tr("Next or previous control")) +
           row(keys(Qt::Key_F5) + QStringLiteral("  ") + keys(Qt::Key_F6),
               Help::tr("Stopwatch: start or stop; to zero")) +
           row(Help::tr("Up, Down"), Help::tr("Step the number in a field")) +
           row(keys(Qt::CTRL | Qt::Key_W), Help::tr("Close the focused panel")) +
           row(keys(QKeySequence::Copy), Help::tr("Copy from a table")) +
           row(keys(Qt::Key_Escape), Help::tr("Cancel typing; leave projector mode"));
}

void showControls(QMainWindow& window) {
    QStringList pages{pageOf(menuColumns(*window.menuBar()) + QStringList{gestureColumn()})};
    for (const QAction* title : window.menuBar()->actions()) {
        if (hasOwnPage(*title)) {
            pages.insert(title->isVisible() ? 0 : pages.size(), pageOf(ownColumns(*title)));
        }
    }
    QDialog dialog(&window);
    dialog.setWindowTitle(Help::tr("Keys and Mouse"));
    auto* list = new QTextBrowser;
    list->setAccessibleName(dialog.windowTitle());
    list->setLineWrapMode(QTextEdit::NoWrap);
    list->setHtml(pages.join(QString()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);

    list->ensurePolished();
    const std::unique_ptr<QTextDocument> measured(list->document()->clone());
    const QSize wanted = measured->size().toSize() + QSize(50, buttons->sizeHint().height() + 45);
    resizeWithinScreen(dialog, wanted.boundedTo({1260, 670}));
    dialog.exec();
}

} // namespace

/// The list of keys and gestures, and what the program is.
ToolParts helpTool(const Workbench& bench) {
    QMainWindow& window = bench.window;
    auto* menu = new QMenu(Help::tr("&Help"), &window);
    menu->addAction(newAction(menu, {"controls", Help::tr("&Keys and Mouse"), nullptr, {Qt::Key_F1}},
                              [&window] { showControls(window); }));
    menu->addAction(newAction(menu, {"about", Help::tr("&About Bounce Lab")}, [&window] {
        QMessageBox::about(
            &window, Help::tr("About Bounce Lab"),
            Help::tr("<h3>Bounce Lab %1</h3><p>A laboratory for things that bounce. Every impact is "
                     "located exactly, and the frame rate never changes a result.</p>"
                     "<p>It uses Qt Charts, which is offered under GPL-3.0 or a commercial licence.</p>")
                .arg(QApplication::applicationVersion()));
    }));
    return {.actions = {{Place::MenuBar, {menu->menuAction()}}}};
}

} // namespace bouncelab
