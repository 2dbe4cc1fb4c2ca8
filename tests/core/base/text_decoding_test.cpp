#include "core/base/errors.h"
#include "core/base/text_decoding.h"

#include <QTest>

using namespace bouncelab;
using namespace std::string_literals;

class TextDecodingTest : public QObject {
    Q_OBJECT

private slots:
    void unicodeIsReadInEveryForm() {
        for (const std::string& bytes :
             {"t\xC2\xB5"s, "\xEF\xBB\xBFt\xC2\xB5"s, "\xFF\xFEt\0\xB5\0"s, "\xFE\xFF\0t\0\xB5"s,
              "t\0\xB5\0"s, "\0t\0\xB5"s, "\xFF\xFE\0\0t\0\0\0\xB5\0\0\0"s,
              "\0\0\xFE\xFF\0\0\0t\0\0\0\xB5"s}) {
            QCOMPARE(decodeText(bytes), "tµ"s);
            QCOMPARE(decodeText(bytes, OlderText::Windows1252), "tµ"s);
        }
        QCOMPARE(decodeText(""), ""s);
        QCOMPARE(decodeText("7"), "7"s);
    }

    void olderTextIsWindows1252() {
        // The first five are control codes in Latin-1.
        QCOMPARE(decodeText("\x80\x92\x93\x96\x9C \xB5\xF6.", OlderText::Windows1252), "€’“–œ µö."s);
        QVERIFY_THROWS_EXCEPTION(InputError, decodeText("H\xF6he"));
    }

    void everyByteThatLatin1ReadIsStillRead() {
        std::string all = "t,";
        for (int byte = 1; byte < 256; ++byte) {
            all += static_cast<char>(byte);
        }
        const QString text = QString::fromStdString(decodeText(all, OlderText::Windows1252));
        QCOMPARE(text.size(), 257);
        QCOMPARE(text.right(96), QString::fromLatin1(QByteArray::fromStdString(all).right(96)));
    }

    void binaryIsRefused() {
        for (const OlderText older : {OlderText::Refused, OlderText::Windows1252}) {
            QVERIFY_THROWS_EXCEPTION(InputError, decodeText("\x7F"
                                                            "ELF\2\1\0\0\xF0\1"s,
                                                            older));
        }
    }
};

QTEST_APPLESS_MAIN(TextDecodingTest)
#include "text_decoding_test.moc"
