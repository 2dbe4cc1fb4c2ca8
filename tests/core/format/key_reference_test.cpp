#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/scenario/parameter_json.h"
#include "core/systems/catalogue.h"

#include <QTest>

using namespace bouncelab;

namespace {

std::string section(const std::string& heading, const ParameterTable& table, const std::string& lead = {}) {
    std::string text =
        fmt::format("\n## {}\n\n{}| key | default | takes | meaning |\n|---|---|---|---|\n", heading, lead);
    std::string records;
    for (const ParameterSpec& spec : table) {
        const std::string fallback =
            spec.whenUnset.empty() ? typedText(spec.fallback) : spec.whenUnset.english();
        text += fmt::format("| `{}` | {}{} | {} | {}{} |\n", spec.key, fallback.empty() ? "empty" : fallback,
                            spec.unit.empty() || !spec.whenUnset.empty() ? "" : " " + spec.unit,
                            allowedValues(spec), spec.help.english(),
                            spec.looksOnly ? " Changes no result." : "");
        // Every system has the same throws.
        for (const ParameterTable* record :
             std::span(spec.recordTables)
                 .first(spec.key == "throws" && heading != "bowl" ? 0 : spec.recordTables.size())) {
            records += section(fmt::format("A record of `{}`", spec.key), *record);
        }
    }
    return text + records;
}

std::string referencePage() {
    std::string page = "# Keys\n\nEvery key of a [scenario file](file-format.md), with its default and unit. "
                       "`./dev keys` writes this "
                       "page from the program's own tables.\n";
    const Scenario any = newScenario(*catalogue().front());
    page += section("Top level", any.about.table(), "The default duration is that of the system.\n\n");
    for (const Model* model : catalogue()) {
        page += section(
            model->info.name, model->info.parameters,
            fmt::format("The `parameters` of [this system](models/{}.md). Its default duration is {} s.\n\n",
                        model->info.name, model->info.duration));
    }
    const ScenarioFormat& format = scenarioFormat();
    return page + section("view", format.view) + section("analysis", format.analysis) +
           section("lesson", any.lesson.table()) + section("figures", any.figures.table()) +
           section("fit", *format.fit) + section("measurement", *format.attachment);
}

} // namespace

class KeyReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void thePageIsCurrent() {
        const std::string path = BOUNCELAB_SOURCE_DIR "/docs/keys.md";
        if (qEnvironmentVariableIsSet("BOUNCELAB_WRITE_KEYS")) {
            writeFile(path, referencePage());
        }
        QVERIFY2(readFile(path, 1'000'000) == referencePage(), "docs/keys.md is out of date; run ./dev keys");
    }
};

QTEST_APPLESS_MAIN(KeyReferenceTest)
#include "key_reference_test.moc"
