#include "app/commands.h"

#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "ui/widgets/style/language.h"
#include "ui/widgets/style/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTimer>
#include <fmt/format.h>

#include <stdexcept>

namespace bouncelab {
namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

} // namespace

int windowCommand(int& argc, char** argv) {
    if (argc > 1 && argv[1][0] == '-') {
        throw InputError(fmt::format("unknown option {}; see bouncelab --help", argv[1]));
    }
    if (argc > 2) {
        throw InputError(fmt::format(
            "\"{}\" is not a command, and the window opens one file; see bouncelab --help", argv[1]));
    }
    const QString path = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
    if (!hasDisplay()) {
        if (!path.isEmpty()) {
            loadScenario(path.toStdString()); // a fault in the file is the more useful thing to hear
        }
        throw std::runtime_error(
            "there is no display to open a window on; \"bouncelab run FILE\" needs none");
    }
    QApplication application(argc, argv);
    QApplication::setApplicationDisplayName(QStringLiteral("Bounce Lab"));
    QApplication::setDesktopFileName(QStringLiteral("bouncelab")); // Wayland finds the icon by it
    installTranslations(application, QLocale());
    theme::apply();
    MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!path.isEmpty()) {
            window.open(path);
        }
        window.offerRecovery();
    });
    return QApplication::exec();
}

} // namespace bouncelab
