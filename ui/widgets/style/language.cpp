#include "ui/widgets/style/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace bouncelab {

void installTranslations(QObject& owner, const QLocale& locale) {
    const auto install = [&](const QString& name, const QStringList& folders) {
        auto* translator = new QTranslator(&owner);
        for (const QString& folder : folders) {
            if (translator->load(locale, name, QStringLiteral("_"), folder)) {
                QCoreApplication::installTranslator(translator);
                return;
            }
        }
    };
    install(QStringLiteral("qtbase"), {QLibraryInfo::path(QLibraryInfo::TranslationsPath)});
    install(QStringLiteral("bouncelab"),
            QStandardPaths::locateAll(QStandardPaths::GenericDataLocation,
                                      QStringLiteral("bouncelab/translations"),
                                      QStandardPaths::LocateDirectory)
                << QCoreApplication::applicationDirPath() + QStringLiteral("/translations"));
}

} // namespace bouncelab
