#include "tests/app/command.h"

#include <QCryptographicHash>
#include <QTest>

#include <array>
#include <cmath>

using namespace bouncelab::testing;

namespace {

/// C libraries differ in the last bit of these functions, and so does one library between processors.
QByteArray hashOfMathLibrary() {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (int i = 1; i < 200000; ++i) {
        const double x = i / 7919.0;
        for (const double y :
             std::array{std::sin(x), std::cos(x), std::tan(x), std::atan(x), std::exp(-x), std::expm1(-x),
                        std::log(x), std::log1p(x), std::tanh(x), std::pow(x, 0.05), std::hypot(x, 1.0)}) {
            hash.addData(QByteArrayView(reinterpret_cast<const char*>(&y), sizeof y));
        }
    }
    return hash.result().toHex();
}

} // namespace

/// A row of tests/data/pinned-runs.txt is a preset, a time, and the SHA-256 of its events and samples up to
/// then. It proves only that no bit has changed.
class PinnedRunsTest : public QObject {
    Q_OBJECT

private slots:
    void everyBitIsAsItWas() {
        QFile pins(QStringLiteral(BOUNCELAB_SOURCE_DIR "/tests/data/pinned-runs.txt"));
        QVERIFY(pins.open(QIODevice::ReadOnly));
        const QByteArray mathLibrary = hashOfMathLibrary();
        const bool sameMath = pins.readLine().trimmed() == "math " + mathLibrary;
        if (!sameMath) {
            qInfo("Only the bowl is checked, since this math library is %s", mathLibrary.constData());
        }
        const CommandFolder folder;
        int checked = 0;
        while (!pins.atEnd()) {
            const QStringList pin = QString::fromLatin1(pins.readLine()).trimmed().split(u' ');
            const Outcome outcome = folder.run(
                {"run", BOUNCELAB_SOURCE_DIR "/resources/presets/" + pin.at(0) + ".bounce", "--until",
                 pin.at(1), "--events", "e.csv", "--samples", "s.csv", "--every", "0.5"});
            QCOMPARE(outcome.status, 0);
            if (sameMath || outcome.summary()["system"] == "bowl") {
                const QByteArray hash = QCryptographicHash::hash(folder.read("e.csv") + folder.read("s.csv"),
                                                                 QCryptographicHash::Sha256);
                QVERIFY2(QString::fromLatin1(hash.toHex()) == pin.at(2), qPrintable(pin.at(0)));
                ++checked;
            }
        }
        QVERIFY(checked > 0);
    }
};

QTEST_GUILESS_MAIN(PinnedRunsTest)
#include "pinned_runs_test.moc"
