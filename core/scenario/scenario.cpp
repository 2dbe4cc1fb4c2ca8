#include "core/scenario/scenario.h"

#include "core/base/errors.h"
#include "core/scenario/figure_keys.h"
#include "core/scenario/lesson.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace bouncelab {
namespace {

const ParameterTable& aboutTable() {
    static const ParameterTable table{
        {.key = keys::about::title,
         .label = Core::phrase("Title"),
         .help = Core::phrase("The scenario's name."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = keys::about::notes,
         .label = Core::phrase("Notes"),
         .help = Core::phrase("What to watch and what to try."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = keys::about::duration,
         .label = Core::phrase("Duration"),
         .unit = "s",
         .help =
             Core::phrase("How long the command line runs, and the stretch of time that the charts show."),
         .fallback = 10.0,
         .limits = {0, 1e12}},
    };
    return table;
}

} // namespace

Scenario::Scenario(const Model& system, const ScenarioFormat& sections)
    : model(&system), format(&sections), about(aboutTable()), parameters(system.defaults()),
      view(sections.view), analysis(sections.analysis), fit(*sections.fit), lesson(lessonTable()),
      figures(figuresTable()) {
    about.set(keys::about::duration, system.info.duration);
}

std::size_t Scenario::followedBody() const {
    const double chosen = view.number(keys::view::followedBall);
    return chosen >= 0 && chosen < static_cast<double>(bodyCount()) ? view.count(keys::view::followedBall)
                                                                    : bodyCount() / 2;
}

std::size_t Scenario::partnerBody() const {
    const double chosen = view.number(keys::view::partnerBall);
    const std::size_t followed = followedBody();
    if (interacts()) {
        return followed;
    }
    if (chosen >= 0 && chosen < static_cast<double>(bodyCount()) &&
        view.count(keys::view::partnerBall) != followed) {
        return view.count(keys::view::partnerBall);
    }
    return followed > 0 ? followed - 1 : std::min<std::size_t>(1, bodyCount() - 1);
}

WallGroup Scenario::chosenWall() const {
    const std::vector<WallGroup> walls = model->abilities.walls(parameters);
    const auto chosen = std::ranges::find(walls, view.text(keys::view::forcePiece), &WallGroup::key);
    return chosen != walls.end() ? *chosen : walls.empty() ? WallGroup() : walls.front();
}

void Scenario::validateSettings() const {
    format->check(*this);
    checkView(view);
    checkLesson(*this);
}

void Scenario::validate() const {
    validateSettings();
    std::vector<std::string> faults;
    for (const Problem& problem : model->check(parameters)) {
        faults.push_back(fmt::format("\"{}\" {}", problem.key, problem.message));
    }
    if (!faults.empty()) {
        throw InputError(fmt::format("{}", fmt::join(faults, "\n")));
    }
}

} // namespace bouncelab
