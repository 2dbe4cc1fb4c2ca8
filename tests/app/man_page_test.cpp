#include "tests/app/command.h"

#include <QMap>
#include <QRegularExpression>
#include <QTest>

using namespace bouncelab::testing;

namespace {

QStringList captures(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text)) {
        found << match.captured(1).trimmed();
    }
    return found;
}

QString help(const QString& command) {
    return QString::fromUtf8(CommandFolder().run(command.split(u' ', Qt::SkipEmptyParts) << "--help").output);
}

/// Such as "run" and "analyze map", as the program's help lists them.
QStringList commands() {
    QStringList all;
    for (const QString& verb : captures("^  bouncelab ([a-z]+) ", help(""))) {
        const QStringList kinds = captures("^  ([a-z]+)  ", help(verb));
        all << (kinds.isEmpty() ? QStringList{verb} : QStringList());
        for (const QString& kind : kinds) {
            all << verb + u' ' + kind;
        }
    }
    return all;
}

/// The page's text under each heading, without changes of font.
QMap<QString, QString> sections() {
    QFile file(BOUNCELAB_SOURCE_DIR "/app/packaging/bouncelab.1.in");
    QString page = file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : "";
    page.remove(QRegularExpression(R"(\\f[BIR])")).replace("\\-", "-");
    QMap<QString, QString> parts;
    for (const QString& part : page.split(QRegularExpression("\n\\.S[HS] "))) {
        parts[part.section(u'\n', 0, 0)] = part.section(u'\n', 1) + u'\n';
    }
    return parts;
}

} // namespace

class ManPageTest : public QObject {
    Q_OBJECT

private slots:
    void hasEveryCommandWithExactlyItsOptions() {
        const QMap<QString, QString> page = sections();
        const QStringList all = commands();
        QVERIFY(all.contains("run") && all.contains("analyze lyapunov") && all.contains("fit"));
        for (const QString& command : all) {
            const QString verb = command.section(u' ', 0, 0);
            QVERIFY2(page.contains(command) && page["SYNOPSIS"].contains("bouncelab " + verb),
                     qPrintable(command));
            const QString text = page["COMMANDS"] + page[verb] + (verb == command ? "" : page[command]) +
                                 (verb == "track" ? "" : page["PICTURES"]);
            const QString usage = help(command);
            QStringList documented = captures("^\\.TP\n(--.*)", text);
            QStringList offered = captures("^  (--[a-z-]+(?: [A-Z][A-Z,.=/]*(?= ))?)", usage);
            documented.sort();
            offered.sort();
            QVERIFY(!offered.isEmpty());
            QCOMPARE(documented.join(u' '), offered.join(u' '));
            for (const QString& fact : captures(R"((default: [0-9.]+|\w+(?:\|\w+)+))", usage)) {
                QVERIFY2(text.contains(fact + u'.'), qPrintable(command + ": " + fact));
            }
        }
    }
};

QTEST_GUILESS_MAIN(ManPageTest)
#include "man_page_test.moc"
