#pragma once

#include "core/engine/parameters.h"

#include <array>

namespace bouncelab::keys::arena {
inline constexpr RecordsKey pieces{"pieces"};
inline constexpr RecordsKey bodies{"bodies"};
inline constexpr TextKey start{"start"};
inline constexpr NumberKey gravity{"gravity"};
inline constexpr NumberKey restitution{"restitution"};
inline constexpr NumberKey ballRadius{"ball_radius"};
inline constexpr NumberKey inertia{"inertia"};
inline constexpr NumberKey friction{"friction"};
inline constexpr NumberKey tangentialRestitution{"tangential_restitution"};
inline constexpr FlagKey collisions{"collisions"};
inline constexpr NumberKey elasticTime{"elastic_time"};
inline constexpr NumbersKey reversals{"reversals"};
inline constexpr NumberKey balls{"balls"};
inline constexpr NumberKey x{"x"};
inline constexpr NumberKey y{"y"};
inline constexpr NumberKey vx{"vx"};
inline constexpr NumberKey vy{"vy"};
inline constexpr NumberKey spin{"spin"};
inline constexpr NumberKey spacing{"spacing"};
inline constexpr NumberKey spreadX{"spread_x"};
inline constexpr NumberKey spreadY{"spread_y"};
inline constexpr NumberKey randomSpeed{"random_speed"};
inline constexpr NumberKey seed{"seed"};
inline constexpr NumberKey interval{"interval"};
inline constexpr NumberKey wrapX{"wrap_x"};
inline constexpr NumberKey wrapY{"wrap_y"};
// Of a listed body, beside its position, velocity, spin and inertia.
inline constexpr NumberKey radius{"radius"};
inline constexpr NumberKey mass{"mass"};
inline constexpr TextKey colour{"colour"};
} // namespace bouncelab::keys::arena

namespace bouncelab::keys::piece {
inline constexpr TextKey role{"role"};
inline constexpr FlagKey staggered{"staggered"};
inline constexpr NumberKey x{"x"};
inline constexpr NumberKey y{"y"};
inline constexpr NumberKey radius{"radius"};
inline constexpr NumberKey start{"start"};
inline constexpr NumberKey end{"end"};
inline constexpr NumberKey rx{"rx"};
inline constexpr NumberKey ry{"ry"};
inline constexpr NumberKey angle{"angle"};
inline constexpr NumberKey rows{"rows"};
inline constexpr NumberKey columns{"columns"};
inline constexpr NumberKey pitchX{"pitch_x"};
inline constexpr NumberKey pitchY{"pitch_y"};
inline constexpr NumberKey restitution{"restitution"};
inline constexpr NumberKey shakeX{"shake_x"};
inline constexpr NumberKey shakeY{"shake_y"};
inline constexpr NumberKey shakeFrequency{"shake_frequency"};
/// The ends of a segment are the first two of these.
inline constexpr std::array xs{NumberKey("x1"), NumberKey("x2"), NumberKey("x3"), NumberKey("x4")};
inline constexpr std::array ys{NumberKey("y1"), NumberKey("y2"), NumberKey("y3"), NumberKey("y4")};
} // namespace bouncelab::keys::piece

namespace bouncelab::arena {

inline constexpr std::size_t mostPieces = 20'000;
inline constexpr std::size_t mostPegs = 100'000'000; ///< In one field. They take no memory.
inline constexpr std::size_t mostBalls = 2'000'000;
inline constexpr std::size_t mostListedBalls = 20'000;
inline constexpr double farthest = 1e6; ///< Metres, for any coordinate or size.

/// In the order of pieceTables().
enum class PieceType { Segment, Circle, Arc, Ellipse, Curve, Pegs };

const std::vector<const ParameterTable*>& pieceTables();
const ParameterTable& bodyTable();
const ParameterTable& parameterTable();

/// Of a record of `pieces`, which otherwise is an exit.
bool isWall(const Parameters& piece);
bool collides(const Parameters& parameters);
/// Whether the start uses `bodies`.
bool hasList(const Parameters& parameters);
/// At least 1: an empty list, which is a fault, stands for one ball.
std::size_t ballCount(const Parameters& parameters);
/// As Abilities::reversedAt; nothing unless the balls collide.
std::optional<Parameters> reversedAt(const Parameters& parameters, double t);

} // namespace bouncelab::arena
