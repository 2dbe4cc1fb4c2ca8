#include "app/offscreen.h"

#include <array>
#include <string>

namespace bouncelab {

std::unique_ptr<QApplication> offscreenApplication() {
    static int argc = 1;
    static std::string name = "bouncelab";
    static std::array<char*, 2> argv{name.data(), nullptr};
#ifndef Q_OS_WIN // where the usual platform needs no display, and the offscreen one finds no fonts
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    qunsetenv("QT_QPA_PLATFORMTHEME"); // a desktop's theme would want its display
    qunsetenv("DISPLAY");
    // Drawing into a file needs no desktop folders, which a server lacks, and no UTF-8 locale.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.startsWith(u"QStandardPaths") && !message.startsWith(u"Detected locale")) {
                usual(type, context, message);
            }
        });
    return std::make_unique<QApplication>(argc, argv.data());
}

} // namespace bouncelab
