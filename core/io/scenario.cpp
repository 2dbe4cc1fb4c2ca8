#include "core/io/scenario.h"

#include "core/analysis/settings.h"
#include "core/engine/errors.h"
#include "core/measure/options.h"

#include <fmt/format.h>

#include <numbers>

namespace bouncelab {
namespace {

ParameterSpec switchable(const char* key, const char* label, const char* help, bool on) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Flag, .fallback = on};
}

ParameterSpec cameraValue(const char* key, const char* unit, const char* help, double fallback,
                          Interval limits) {
    return {.key = key, .label = key, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

const ParameterTable& aboutTable() {
    static const ParameterTable table{
        {.key = "title",
         .label = "Title",
         .help = "The scenario's name.",
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = "notes",
         .label = "Notes",
         .help = "What to watch and what to try.",
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = "duration",
         .label = "Duration",
         .unit = "s",
         .help = "How long the command line runs, and the stretch of time that the charts show.",
         .fallback = 10.0,
         .limits = {0, 1e12}},
    };
    return table;
}

const ParameterTable& viewTable() {
    constexpr Interval anywhere{-1e30, 1e30};
    constexpr Interval ballNumbers{-1, 1e9};
    static const ParameterTable table = withInstrumentViews({
        {.key = "followed_ball",
         .label = "Followed ball",
         .help = "The ball in the charts and the bounce table, counted from 0; -1 is the middle one. "
                 "A click in the scene also chooses it.",
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = "partner_ball",
         .label = "Paired with",
         .help =
             "The other ball of the pair in the divergence chart; -1 is the followed ball's left neighbour. "
             "A click with Shift also chooses it.",
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = "distance",
         .label = "Pair's distance",
         .help = "How the distance between the pair is measured.",
         .kind = ValueKind::Choice,
         .fallback = std::string("full"),
         .choices = {{"full", "Full"}, {"horizontal", "Horizontal only"}}},
        {.key = "twin_distance",
         .label = "Twin's distance",
         .unit = "m",
         .help = "The divergence chart compares a lone body with a twin that starts this far away.",
         .fallback = 1e-9,
         .limits = {1e-30, 1e6},
         .slider = SliderRange{1e-14, 1e-1, true}},
        {.key = "speed",
         .label = "Speed",
         .unit = "×",
         .help = "Simulated seconds for each real second.",
         .fallback = 1.0,
         .limits = {0.01, 1000},
         .slider = SliderRange{0.01, 1000, true}},
        {.key = "single_step",
         .label = "Single step",
         .unit = "s",
         .help = "How far Step moves the clock.",
         .fallback = 0.004,
         .limits = {1e-12, 1000}},
        switchable("trails", "&Trails", "Draw the recent path behind each ball.", true),
        switchable("close_up", "Close-&up",
                   "Magnify the balls in an inset while they are too close to tell apart.", true),
        switchable("arrows", "Velocity and Force &Arrows", "Draw arrows for velocity and forces.", false),
        switchable("control_net", "Control &Net", "Draw the control net of a Bézier sheet.", false),
        switchable("compare_models", "Compare &Models", "Lay the other motion models over the height chart.",
                   false),
        switchable("side_view", "&2D Side View", "Show the flat side view of a system that has a 3D scene.",
                   false),
        switchable("solid_view", "&3D Scene", "Show the 3D scene of a system that opens in the side view.",
                   false),
        switchable("chart_height", "&Height", "Show the chart of height against time.", true),
        switchable("chart_divergence", "&Divergence", "Show how fast neighbouring starts part.", true),
        switchable("chart_velocity", "&Velocity", "Show the chart of vertical velocity against time.", false),
        switchable("chart_energy", "&Energy", "Show the chart of energies against time.", false),
        switchable("chart_phase", "&Phase Portrait", "Show vertical velocity against height.", false),
        switchable("chart_sideways", "&Sideways Position", "Show the chart of x against time.", false),
        switchable("chart_angle", "&Angle", "Show the chart of the body's angle against time.", false),
        switchable("bounce_table", "&Bounce Table", "Show the table of the followed ball's bounces.", false),
        switchable("orbit_tool", "Periodic &Orbits", "Draw a periodic orbit, and say whether it is stable.",
                   false),
        {.key = "orbit",
         .label = "Orbit",
         .help = "The periodic orbit that is drawn.",
         .kind = ValueKind::Choice,
         .fallback = std::string("vertical"),
         .choices = {{"vertical", "Vertical"}, {"two_bounce", "Two bounces"}, {"found", "Found by search"}}},
        cameraValue("orbit_height", "m", "The top of the vertical orbit.", 0.4, {0, 1e10}),
        cameraValue("orbit_x", "m", "Where the two-bounce orbit meets the bowl.", 0.5, {0, 1e10}),
        {.key = "found_orbit",
         .label = "Found orbit",
         .help = "A state x, y, vx, vy on the orbit that a search found, and then its number of bounces.",
         .kind = ValueKind::Numbers,
         .fallback = std::vector<double>(),
         .limits = anywhere},
        switchable("centre_on_ball", "&Keep the Ball Centred", "Move the 2D view with the followed ball.",
                   false),
        cameraValue("zoom", "", "The 2D view's magnification; 1 shows the whole motion.", 1, {1e-3, 1e12}),
        cameraValue("pan_x", "m", "How far the 2D view is moved to the right.", 0, anywhere),
        cameraValue("pan_y", "m", "How far the 2D view is moved up.", 0, anywhere),
        cameraValue("orbit_yaw", "rad", "How far to the right of the front the 3D camera stands.", 0.5,
                    {-7, 7}),
        cameraValue("orbit_pitch", "rad", "How steeply the 3D camera looks down.", 0.36,
                    {-std::numbers::pi / 2, std::numbers::pi / 2}),
        cameraValue("orbit_zoom", "", "The 3D view's magnification; 1 shows the whole motion.", 1,
                    {0.1, 1e4}),
        cameraValue("orbit_pan_x", "",
                    "How far the 3D view is moved to the right, in heights of the unzoomed picture.", 0,
                    {-10, 10}),
        cameraValue("orbit_pan_y", "", "How far the 3D view is moved up, in heights of the unzoomed picture.",
                    0, {-10, 10}),
    });
    return table;
}

} // namespace

Scenario::Scenario(const Model& system)
    : model(&system), about(aboutTable()), parameters(system.defaults()), view(viewTable()),
      analysis(analysisTable()), fit(fitOptions()) {
    about.set("duration", system.info().duration);
}

std::size_t Scenario::followedBody() const {
    const double chosen = view.number("followed_ball");
    return chosen >= 0 && chosen < static_cast<double>(bodyCount()) ? view.count("followed_ball")
                                                                    : bodyCount() / 2;
}

std::size_t Scenario::partnerBody() const {
    const double chosen = view.number("partner_ball");
    const std::size_t followed = followedBody();
    if (chosen >= 0 && chosen < static_cast<double>(bodyCount()) && view.count("partner_ball") != followed) {
        return view.count("partner_ball");
    }
    return followed > 0 ? followed - 1 : std::min<std::size_t>(1, bodyCount() - 1);
}

void Scenario::validate() const {
    checkInstrumentLists(analysis, view);
    std::vector<std::string> faults;
    for (const Problem& problem : model->check(parameters)) {
        faults.push_back(fmt::format("\"{}\" {}", problem.key, problem.message));
    }
    if (!faults.empty()) {
        throw InputError(fmt::format("{}", fmt::join(faults, "\n")));
    }
}

} // namespace bouncelab
