#pragma once

// A scenario's "view", but for the keys that charts, instruments and other tools add to it.

#include "core/engine/parameters.h"
#include "core/engine/stage.h"
#include "core/scenario/aid_keys.h"

#include <array>

namespace bouncelab {

namespace keys::view {
inline constexpr NumberKey followedBall{"followed_ball"};
inline constexpr NumberKey partnerBall{"partner_ball"};
inline constexpr NumberKey twinDistance{"twin_distance"};
inline constexpr NumberKey speed{"speed"};
inline constexpr NumberKey singleStep{"single_step"};
inline constexpr NumberKey zoom{"zoom"};
inline constexpr NumberKey panX{"pan_x"};
inline constexpr NumberKey panY{"pan_y"};
inline constexpr NumberKey cameraYaw{"camera_yaw"};
inline constexpr NumberKey cameraPitch{"camera_pitch"};
inline constexpr NumberKey cameraZoom{"camera_zoom"};
inline constexpr NumberKey cameraPanX{"camera_pan_x"};
inline constexpr NumberKey cameraPanY{"camera_pan_y"};
inline constexpr NumberKey time{"time"};
inline constexpr NumberKey timeReached{"time_reached"};
inline constexpr TextKey distance{"distance"};
inline constexpr TextKey forcePiece{"force_piece"};
inline constexpr TextKey panels{"panels"};
inline constexpr TextKey ballColour{"ball_colour"};
inline constexpr FlagKey trails{"trails"};
inline constexpr FlagKey closeUp{"close_up"};
inline constexpr FlagKey compareModels{"compare_models"};
inline constexpr FlagKey sideView{"side_view"};
inline constexpr FlagKey solidView{"solid_view"};
inline constexpr FlagKey bounceTable{"bounce_table"};
inline constexpr FlagKey centreOnBall{"centre_on_ball"};
inline constexpr FlagKey paused{"paused"};
} // namespace keys::view

/// Those that the curves of a run depend on.
inline constexpr std::array<KeyName, 8> chartedViewKeys{
    keys::view::followedBall,  keys::view::partnerBall, keys::view::distance,   keys::view::twinDistance,
    keys::view::compareModels, keys::view::forcePiece,  keys::view::heightZero, keys::view::hiddenCurves};

/// In the order of the choices of keys::view::ballColour.
enum class BallColouring { Plain, Speed, Side };

ParameterTable viewTable();
BallColouring ballColouring(const Parameters& view);
StageOptions stageOptions(const Parameters& view, const Box& visible = {});
/// Throws InputError for a zoom that is no box, or for places that cannot be read.
void checkView(const Parameters& view);

// Entries for a view.
ParameterSpec viewFlag(FlagKey key, Phrase label, Phrase help, bool on);
ParameterSpec viewNumber(NumberKey key, const char* unit, Phrase help, double fallback, Interval limits);
ParameterSpec zoomSpec(std::string_view chart);

/// The key of the zoom of a chart or an instrument.
std::string zoomKey(std::string_view chart);
/// The zoom that the view holds, if any. Throws InputError if its numbers are not a box.
std::optional<Box> zoomOf(const Parameters& view, std::string_view chart);
Value zoomValue(const std::optional<Box>& zoom);

} // namespace bouncelab
