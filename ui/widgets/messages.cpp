#include "ui/widgets/messages.h"

#include "core/base/files.h"
#include "ui/widgets/slow_work.h"

#include <QDir>
#include <QMainWindow>
#include <QStatusBar>

namespace bouncelab {

QString causeOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
               ? QApplication::translate("Export", "There is not enough memory.")
               : QString::fromUtf8(error.what());
}

bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Cancelled&) {
        announce(parent, QApplication::translate("Export", "Cancelled. %1").arg(failure));
        return false;
    } catch (const std::exception& error) {
        PlainMessage(parent, QMessageBox::Warning, failure + QStringLiteral("\n\n") + causeOf(error)).exec();
        return false;
    }
}

bool attemptExport(QWidget* parent, const std::function<void()>& action) {
    return attempt(parent, QApplication::translate("Export", "Nothing was exported."), [&] {
        const SlowWork work(parent, QApplication::translate("Export", "Exporting…"));
        action();
    });
}

void exportFile(QWidget* parent, const QString& path, const std::function<QByteArray()>& content) {
    const auto write = [&] {
        const QByteArray bytes = content();
        aside([&] { writeFile(path.toStdString(), bytes.toStdString()); });
    };
    if (attemptExport(parent, write)) {
        announce(parent,
                 QApplication::translate("Export", "Exported %1").arg(QDir::toNativeSeparators(path)));
    }
}

void announce(QWidget* source, const QString& message) {
    constexpr int milliseconds = 5000;
    for (QWidget* widget = source; widget != nullptr; widget = widget->parentWidget()) {
        if (const auto* window = qobject_cast<QMainWindow*>(widget)) {
            window->statusBar()->showMessage(message, milliseconds);
            return;
        }
    }
}

} // namespace bouncelab
