#include "core/base/task.h"
#include "core/import/class_table.h"
#include "tests/core/measure/class_drops.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Names = std::vector<std::string>;

Names namesIn(const ClassFiles& found) {
    Names names(found.files.size());
    std::ranges::transform(found.files, names.begin(), &ClassFile::name);
    return names;
}

ClassRow rowWith(std::vector<Estimate> estimates, const std::string& name = "a") {
    return {.file = {name, name}, .estimates = std::move(estimates), .counts = true};
}

std::vector<ClassRow> restitutions(const std::vector<std::pair<double, double>>& values) {
    std::vector<ClassRow> rows;
    rows.reserve(values.size());
    for (const auto& [value, error] : values) {
        rows.push_back(rowWith({{"restitution", "", "", value, error}}, std::to_string(rows.size())));
    }
    return rows;
}

std::string sample(const char* name) {
    return readFile(std::string(BOUNCELAB_SOURCE_DIR "/resources/samples/") + name, 1 << 20);
}

} // namespace

class ClassTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    [[nodiscard]] std::string path(const QString& name = {}) const {
        return folder_->filePath(name).toStdString();
    }
    void write(const QString& name, const std::string& content = "1\n") const {
        handIn(folder_->filePath(name), content);
    }

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void listsWhatPupilsHandedIn() {
        for (const char* name :
             {"Group 10.csv", "group 2.MP4", "Émile/drop.xlsx", "ada/drop.xlsx", "essay.docx", ".hidden.csv",
              "~$open.xlsx", "__MACOSX/drop.csv", "ada/meta/device.csv", "Group 10.csv.pdf"}) {
            write(QString::fromUtf8(name));
        }
        write("results.csv", classCsv(restitutions({{0.5, 0.1}})));
        for (const char* model : {"floor", "peaks", "rebounds"}) {
            write(QStringLiteral("%1.csv").arg(model), delimited(residualTable({.model = model})));
        }
        QVERIFY(QFile::link(folder_->path(), folder_->filePath("ada/circle")));
        const ClassFiles found = listClass({path()});
        QCOMPARE(namesIn(found), (Names{"ada/drop.xlsx", "Émile/drop.xlsx", "group 2.MP4", "Group 10.csv"}));
        QCOMPARE(found.skipped, (Names{"ada/circle/", "essay.docx"}));

        // Named files keep their order, come once, and are told apart.
        QCOMPARE(namesIn(listClass({path("essay.docx"), path("Émile/drop.xlsx"), path("ada/drop.xlsx"),
                                    path("ada/../essay.docx"), path("absent.csv")})),
                 (Names{"essay.docx", "Émile/drop.xlsx", "ada/drop.xlsx", "absent.csv"}));
    }

    void refusesNoFilesAndTooMany() {
        QVERIFY_THROWS_EXCEPTION(InputError, listClass({path()}));
        const auto touch = [&](std::size_t i) {
            return QFile(folder_->filePath(QStringLiteral("%1.csv").arg(i))).open(QIODevice::WriteOnly);
        };
        for (std::size_t i = 0; i < 500; ++i) {
            QVERIFY(touch(i));
        }
        QCOMPARE(listClass({path()}).files.size(), 500U);
        QVERIFY(touch(500));
        QVERIFY_THROWS_EXCEPTION(InputError, listClass({path()}));
    }

    void givesEachReportAFileOfItsOwn() {
        const std::string endless(300, 'x');
        const Names names = reportNames({{"", "a.csv"},
                                         {"", "A.csv"},
                                         {"", "b/c?.wav"},
                                         {"", "../d.csv"},
                                         {"", endless},
                                         {"", endless + "y"}});
        QCOMPARE(Names(names.begin(), names.begin() + 4),
                 (Names{"a.csv.pdf", "2 A.csv.pdf", "b - c_.wav.pdf", "_. - d.csv.pdf"}));
        QVERIFY(names[4] != names[5] && names[5].size() < 240);
    }

    void takesThePlainMeanWithTheErrorOfItsSpread() {
        // By hand: the deviations are −0.03, −0.01, 0 and 0.04, and Student's 97.5% point for 3 is 3.1824.
        const ClassMean wide =
            classMeans(restitutions({{0.72, 0.0001}, {0.74, 0.002}, {0.75, 0.002}, {0.79, 0.004}})).at(0);
        VERIFY_NEAR(wide.mean->value, 0.75, 1e-12);
        VERIFY_NEAR(wide.spread, std::sqrt(0.0026 / 3), 1e-12);
        VERIFY_NEAR(1.96 * *wide.mean->error, 3.1824 * std::sqrt(0.0026 / 3) / 2, 2e-6);
        VERIFY_NEAR(wide.median, 0.745, 1e-12);
        QVERIFY(wide.count == 4 && wide.differ && wide.far.empty());

        // Values that agree by luck are no surer than their own errors make them.
        const ClassMean lucky = classMeans(restitutions({{0.75, 0.03}, {0.7501, 0.04}})).at(0);
        VERIFY_NEAR(*lucky.mean->error, 0.025, 1e-12);
        QVERIFY(!lucky.differ);
        QVERIFY(!classMeans(restitutions({{0.75, 0.03}})).at(0).mean);
    }

    void theMeansIntervalHoldsTheTruth() {
        std::mt19937 random(1);
        std::normal_distribution<double> gauss;
        constexpr int classes = 2000;
        for (const int pupils : {3, 25}) {
            for (const double betweenBalls : {0.0, 0.02}) {
                int held = 0;
                int differing = 0;
                for (int i = 0; i < classes; ++i) {
                    std::vector<std::pair<double, double>> values;
                    for (int pupil = 0; pupil < pupils; ++pupil) {
                        const double error = 0.002 * std::exp(gauss(random));
                        values.emplace_back(0.75 + std::hypot(betweenBalls, error) * gauss(random), error);
                    }
                    const ClassMean mean = classMeans(restitutions(values)).at(0);
                    held += std::abs(mean.mean->value - 0.75) < 1.96 * *mean.mean->error ? 1 : 0;
                    differing += mean.differ ? 1 : 0;
                }
                qInfo("%d pupils, balls differ by %g: held in %.1f%%, said to differ in %.1f%%", pupils,
                      betweenBalls, 100.0 * held / classes, 100.0 * differing / classes);
                // Three standard errors of the count. Where the own errors set a floor, it may hold more
                // often.
                QVERIFY(held > 0.935 * classes && (betweenBalls == 0 || held < 0.965 * classes));
                QVERIFY(betweenBalls == 0 ? differing < 0.004 * classes : differing > 0.7 * classes);
            }
        }
    }

    void countsOnlyWhatWasMeasured() {
        const auto gravity = [](double value, std::optional<double> error, bool known = true) {
            return rowWith({{"gravity", "", "m/s²", value, error, known}});
        };
        std::vector rows{gravity(9.7, 0.1),
                         gravity(9.9, 0.1),
                         gravity(10.5, std::nullopt),
                         gravity(4400, 1, false),
                         gravity(10.2, 0.1),
                         gravity(0.153, 0.001),
                         rowWith({{"frequency", "", "Hz", 2, 0.1}, {"time_offset", "", "s", 2, 0.1}})};
        rows[4].counts = false;
        rows[5].remarks = {{"Slow motion", {}, true}};
        const std::vector<ClassMean> means = classMeans(rows);
        QCOMPARE(means.size(), 2U);
        QCOMPARE(means[0].count, 2U);
        VERIFY_NEAR(means[0].mean->value, 9.8, 1e-12);
        QVERIFY(means[1].quantity.key == "frequency" && means[1].count == 1 && !means[1].mean);
        QCOMPARE(mainMean(means), means.data());
        QCOMPARE(resultIn(rows[2], means[0].quantity), nullptr);
        QVERIFY(remarksOn(rows, means).at(0).text.starts_with("Gravity and height do not count"));
    }

    void singleDropsCountThoughTheyAreEqual() {
        for (const auto& [name, rebound] : {std::pair{"a.csv", 64}, {"b.csv", 64}, {"c.csv", 81}}) {
            write(name, fmt::format("Drop (cm),Rebound (cm)\n100,{}\n", rebound));
        }
        const ClassMean mean = classMeans(fitClass(listClass({path()}).files, {})).at(0);
        QCOMPARE(mean.count, 3U);
        VERIFY_NEAR(mean.mean->value, (0.8 + 0.8 + 0.9) / 3, 1e-9);
    }

    void namesAValueFarFromTheOthers() {
        const auto rows =
            restitutions({{0.74, 0.01}, {0.75, 0.01}, {0.30, 0.01}, {0.76, 0.01}, {0.77, 0.01}});
        const std::vector<Remark> remarks = remarksOn(rows, classMeans(rows));
        QVERIFY(remarks.at(0).warning && remarks[0].text.ends_with("median of 0.75: 2"));
    }

    void oneBadFileDoesNotStopTheRest() {
        write("1.csv", tableOfDrop({.restitution = 0.7}));
        write("2.csv", "nothing here\n");
        write("3.mp4", "not a film");
        write("4.csv", tableOfDrop({.restitution = 0.8}));
        write("5.txt", "Our partners' drop\n" + tableOfDrop({.restitution = 0.8}));
        write("6.csv", sample("spring.csv"));
        write("7.csv", sample("impact-times.csv"));
        write("8.csv", "Height (m),Time (s)\n0.5,0.32\n1,0.45\n1.5,0.55\n");
        std::vector<double> shares;
        Task task([&] { shares.push_back(task.progress().value_or(0)); });
        const Task::Scope scope(&task);
        const std::vector<ClassRow> rows = fitClass(listClass({path()}).files, {.takesShownModel = true});
        QVERIFY(std::ranges::is_sorted(shares) && shares.back() >= 7.0 / 8 && shares.back() <= 1);
        QVERIFY(rows[1].failure && rows[1].cause.find("no rows of numbers") != std::string::npos);
        QVERIFY(rows[2].failure && !rows[2].cause.empty() && !rows[2].counts);
        QVERIFY(rows[4].copyOf == "4.csv" && !rows[4].counts);
        QCOMPARE(rows[5].model, "spring");
        QVERIFY(rows[7].cause.find("could be the time") != std::string::npos && rows[7].canBeSettled &&
                !rows[2].canBeSettled);

        const std::vector<ClassMean> means = classMeans(rows);
        QCOMPARE(means.at(0).count, 3U);
        VERIFY_NEAR(means[0].mean->value, (0.7 + 0.8 + 0.88) / 3, 0.002);
        QCOMPARE(means.at(1).count, 2U); // the impacts' gravity was assumed
        VERIFY_NEAR(means[1].mean->value, 9.81, 0.06);
    }

    void canBeCancelled() {
        write("1.csv", tableOfDrop({}));
        write("2.csv", tableOfDrop({}));
        int done = 0;
        Task task([&] {
            if (task.progress() > 0.5) {
                task.cancel();
            }
        });
        const Task::Scope scope(&task);
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, fitClass(listClass({path()}).files, {.done = [&](const auto&...) { ++done; }}));
        QCOMPARE(done, 1);
    }

    void readsALongTableAgainAndSeesAChange() {
        write("long.csv", tableOfDrop({.frameRate = 2000}));
        const ClassRow row = fitClass(listClass({path()}).files, {}).at(0);
        QVERIFY(!row.failure && !row.kept);
        QCOMPARE(fitAgain(row).measurement->text, tableOfDrop({.frameRate = 2000}));
        write("long.csv", tableOfDrop({.restitution = 0.7}));
        QVERIFY_THROWS_EXCEPTION(InputError, fitAgain(row));
    }

    void theTableKeepsNamesAsText() {
        std::vector rows{rowWith({{"restitution", "", "", 0.5, 0.25}}, "=1+1,\"x\".csv"), rowWith({}, "b")};
        rows[1].counts = false;
        rows[1].cause = "-lost";
        QCOMPARE(classCsv(rows), "file,model,restitution,restitution_error,counted,warnings,failure\n"
                                 "\"'=1+1,\"\"x\"\".csv\",,0.5,0.25,1,,\n"
                                 "b,,,,0,,'-lost\n"
                                 "mean,,,,,,\n"
                                 "standard_deviation,,,,,,\n"
                                 "count,,1,,,,\n");
        QVERIFY(classCells(rows, ',').find("\t0,5\t0,25\t") != std::string::npos);
    }
};

QTEST_GUILESS_MAIN(ClassTest)
#include "class_test.moc"
