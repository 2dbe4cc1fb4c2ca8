#include "ui/window/help_menu.h"

#include "ui/window/actions.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>

namespace bouncelab {
namespace {

struct Help {
    Q_DECLARE_TR_FUNCTIONS(Help)
};

QString row(const QString& how, const QString& what) {
    return QStringLiteral("<tr><td style='padding-right:12px; white-space:pre'><b>%1</b></td>"
                          "<td style='white-space:pre'>%2</td></tr>")
        .arg(how.toHtmlEscaped(), what.toHtmlEscaped());
}

void showControls(QMainWindow& window) {
    QString keys;
    for (const QAction* title : window.menuBar()->actions()) {
        for (const QAction* action : title->menu()->actions()) {
            if (action->isVisible() && !action->shortcut().isEmpty()) {
                keys += row(action->shortcut().toString(QKeySequence::NativeText), action->iconText());
            }
        }
    }
    const QString scene =
        row(Help::tr("Wheel"), Help::tr("Zoom")) + row(Help::tr("Drag"), Help::tr("Pan; in 3D, orbit")) +
        row(Help::tr("Shift+drag"), Help::tr("Pan")) + row(Help::tr("Click"), Help::tr("Follow a ball")) +
        row(Help::tr("Shift+click"), Help::tr("Pair it with another")) +
        row(Help::tr("Double-click"), Help::tr("Show the whole scene"));
    const QString charts = row(Help::tr("Wheel"), Help::tr("Zoom; over an axis, that axis")) +
                           row(Help::tr("Drag"), Help::tr("Zoom to a box")) +
                           row(Help::tr("Shift+drag"), Help::tr("Pan")) +
                           row(Help::tr("Double-click"), Help::tr("Undo the zoom")) +
                           row(Help::tr("Right-click"), Help::tr("Export or copy"));
    QMessageBox(QMessageBox::NoIcon, Help::tr("Keys and Mouse"),
                Help::tr("<table><tr><td style='padding-right:28px'><h4>Keys</h4><table>%1</table></td>"
                         "<td><h4>In the scene</h4><table>%2</table><h4>In a "
                         "chart</h4><table>%3</table></td></tr></table>")
                    .arg(keys, scene, charts),
                QMessageBox::Close, &window)
        .exec();
}

} // namespace

QMenu* newHelpMenu(QMainWindow& window) {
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
    return menu;
}

} // namespace bouncelab
