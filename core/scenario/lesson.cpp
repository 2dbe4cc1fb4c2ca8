#include "core/scenario/lesson.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/scenario/limited_text.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

ParameterSpec lessonText(TextKey key, Phrase label, Phrase help) {
    return limitedText<2000>(key, label, help, Core::phrase("text of at most 2000 characters"));
}

void requireAmong(const std::string& key, const Scenario& scenario, bool (*suits)(const ParameterSpec&),
                  const std::string& path) {
    std::vector<std::string> known;
    for (const ParameterSpec& spec : scenario.parameters.table()) {
        if (suits(spec)) {
            known.push_back(spec.key);
        }
    }
    if (std::ranges::count(known, key) == 0) {
        throw InputError(
            Core::tr(R"(in "lesson": "{}": {})", path, unknownWord(Core::tr("parameter"), key, known)));
    }
}

std::string mysteryIn(const Parameters& question) {
    return QString::fromStdString(question.text(keys::question::mystery)).trimmed().toLower().toStdString();
}

} // namespace

const ParameterTable& questionTable() {
    namespace own = keys::question;
    static const ParameterTable table{
        lessonText(own::text, Core::phrase("Question"), Core::phrase("What pupils are asked.")),
        lessonText(own::hint, Core::phrase("Hint"), Core::phrase("A way to find or check the answer.")),
        lessonText(own::mystery, Core::phrase("Mystery value"),
                   Core::phrase("The key of the parameter that is the answer. The pupil's view hides it.")),
        {.key = own::answer,
         .label = Core::phrase("Answer"),
         .help = Core::phrase("The right answer, unless that is a mystery value or is given in words."),
         .fallback = 1e300,
         .whenUnset = Core::phrase("none"),
         .limits = {-1e200, 1e200}},
        lessonText(own::unit, Core::phrase("Unit"), Core::phrase("The unit of that answer.")),
        {.key = own::tolerance,
         .label = Core::phrase("Right within"),
         .unit = "%",
         .help = Core::phrase("How far off an answer may be and still count as right."),
         .fallback = 5.0,
         .limits = {0, 100}},
    };
    return table;
}

const ParameterTable& lessonTable() {
    namespace own = keys::lesson;
    static const ParameterTable table{
        {.key = own::topic,
         .label = Core::phrase("Topic"),
         .help = Core::phrase("Where the gallery lists it."),
         .kind = ValueKind::Choice,
         .fallback = std::string("none"),
         .choices = {{"none", Core::phrase("None")},
                     {"chaos", Core::phrase("First steps in chaos")},
                     {"bouncing", Core::phrase("Falling and bouncing")},
                     {"oscillations", Core::phrase("Springs and resonance")},
                     {"waves", Core::phrase("Trampolines and waves")},
                     {"rolling", Core::phrase("Sliding, rolling and spin")},
                     {"collisions", Core::phrase("Collisions")},
                     {"gases", Core::phrase("Chance and gases")},
                     {"driven", Core::phrase("Driven chaos")},
                     {"billiards", Core::phrase("Billiards")},
                     {"order", Core::phrase("Mapping order and chaos")}}},
        {.key = own::level,
         .label = Core::phrase("Level"),
         .help = Core::phrase("Whom it suits."),
         .kind = ValueKind::Choice,
         .fallback = std::string("none"),
         .choices = {{"none", Core::phrase("Any level")},
                     {"school", Core::phrase("School")},
                     {"university", Core::phrase("University")},
                     {"research", Core::phrase("Research")}}},
        {.key = own::pupilsView,
         .label = Core::phrase("Pupil's view"),
         .help = Core::phrase("Open paused, with only the questions and the chosen controls."),
         .kind = ValueKind::Flag,
         .fallback = false},
        lessonText(own::controls, Core::phrase("Controls"),
                   Core::phrase("The keys of the parameters that pupils may change, with commas between.")),
        {.key = own::questions,
         .label = Core::phrase("Questions"),
         .help = Core::phrase("What pupils are asked, in order."),
         .kind = ValueKind::Records,
         .fallback = Records(),
         .limits = {0, mostQuestions},
         .recordTables = {&questionTable()}},
    };
    return table;
}

void checkLesson(const Scenario& scenario) {
    const std::vector<std::string> controls = controlsOf(scenario);
    for (const std::string& key : controls) {
        requireAmong(key, scenario, canBeControl, keys::lesson::controls);
    }
    for (std::size_t index = 0;
         const Parameters& question : scenario.lesson.records(keys::lesson::questions)) {
        const std::string path = pathTo(keys::lesson::questions, index++, keys::question::mystery);
        const std::string key = mysteryIn(question);
        if (key.empty()) {
            continue;
        }
        requireAmong(key, scenario, canBeMystery, path);
        if (std::ranges::count(controls, key) > 0) {
            throw InputError(Core::tr(
                R"(in "lesson": "{}" is "{}", which is also among the controls, where pupils would see it)",
                path, key));
        }
        if (question.isSet(keys::question::answer)) {
            throw InputError(Core::tr(R"(in "lesson": "{}" gives the answer, so leave "answer" out)", path));
        }
    }
}

bool isPupilsView(const Scenario& scenario) {
    return scenario.lesson.flag(keys::lesson::pupilsView);
}

bool canBeControl(const ParameterSpec& spec) {
    return spec.kind != ValueKind::Records && spec.kind != ValueKind::Numbers;
}

bool canBeMystery(const ParameterSpec& spec) {
    return (spec.kind == ValueKind::Real || spec.kind == ValueKind::Integer) && spec.whenUnset.empty();
}

std::vector<std::string> controlsOf(const Scenario& scenario) {
    QString text = QString::fromStdString(scenario.lesson.text(keys::lesson::controls)).toLower();
    QStringList words =
        text.replace(u',', u' ').replace(u';', u' ').simplified().split(u' ', Qt::SkipEmptyParts);
    words.removeDuplicates();
    std::vector<std::string> controls;
    std::ranges::transform(words, std::back_inserter(controls), &QString::toStdString);
    return controls;
}

Question::Verdict Question::judge(double given) const {
    const double truth = answer.value();
    const double percent = 100 * std::abs(given - truth) / (truth != 0 ? std::abs(truth) : 1) * (1 - 1e-12);
    const auto margin = [&](double times) {
        return truth != 0 ? roundedText(times * tolerance) + "%"
                          : roundedText(times * tolerance / 100) + (unit.empty() ? "" : " ") + unit;
    };
    const bool isHigh = given > truth;
    if (percent <= tolerance) {
        return {true, tolerance > 0 ? Core::tr("Right, to within {}.", margin(1)) : Core::tr("Right.")};
    }
    if (percent <= 3 * tolerance) {
        return {false, isHigh ? Core::tr("Close: too high, by less than {}.", margin(3))
                              : Core::tr("Close: too low, by less than {}.", margin(3))};
    }
    if (tolerance == 0) {
        return {false, isHigh ? Core::tr("Too high.") : Core::tr("Too low.")};
    }
    return {false, isHigh ? Core::tr("Too high, by more than {}.", margin(3))
                          : Core::tr("Too low, by more than {}.", margin(3))};
}

std::vector<Question> questionsOf(const Scenario& scenario) {
    namespace own = keys::question;
    std::vector<Question> questions;
    for (const Parameters& record : scenario.lesson.records(keys::lesson::questions)) {
        Question& question = questions.emplace_back(Question{.text = record.text(own::text),
                                                             .hint = record.text(own::hint),
                                                             .mystery = mysteryIn(record),
                                                             .unit = record.text(own::unit),
                                                             .tolerance = record.number(own::tolerance)});
        if (const ParameterSpec* spec = scenario.parameters.find(question.mystery)) {
            question.answer = scenario.parameters.number(spec->key);
            question.unit = spec->unit;
            if (question.text.empty()) {
                question.text = Core::tr("Find this value: {}.", spec->label.translated());
            }
        } else if (record.isSet(own::answer)) {
            question.answer = record.number(own::answer);
        }
    }
    return questions;
}

Secrets::Secrets(const Scenario& scenario) : info_(scenario.model->info) {
    if (!isPupilsView(scenario)) {
        return;
    }
    for (const Parameters& question : scenario.lesson.records(keys::lesson::questions)) {
        if (std::string key = mysteryIn(question); !key.empty()) {
            keys_.push_back(std::move(key));
        }
    }
}

bool Secrets::hides(std::string_view key) const {
    return std::ranges::count(keys_, key) > 0;
}

bool Secrets::hidesStart(std::size_t column) const {
    const ParameterSpec* start = info_.startOf(column);
    return start != nullptr && hides(start->key);
}

bool Secrets::hidesLengths() const {
    return std::ranges::any_of(
        info_.parameters, [&](const ParameterSpec& spec) { return hides(spec.key) && spec.unit == "m"; });
}

bool Secrets::hides(const Chart& chart) const {
    // What a ruler and a clock could give stays, unless it is the hidden start itself.
    if (const auto* plotted = std::get_if<plot::Column>(&chart.plot)) {
        return hidesStart(plotted->column);
    }
    if (const auto* plotted = std::get_if<plot::Portrait>(&chart.plot)) {
        return hidesStart(plotted->across) || hidesStart(plotted->up);
    }
    if (chart.is<plot::Height>()) {
        return hidesStart(info_.heightColumn);
    }
    if (chart.is<plot::Cut>()) {
        return hidesLengths();
    }
    return any() && !chart.is<plot::Exits>() && !chart.is<plot::World>() && !chart.is<plot::Density>();
}

} // namespace bouncelab
