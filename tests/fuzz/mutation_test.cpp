#include "tests/fuzz/targets.h"

#include <QByteArray>
#include <QTest>

#include <random>

using namespace bouncelab::fuzz;

namespace {

/// The entries of a libFuzzer dictionary: one quoted word a line, with \xNN, \" and \\ as escapes.
std::vector<std::string> dictionaryOf(const Target& target) {
    std::vector<std::string> words;
    const std::string file = filesIn("tests/fuzz", (target.name + ".dict").c_str()).front();
    for (QByteArray line : QByteArray::fromStdString(file).split('\n')) {
        if (line.startsWith('"')) {
            line = line.mid(1).chopped(1).replace("%", "%25").replace("\\\\", "%5C").replace("\\\"", "%22");
            words.push_back(QByteArray::fromPercentEncoding(line.replace("\\x", "%")).toStdString());
        }
    }
    return words;
}

void mutate(std::string& bytes, const std::string& other, const std::vector<std::string>& words,
            std::mt19937& random) {
    const std::size_t place = random() % (bytes.size() + 1);
    const std::size_t length = 1 + random() % 12;
    switch (random() % 8) {
    case 0:
        bytes.replace(place, 1, 1, static_cast<char>(random()));
        break;
    case 1:
        bytes.erase(place, length);
        break;
    case 2:
        bytes.insert(place, bytes.substr(random() % (bytes.size() + 1), length));
        break;
    case 3:
        bytes.insert(place, words[random() % words.size()]);
        break;
    default:
        reshape(bytes, other, random);
    }
}

void tryMutations(const Target& target, int rounds) {
    const std::vector<std::string> seeds = target.seeds();
    const std::vector<std::string> words = dictionaryOf(target);
    for (const std::string& seed : seeds) {
        QVERIFY2(target.accepts(seed), seed.c_str());
    }
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
        std::string bytes = seeds[random() % seeds.size()];
        for (auto changes = 1 + random() % 3; changes > 0; --changes) {
            mutate(bytes, seeds[random() % seeds.size()], words, random);
        }
        try {
            accepted += target.accepts(bytes) ? 1 : 0;
        } catch (const std::exception& error) {
            QFAIL(QByteArray(error.what() +
                             ("\n" + QByteArray::fromStdString(bytes).toPercentEncoding(" ,:\""))));
        }
    }
    // Otherwise the mutations test only one side of the reader.
    QVERIFY2(accepted > rounds / 20 && accepted < rounds - rounds / 20, QByteArray::number(accepted));
}

} // namespace

/// Drives the libFuzzer targets with seeded mutations, on any compiler.
class MutationTest : public QObject {
    Q_OBJECT

private slots:
    void scenarios() { tryMutations(scenarioTarget(), 6000); }
    void tables() { tryMutations(tableTarget(), 1500); }
    void pictures() { tryMutations(pictureTarget(), 4000); }
    void workbooks() { tryMutations(workbookTarget(), 1500); }
    void labels() { tryMutations(labelTarget(), 4000); }
};

QTEST_APPLESS_MAIN(MutationTest)
#include "mutation_test.moc"
