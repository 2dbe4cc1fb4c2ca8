#include "core/base/errors.h"
#include "core/base/png_text.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/support/png_bytes.h"

#include <QTest>

#include <random>

using namespace bouncelab;
using namespace bouncelab::testing::png;
using namespace std::string_literals;

namespace {

std::string refusalOf(const std::string& bytes) {
    try {
        parseScenario(bytes, "a.png");
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

bool says(const std::string& message, const char* words) {
    return message.starts_with("a.png: ") && message.find(words) != std::string::npos;
}

} // namespace

class PngTextTest : public QObject {
    Q_OBJECT

private slots:
    void everySystemComesBackFromAPicture() {
        for (const Model* model : catalogue()) {
            Scenario scenario = newScenario(*model);
            scenario.about.set("title", "Größe ≈ 球"s);
            QVERIFY(parseScenario(pictureWith(scenarioKeyword, scenarioText(scenario)), "a.png") == scenario);
        }
    }

    void readsEveryKindOfTextChunk() {
        for (const std::string& text :
             {chunk("tEXt", "key\0gr\xFCn"s), chunk("tEXt", "key\0grün"s),
              chunk("zTXt", "key\0\0"s + packed("gr\xFCn")), chunk("iTXt", "key\0\0\0de\0Wort\0grün"s),
              chunk("iTXt", "key\0\1\0\0\0"s + packed("grün"))}) {
            QCOMPARE(pngText(picture(chunk("tEXt", "keys\0other"s) + text), "key", 100).value_or(""),
                     "grün"s);
        }
    }

    void namesWhatIsWrong() {
        const std::string key = std::string(scenarioKeyword) + '\0';
        QVERIFY(says(refusalOf(picture()), "carries no scenario"));
        QVERIFY(says(refusalOf(picture().substr(0, 40)), "cut short"));
        QVERIFY(says(refusalOf(picture(chunk("iTXt", key + "\1\0unended"s))), "cut short"));
        QVERIFY(says(refusalOf(picture(chunk("zTXt", key + "\0nonsense"s))), "damaged: zTXt"));
        QVERIFY(says(refusalOf(picture(chunk("zTXt", key + "\7" + packed("{}")))), "unknown compression"));
        const std::string bomb = packed(std::string(17U << 20U, ' '));
        QVERIFY(says(refusalOf(picture(chunk("zTXt", key + '\0' + bomb))), "limit of 16 MiB"));
        std::string altered = picture(chunk("tEXt", key + "{}"));
        altered[altered.find("{}")] = '[';
        QVERIFY(says(refusalOf(altered), "CRC error"));
    }

    void pixelsInManyPartsOrDamagedAndManyTextsDoNotMatter() {
        const std::string parts = chunk("IDAT", "more") + chunk("IDAT", "and more");
        QVERIFY(says(refusalOf(picture(parts)), "carries no scenario"));
        std::string others = parts;
        others[others.find("more")] = 'M';
        for (int i = 0; i < 1100; ++i) {
            others += chunk("tEXt", "other\0text"s);
        }
        QCOMPARE(pngText(picture(others + chunk("tEXt", "key\0found"s)), "key", 1U << 20U).value_or(""),
                 "found"s);
    }

    void aThousandLargeTextsAreNotAllUnpacked() {
        const std::string large = chunk("zTXt", "other\0\0"s + packed(std::string(15U << 20U, ' ')));
        std::string chunks;
        for (int i = 0; i < 1000; ++i) {
            chunks += large;
        }
        QVERIFY(says(refusalOf(picture(chunks)), "limit of 16 MiB"));
    }

    void damageNeverGivesAnotherText() {
        const std::string text = scenarioText(newScenario(*catalogue().front()));
        const std::string whole = pictureWith("key", text);
        std::mt19937 random(1);
        int refused = 0;
        for (std::size_t place = 0; place < whole.size(); ++place) {
            std::string flipped = whole;
            flipped[place] = static_cast<char>(flipped[place] + 1 + random() % 255);
            for (const std::string& bytes : {flipped, whole.substr(0, place)}) {
                try {
                    QCOMPARE(pngText(bytes, "key", 1U << 20U).value_or(text), text);
                } catch (const InputError&) {
                    ++refused;
                }
            }
        }
        QVERIFY(refused > static_cast<int>(whole.size()));
    }

    void nonsenseUnderAGoodChecksumStaysWithinTheLimit() {
        const std::string stream = packed(QByteArray("some text ").repeated(90).toStdString());
        std::mt19937 random(2);
        for (int round = 0; round < 20000; ++round) {
            std::string data = "\1\0\0\0"s + stream;
            data[random() % data.size()] = static_cast<char>(random());
            data.resize(data.size() - random() % 2 * (random() % data.size()));
            const char* type = std::array{"iTXt", "zTXt", "tEXt"}[random() % 3];
            try {
                QVERIFY(pngText(picture(chunk(type, "key\0"s + data)), "key", 1000).value().size() <= 1000);
            } catch (const InputError& error) {
                QVERIFY(QString::fromUtf8(error.what()).contains("picture"));
            }
        }
    }
};

QTEST_GUILESS_MAIN(PngTextTest)
#include "png_text_test.moc"
