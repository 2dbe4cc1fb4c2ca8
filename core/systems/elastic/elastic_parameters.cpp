#include "core/systems/elastic/elastic_parameters.h"

#include "core/base/translation.h"
#include "core/systems/vertical/drive.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

bool isStepped(const Parameters& parameters) {
    return motionModelOf(parameters) == MotionModel::Stepped;
}

bool isCosine(const Parameters& parameters) {
    return motionModelOf(parameters) == MotionModel::Cosine;
}

/// Turns a decay per radian into a half-life in periods, and back.
double halfLifeAndDecay(double value, const Parameters& /*others*/) {
    return std::numbers::ln2 / (fullTurn * value);
}

ParameterTable shortcutParameters(const ElasticDefaults& defaults) {
    return {
        {.key = keys::elastic::step,
         .label = Core::phrase("Step"),
         .unit = "s",
         .help = Core::phrase(
             "The time between two turns of the animator's loop. Too large a step makes the motion blow up."),
         .fallback = 0.01,
         .limits = {1e-9, 10},
         .slider = SliderRange{0.001, 0.5, true},
         .applies = isStepped},
        {.key = keys::elastic::stepFriction,
         .label = Core::phrase("Step friction"),
         .help = Core::phrase(
             "The share of the velocity that the loop takes away at each step. Its effect changes with "
             "the step."),
         .fallback = defaults.stepFriction,
         .limits = {0, 1},
         .slider = SliderRange{0, 0.05},
         .applies = isStepped},
        {.key = keys::elastic::period,
         .label = Core::phrase("Period"),
         .unit = "s",
         .help = Core::phrase("The time of one swing of the cosine."),
         .fallback = 1.0,
         .limits = {1e-6, 1e6},
         .slider = SliderRange{0.2, 5, true},
         .applies = isCosine},
        {.key = keys::elastic::decay,
         .label = Core::phrase("Decay"),
         .unit = "1/rad",
         .help =
             Core::phrase("How fast the cosine dies away. The default halves the swing in three periods."),
         .fallback = 0.036772600025441936,
         .limits = {0, 1e3},
         .slider = SliderRange{0, 0.5},
         .applies = isCosine,
         .alternative = AlternativeForm{std::make_shared<const ParameterSpec>(ParameterSpec{
                                            .label = Core::phrase("Half-life"), .unit = "periods"}),
                                        halfLifeAndDecay, halfLifeAndDecay}},
        {.key = keys::elastic::restHeight,
         .label = Core::phrase("Rest height"),
         .unit = "m",
         .help = Core::phrase("The height about which the cosine swings, and at which it settles."),
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-2, 2},
         .applies = isCosine},
    };
}

ParameterSpec onlyWithForces(ParameterSpec spec) {
    spec.applies = usesForces;
    return spec;
}

} // namespace

MotionModel motionModelOf(const Parameters& parameters) {
    const std::string& key = parameters.text(keys::elastic::model);
    if (key == "force") {
        return MotionModel::Force;
    }
    return key == "stepped" ? MotionModel::Stepped : MotionModel::Cosine;
}

bool usesForces(const Parameters& parameters) {
    return !isCosine(parameters);
}

bool usesForceLaw(const Parameters& parameters) {
    return motionModelOf(parameters) == MotionModel::Force;
}

ParameterTable elasticParameters(const ElasticDefaults& defaults) {
    ParameterTable table{
        {.key = keys::elastic::model,
         .label = Core::phrase("Motion model"),
         .help = Core::phrase(
             "Newton's law solved exactly, or one of two shortcuts that animators take: a loop with a "
             "fixed step, or a fading cosine."),
         .kind = ValueKind::Choice,
         .fallback = std::string("force"),
         .choices = {{"force", Core::phrase("Force law")},
                     {"stepped", Core::phrase("Stepped loop")},
                     {"cosine", Core::phrase("Fading cosine")}}},
        {.key = keys::vertical::height,
         .label = Core::phrase("Start height"),
         .unit = "m",
         .help = defaults.heightHelp,
         .fallback = defaults.height,
         .limits = {-1e4, 1e4},
         .slider = defaults.heights},
        onlyWithForces(velocitySpec()),
        onlyWithForces(gravitySpec(defaults.leastGravity)),
        {.key = keys::elastic::mass,
         .label = Core::phrase("Mass"),
         .unit = "kg",
         .help = Core::phrase("The ball's mass. A heavier ball swings more slowly and settles lower."),
         .fallback = 1.0,
         .limits = {1e-6, 1e6},
         .slider = SliderRange{0.1, 10, true},
         .applies = usesForces},
        {.key = keys::elastic::stiffness,
         .label = Core::phrase("Stiffness"),
         .unit = "N/m",
         .help = defaults.stiffnessHelp,
         .fallback = defaults.stiffness,
         .limits = {defaults.leastStiffness, 1e9},
         .slider = SliderRange{5, 2000, true},
         .applies = usesForces},
        {.key = keys::elastic::damping,
         .label = Core::phrase("Damping"),
         .unit = "1/s",
         .help = Core::phrase(
             "Slows the ball in proportion to its velocity, wherever it is. The swinging stops at "
             "2·√(stiffness/mass)."),
         .fallback = defaults.damping,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 15},
         .applies = usesForceLaw},
    };
    std::ranges::copy(shortcutParameters(defaults), std::back_inserter(table));
    return table;
}

} // namespace bouncelab
