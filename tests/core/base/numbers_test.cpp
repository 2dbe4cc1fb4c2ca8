#include "core/base/numbers.h"

#include <QTest>

#include <bit>
#include <cmath>
#include <random>

using namespace bouncelab;

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void readsNumbersAsPeopleTypeThem() {
        QVERIFY(parseNumber("1e-9") == 1e-9);
        QVERIFY(parseNumber("0,7") == 0.7);
        QVERIFY(parseNumber(" +0.7 ") == 0.7);
        QVERIFY(parseNumber("0,125") == 0.125);
        QVERIFY(parseNumber("−1,5E3") == -1500.0);
    }

    void refusesWhatIsNoNumberOrAmbiguous() {
        for (const char* text : {"", " ", "nan", "inf", "1e999", "1,000", "1.000,5", "1,2,3", "3 m", "+-1",
                                 "0x10", "++1", "- 1", "1e", "1e+", ".", "-", "1e-999"}) {
            QVERIFY2(!parseNumber(text), text);
        }
    }

    void exactTextIsShortAndReadsBack() {
        QCOMPARE(exactText(1e-9), "1e-9");
        QCOMPARE(exactText(1e12), "1e12");
        QCOMPARE(exactText(100000), "100000");
        std::mt19937_64 random(1);
        for (int i = 0; i < 10000; ++i) {
            if (const auto value = std::bit_cast<double>(random()); std::isnormal(value)) {
                QVERIFY(parseNumber(exactText(value)) == value);
            }
        }
    }
};

QTEST_APPLESS_MAIN(NumbersTest)
#include "numbers_test.moc"
