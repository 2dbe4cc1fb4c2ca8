#include "core/scenario/view_keys.h"

#include "core/base/errors.h"
#include "core/engine/chart.h"
#include "core/engine/stage.h"
#include "core/scenario/aid_keys.h"
#include "core/scenario/panel_place.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::string_view zoomSuffix = "_zoom";

ParameterSpec ballColourSpec() {
    return {.key = keys::view::ballColour,
            .label = Core::phrase("Ball Colo&ur"),
            .help = Core::phrase(
                "What the colour of an arena's balls shows, if they have a size: their speed, or "
                "the side on which each began."),
            .kind = ValueKind::Choice,
            .fallback = std::string("plain"),
            .choices = {{"plain", Core::phrase("&Plain")},
                        {"speed", Core::phrase("By &Speed")},
                        {"side", Core::phrase("By Starting Si&de")}}};
}

} // namespace

ParameterSpec viewFlag(FlagKey key, Phrase label, Phrase help, bool on) {
    return {.key = key, .label = label, .help = help, .kind = ValueKind::Flag, .fallback = on};
}

ParameterSpec viewNumber(NumberKey key, const char* unit, Phrase help, double fallback, Interval limits) {
    return {.key = key, .unit = unit, .help = help, .fallback = fallback, .limits = limits};
}

ParameterSpec zoomSpec(std::string_view chart) {
    return {.key = zoomKey(chart),
            .label = Core::phrase("Zoom"),
            .help = Core::phrase("The left, right, bottom and top of what the chart shows; empty for all."),
            .kind = ValueKind::Numbers,
            .fallback = std::vector<double>(),
            .limits = {-1e200, 1e200}};
}

ParameterTable viewTable() {
    constexpr Interval anywhere{-1e30, 1e30};
    constexpr Interval ballNumbers{-1, 1e9};
    constexpr Interval times{0, 1e12};
    return {
        {.key = keys::view::followedBall,
         .label = Core::phrase("Followed ball"),
         .help = Core::phrase(
             "The ball in the charts and the bounce table, counted from 0; -1 is the middle one. "
             "A click in the scene also chooses it."),
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = keys::view::partnerBall,
         .label = Core::phrase("Paired with"),
         .help = Core::phrase(
             "The other ball of the pair in the divergence chart; -1 is the followed ball's left neighbour. "
             "A click with Shift also chooses it."),
         .kind = ValueKind::Integer,
         .fallback = -1.0,
         .limits = ballNumbers},
        {.key = keys::view::distance,
         .label = Core::phrase("Pair's distance"),
         .help = Core::phrase("How the distance between the pair is measured."),
         .kind = ValueKind::Choice,
         .fallback = std::string("full"),
         .choices = {{"full", Core::phrase("Full"), keys::view::chartDivergence},
                     {"horizontal", Core::phrase("Horizontal only"), keys::view::chartDivergence}}},
        {.key = keys::view::twinDistance,
         .label = Core::phrase("Twin's distance"),
         .unit = "m",
         .help = Core::phrase(
             "The divergence chart compares a lone body with a twin that starts this far away. Of colliding "
             "balls it compares two worlds, in which one ball's starts are this far apart."),
         .fallback = 1e-9,
         .limits = {1e-30, 1e6},
         .slider = SliderRange{1e-14, 1e-1, true}},
        {.key = keys::view::forcePiece,
         .label = Core::phrase("Force on"),
         .help = Core::phrase("The piece in the chart of force: its name, or its number if it has none. "
                              "Pieces of one name count as one. Empty is the first wall."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
        {.key = keys::view::speed,
         .label = Core::phrase("Speed"),
         .unit = "×",
         .help = Core::phrase("Simulated seconds for each real second."),
         .fallback = 1.0,
         .limits = {0.01, 1000},
         .slider = SliderRange{0.01, 1000, true}},
        {.key = keys::view::singleStep,
         .label = Core::phrase("Single step"),
         .unit = "s",
         .help = Core::phrase("How far Step moves the clock."),
         .fallback = 0.004,
         .limits = {1e-12, 1000}},
        viewFlag(keys::view::trails, Core::phrase("&Trails"),
                 Core::phrase("Draw the recent path behind each ball."), true),
        viewFlag(
            keys::view::closeUp, Core::phrase("Close-&up"),
            Core::phrase(
                "Magnify balls that are too close to tell apart, or the paddle ball and its last impact."),
            true),
        viewFlag(keys::view::arrows, Core::phrase("Velocity and Force &Arrows"),
                 Core::phrase("Draw arrows for velocity and forces."), false),
        viewFlag(keys::view::controlNet, Core::phrase("Control &Net"),
                 Core::phrase("Draw the control net of a Bézier sheet."), false),
        {.key = keys::view::sheetColour,
         .label = Core::phrase("Sheet Colo&ur"),
         .help = Core::phrase("What the colour of a membrane shows in the 3D scene."),
         .kind = ValueKind::Choice,
         .fallback = std::string("plain"),
         .choices = {{"plain", Core::phrase("&Plain Fabric")},
                     {"height", Core::phrase("By &Height")},
                     {"speed", Core::phrase("By &Speed")}}},
        ballColourSpec(),
        viewFlag(keys::view::compareModels, Core::phrase("Compare &Models"),
                 Core::phrase("Lay the other motion models over the height chart."), false),
        viewFlag(keys::view::sideView, Core::phrase("&2D Side View"),
                 Core::phrase("Show the flat side view of a system that has a 3D scene."), false),
        viewFlag(keys::view::solidView, Core::phrase("&3D Scene"),
                 Core::phrase("Show the 3D scene of a system that opens in the side view."), false),
        viewFlag(keys::view::bounceTable, Core::phrase("&Bounce Table"),
                 Core::phrase("Show the table of the followed ball's bounces, or of every impact of a few "
                              "colliding balls."),
                 false),
        viewFlag(keys::view::centreOnBall, Core::phrase("&Keep the Ball Centred"),
                 Core::phrase("Move the 2D view with the followed ball."), false),
        viewNumber(keys::view::zoom, "",
                   Core::phrase("The 2D view's magnification; 1 shows the whole motion."), 1, {1e-3, 1e12}),
        viewNumber(keys::view::panX, "m", Core::phrase("How far the 2D view is moved to the right."), 0,
                   anywhere),
        viewNumber(keys::view::panY, "m", Core::phrase("How far the 2D view is moved up."), 0, anywhere),
        viewNumber(keys::view::cameraYaw, "rad",
                   Core::phrase("How far to the right of the front the 3D camera stands."), 0.5, {-7, 7}),
        viewNumber(keys::view::cameraPitch, "rad", Core::phrase("How steeply the 3D camera looks down."),
                   0.36, {-std::numbers::pi / 2, std::numbers::pi / 2}),
        viewNumber(keys::view::cameraZoom, "",
                   Core::phrase("The 3D view's magnification; 1 shows the whole motion."), 1, {0.1, 1e4}),
        viewNumber(
            keys::view::cameraPanX, "",
            Core::phrase("How far the 3D view is moved to the right, in heights of the unzoomed picture."), 0,
            {-10, 10}),
        viewNumber(keys::view::cameraPanY, "",
                   Core::phrase("How far the 3D view is moved up, in heights of the unzoomed picture."), 0,
                   {-10, 10}),
        {.key = keys::view::paused,
         .label = Core::phrase("Paused"),
         .help = Core::phrase("Whether the window opens the scenario paused."),
         .kind = ValueKind::Flag,
         .fallback = false},
        {.key = keys::view::time,
         .label = Core::phrase("Time"),
         .unit = "s",
         .help = Core::phrase("The time at which the window opens the scenario."),
         .limits = times},
        {.key = keys::view::timeReached,
         .label = Core::phrase("Time reached"),
         .unit = "s",
         .help = Core::phrase("How far the curves then reach, if that is beyond the time."),
         .limits = times},
        {.key = keys::view::panels,
         .label = Core::phrase("Panels"),
         .help = Core::phrase("Where the open panels stand; empty leaves that to the window."),
         .kind = ValueKind::Text,
         .fallback = std::string()},
    };
}

StageOptions stageOptions(const Parameters& view, const Box& visible) {
    return {visible, view.flag(keys::view::arrows), view.flag(keys::view::controlNet),
            view.chosen<Colouring>(keys::view::sheetColour)};
}

BallColouring ballColouring(const Parameters& view) {
    return view.chosen<BallColouring>(keys::view::ballColour);
}

void checkView(const Parameters& view) {
    for (const ParameterSpec& spec : view.table()) {
        if (spec.kind == ValueKind::Numbers && spec.key.ends_with(zoomSuffix)) {
            zoomOf(view, spec.key.substr(0, spec.key.size() - zoomSuffix.size()));
        }
    }
    parsePlaces(view.text(keys::view::panels));
    checkAids(view);
}

std::string zoomKey(std::string_view chart) {
    return std::string(chart).append(zoomSuffix);
}

std::optional<Box> zoomOf(const Parameters& view, std::string_view chart) {
    const std::string key = zoomKey(chart);
    const std::vector<double>& edges = view.numbers(key);
    if (edges.empty()) {
        return std::nullopt;
    }
    const auto resolved = [](double low, double high) {
        return high - low > std::max(1e-12 * std::max(std::abs(low), std::abs(high)), 1e-200);
    };
    if (edges.size() != 4 || !resolved(edges[0], edges[1]) || !resolved(edges[2], edges[3])) {
        throw InputError(Core::tr(
            "\"{}\" is [{}]; it must be empty, or four numbers: left, right, bottom "
            "and top, with left below right and bottom below top",
            key,
            fmt::join(edges.begin(), edges.begin() + std::min<std::ptrdiff_t>(std::ssize(edges), 8), ", ")));
    }
    return Box{{edges[0], edges[1]}, {edges[2], edges[3]}};
}

Value zoomValue(const std::optional<Box>& zoom) {
    return zoom ? std::vector{zoom->x.low, zoom->x.high, zoom->y.low, zoom->y.high} : std::vector<double>();
}

} // namespace bouncelab
