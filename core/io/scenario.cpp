#include "core/io/scenario.h"

#include "core/analysis/settings.h"
#include "core/engine/errors.h"
#include "core/io/translation.h"
#include "core/io/window_state.h"
#include "core/measure/options.h"

#include <fmt/format.h>

#include <numbers>

namespace bouncelab {
namespace {

ParameterSpec switchable(const char* key, const std::string& label, const std::string& help, bool on) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Flag, .fallback = on};
}

ParameterSpec cameraValue(const char* key, const char* unit, const std::string& help, double fallback,
                          Interval limits) {
    return {.key = key, .label = key, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

const ParameterTable& aboutTable() {
    static const ParameterTable table{
        {.key = "title",
         .label = Core::tr("Title"),
         .help = Core::tr("The scenario's name."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = "notes",
         .label = Core::tr("Notes"),
         .help = Core::tr("What to watch and what to try."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = "duration",
         .label = Core::tr("Duration"),
         .unit = "s",
         .help = Core::tr("How long the command line runs, and the stretch of time that the charts show."),
         .fallback = 10.0,
         .limits = {0, 1e12}},
    };
    return table;
}

const ParameterTable& viewTable() {
    constexpr Interval anywhere{-1e30, 1e30};
    constexpr Interval ballNumbers{-1, 1e9};
    static const ParameterTable table = withWindowState(withInstrumentViews({
        {.key = "followed_ball",
         .label = Core::tr("Followed ball"),
         .help =
             Core::tr("The ball in the charts and the bounce table, counted from 0; -1 is the middle one. "
                      "A click in the scene also chooses it."),
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = "partner_ball",
         .label = Core::tr("Paired with"),
         .help = Core::tr(
             "The other ball of the pair in the divergence chart; -1 is the followed ball's left neighbour. "
             "A click with Shift also chooses it."),
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = "distance",
         .label = Core::tr("Pair's distance"),
         .help = Core::tr("How the distance between the pair is measured."),
         .kind = ValueKind::Choice,
         .fallback = std::string("full"),
         .choices = {{"full", Core::tr("Full")}, {"horizontal", Core::tr("Horizontal only")}}},
        {.key = "twin_distance",
         .label = Core::tr("Twin's distance"),
         .unit = "m",
         .help = Core::tr("The divergence chart compares a lone body with a twin that starts this far away."),
         .fallback = 1e-9,
         .limits = {1e-30, 1e6},
         .slider = SliderRange{1e-14, 1e-1, true}},
        {.key = "speed",
         .label = Core::tr("Speed"),
         .unit = "×",
         .help = Core::tr("Simulated seconds for each real second."),
         .fallback = 1.0,
         .limits = {0.01, 1000},
         .slider = SliderRange{0.01, 1000, true}},
        {.key = "single_step",
         .label = Core::tr("Single step"),
         .unit = "s",
         .help = Core::tr("How far Step moves the clock."),
         .fallback = 0.004,
         .limits = {1e-12, 1000}},
        switchable("trails", Core::tr("&Trails"), Core::tr("Draw the recent path behind each ball."), true),
        switchable("close_up", Core::tr("Close-&up"),
                   Core::tr("Magnify the balls in an inset while they are too close to tell apart."), true),
        switchable("arrows", Core::tr("Velocity and Force &Arrows"),
                   Core::tr("Draw arrows for velocity and forces."), false),
        switchable("control_net", Core::tr("Control &Net"),
                   Core::tr("Draw the control net of a Bézier sheet."), false),
        switchable("compare_models", Core::tr("Compare &Models"),
                   Core::tr("Lay the other motion models over the height chart."), false),
        switchable("side_view", Core::tr("&2D Side View"),
                   Core::tr("Show the flat side view of a system that has a 3D scene."), false),
        switchable("solid_view", Core::tr("&3D Scene"),
                   Core::tr("Show the 3D scene of a system that opens in the side view."), false),
        switchable("chart_height", Core::tr("&Height"), Core::tr("Show the chart of height against time."),
                   true),
        switchable("chart_divergence", Core::tr("&Divergence"),
                   Core::tr("Show how fast neighbouring starts part."), true),
        switchable("chart_velocity", Core::tr("&Velocity"),
                   Core::tr("Show the chart of vertical velocity against time."), false),
        switchable("chart_energy", Core::tr("&Energy"), Core::tr("Show the chart of energies against time."),
                   false),
        switchable("chart_phase", Core::tr("&Phase Portrait"),
                   Core::tr("Show vertical velocity against height."), false),
        switchable("chart_sideways", Core::tr("&Sideways Position"),
                   Core::tr("Show the chart of x against time."), false),
        switchable("chart_angle", Core::tr("&Angle"),
                   Core::tr("Show the chart of the body's angle against time."), false),
        switchable("bounce_table", Core::tr("&Bounce Table"),
                   Core::tr("Show the table of the followed ball's bounces."), false),
        switchable("orbit_tool", Core::tr("P&eriodic Orbits"),
                   Core::tr("Draw a periodic orbit, and say whether it is stable."), false),
        {.key = "orbit",
         .label = Core::tr("Orbit"),
         .help = Core::tr("The periodic orbit that is drawn."),
         .kind = ValueKind::Choice,
         .fallback = std::string("vertical"),
         .choices = {{"vertical", Core::tr("Vertical")},
                     {"two_bounce", Core::tr("Two bounces")},
                     {"found", Core::tr("Found by search")}}},
        cameraValue("orbit_height", "m", Core::tr("The top of the vertical orbit."), 0.4, {0, 1e10}),
        cameraValue("orbit_x", "m", Core::tr("Where the two-bounce orbit meets the bowl."), 0.5, {0, 1e10}),
        {.key = "found_orbit",
         .label = Core::tr("Found orbit"),
         .help = Core::tr(
             "A state x, y, vx, vy on the orbit that a search found, and then its number of bounces."),
         .kind = ValueKind::Numbers,
         .fallback = std::vector<double>(),
         .limits = anywhere},
        switchable("centre_on_ball", Core::tr("&Keep the Ball Centred"),
                   Core::tr("Move the 2D view with the followed ball."), false),
        cameraValue("zoom", "", Core::tr("The 2D view's magnification; 1 shows the whole motion."), 1,
                    {1e-3, 1e12}),
        cameraValue("pan_x", "m", Core::tr("How far the 2D view is moved to the right."), 0, anywhere),
        cameraValue("pan_y", "m", Core::tr("How far the 2D view is moved up."), 0, anywhere),
        cameraValue("camera_yaw", "rad", Core::tr("How far to the right of the front the 3D camera stands."),
                    0.5, {-7, 7}),
        cameraValue("camera_pitch", "rad", Core::tr("How steeply the 3D camera looks down."), 0.36,
                    {-std::numbers::pi / 2, std::numbers::pi / 2}),
        cameraValue("camera_zoom", "", Core::tr("The 3D view's magnification; 1 shows the whole motion."), 1,
                    {0.1, 1e4}),
        cameraValue(
            "camera_pan_x", "",
            Core::tr("How far the 3D view is moved to the right, in heights of the unzoomed picture."), 0,
            {-10, 10}),
        cameraValue("camera_pan_y", "",
                    Core::tr("How far the 3D view is moved up, in heights of the unzoomed picture."), 0,
                    {-10, 10}),
    }));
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
    checkWindowState(view);
    std::vector<std::string> faults;
    for (const Problem& problem : model->check(parameters)) {
        faults.push_back(fmt::format("\"{}\" {}", problem.key, problem.message));
    }
    if (!faults.empty()) {
        throw InputError(fmt::format("{}", fmt::join(faults, "\n")));
    }
}

} // namespace bouncelab
