#include "ui/export/companion.h"

#include "core/base/files.h"
#include "core/base/numbers.h"
#include "core/format/scenario_file.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>

namespace bouncelab {
namespace {

// The seal is a checksum of the companion's own text, taken with zeros in its place. Any edit breaks it.
constexpr qsizetype sealDigits = 16;

QByteArray checksumOf(QByteArrayView bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QByteArray sealed(QByteArray text) {
    static const QRegularExpression seal(QStringLiteral(R"(\\nSeal: ([0-9a-f]{16}))"));
    const qsizetype at = seal.match(QString::fromLatin1(text)).capturedStart(1);
    if (at < 0) {
        return {};
    }
    text.replace(at, sealDigits, QByteArray(sealDigits, '0'));
    return text.replace(at, sealDigits, checksumOf(text).left(sealDigits));
}

bool mayBeWritten(const QString& path) {
    constexpr qint64 largerThanAnyScenario = 32 << 20;
    const QFileInfo found(path);
    if (found.isSymLink() || !found.isFile()) {
        return !found.isSymLink() && !found.exists();
    }
    QFile file(path);
    const QByteArray text = file.open(QIODevice::ReadOnly) ? file.read(largerThanAnyScenario) : QByteArray();
    return !text.isEmpty() && sealed(text) == text;
}

} // namespace

QString programAndVersion() {
    return (QStringLiteral("Bounce Lab ") + QCoreApplication::applicationVersion()).trimmed();
}

QString writeCompanion(const QString& tablePath, std::string_view table, Scenario scenario, double playedTo) {
    // In English, like the table's headings. A scenario that was opened from a companion has an older stamp.
    static const QRegularExpression olderStamp(
        QStringLiteral(R"(\ATable: .*\nProgram: .*\nPlayed to: .*\nSHA-256.*\nSeal: .*\n*)"));
    const QString stamp =
        QStringLiteral("Table: %1\nProgram: %2\nPlayed to: %3 s\nSHA-256 of the table: %4\nSeal: %5\n\n")
            .arg(QFileInfo(tablePath).fileName().simplified(), programAndVersion(),
                 QString::fromStdString(exactText(playedTo)), QString::fromLatin1(checksumOf(table)),
                 QString(sealDigits, u'0'));
    const QString notes = QString::fromStdString(scenario.about.text(keys::about::notes)).remove(olderStamp);
    scenario.about.set(keys::about::notes, (stamp + notes).toStdString());

    QString path = tablePath + QStringLiteral(".bounce");
    for (int number = 2; !mayBeWritten(path); ++number) {
        path = tablePath + QStringLiteral("-%1.bounce").arg(number);
    }
    writeFile(path.toStdString(), sealed(QByteArray::fromStdString(scenarioText(scenario))).toStdString());
    return path;
}

} // namespace bouncelab
