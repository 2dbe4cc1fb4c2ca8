#pragma once

#include "core/base/translation.h"
#include "core/engine/key.h"
#include "core/engine/snapshot.h"
#include "core/math/geometry.h"

#include <string>
#include <variant>
#include <vector>

namespace bouncelab {

/// What a shape stands for. The view chooses colours and line widths.
enum class Ink {
    Interior, ///< The filled space in which bodies move, such as the inside of a bowl.
    Fixture,  ///< Filled solid matter: ground, paddle, frame, support.
    Surface,  ///< A strong line that bodies hit.
    Exit,     ///< A line that counts the bodies which reach it.
    Body,     ///< The filled moving body. An oval is shaded as a ball.
    Marker,   ///< A filled accent on the body, such as a marked vertex.
    Elastic,  ///< A line for a sheet, a spring or a taut tether.
    Slack,    ///< A line for a tether that does not pull.
    Guide,    ///< A thin dashed line: a rest level, a control net.
    Velocity, ///< Arrows.
    Force,
    Weight,
    Twin,   ///< The outline of a body's twin.
    Lever,  ///< The lever arm of an impulse.
    Impact, ///< The dot that marks where an impact was.
    Trail,
};

struct Path {
    std::vector<Point> points; ///< Filled inks close it; to close a line, repeat its first point.
    Ink ink = Ink::Surface;
};

struct Oval {
    Point centre;
    Point radii;
    Ink ink = Ink::Body;
};

struct Arrow {
    Point from;
    Point to;
    Ink ink = Ink::Velocity;
    std::string label;
};

/// Shapes in metres, back to front.
using Drawing = std::vector<std::variant<Path, Oval, Arrow>>;

namespace keys::view {
inline constexpr FlagKey arrows{"arrows"};
inline constexpr FlagKey controlNet{"control_net"};
inline constexpr TextKey sheetColour{"sheet_colour"};
} // namespace keys::view

/// In the order of the choices of keys::view::sheetColour.
enum class Colouring { Plain, Height, Speed };

struct StageOptions {
    Box visible;             ///< What the 2D view shows, so that ground can span it and curves stay smooth.
    bool arrows = false;     ///< Show velocity and forces.
    bool controlNet = false; ///< Show the control net of a Bézier surface.
    Colouring colouring = Colouring::Plain;

    bool operator==(const StageOptions&) const = default;
};

/// An upright cut through a sheet and the centre of the body on it, in the side view's coordinates.
struct Profile {
    std::vector<Point> sheet;
    std::vector<Point> body;
    Box range; ///< Holds the sheet at all times.
};

/// A place where bodies leave, and are counted.
struct ExitPlace {
    std::size_t piece = 0;
    std::string name; ///< The user's text; may be empty.
    Box box;
};

/// What one ink means in a scene.
struct KeyEntry {
    Ink ink = Ink::Body;
    Phrase words;
};

/// What one impact did to a body that can turn.
struct ImpactFigure {
    Drawing drawing;
    double impulse = 0; ///< N·s.
    double lever = 0;   ///< From the centre to the impulse's line; positive if that turns it anticlockwise.
    double spinChange = 0; ///< rad/s.
};

class SolidStage;

/// How a system looks, in neutral shapes. Immutable; built on the worker thread and drawn on the window's.
class Stage {
public:
    virtual ~Stage() = default;

    /// The side view's extent, which holds the whole motion.
    [[nodiscard]] virtual Box bounds() const = 0;
    /// The side view of one moment. The view itself adds point balls.
    [[nodiscard]] virtual Drawing draw(const Snapshot& world, const StageOptions& options) const = 0;
    /// Of point balls, in metres: none if they have no size. The last holds for all further balls.
    [[nodiscard]] virtual std::span<const double> ballRadii() const { return {}; }
    /// Likewise, each moment of inertia over mass·radius²: none if no ball can spin.
    [[nodiscard]] virtual std::span<const double> ballInertias() const { return {}; }
    /// A speed that few point balls ever pass, where a scale of colours may end. 0 if it is not known.
    [[nodiscard]] virtual double highSpeed() const { return 0; }
    /// Of the first few point balls, as "#rrggbb"; empty for one whose colour the view chooses.
    [[nodiscard]] virtual std::span<const std::string> ballColours() const { return {}; }
    [[nodiscard]] virtual std::span<const ExitPlace> exits() const { return {}; }
    /// With which the plane repeats, in x and in y; 0 where it does not.
    [[nodiscard]] virtual Point period() const { return {}; }
    /// Where an event leaves a mark in the picture, such as a point of impact.
    [[nodiscard]] virtual std::vector<Point> marks(const Event& /*event*/) const { return {}; }
    /// Of a body whose turning matters; otherwise 0. The side view adds its twin, a close-up and its last
    /// impact.
    [[nodiscard]] virtual double bodyRadius() const { return 0; }
    /// For such a body, from the two sides of an event that left a mark.
    [[nodiscard]] virtual ImpactFigure impact(const Sample& /*before*/, const Sample& /*after*/) const {
        return {};
    }
    /// For a scene that does not explain itself.
    [[nodiscard]] virtual std::vector<KeyEntry> key() const { return {}; }
    /// For systems with a chart of it.
    [[nodiscard]] virtual Profile profile(const Snapshot& /*world*/) const { return {}; }
    /// A few words on the moment, if the picture needs them.
    [[nodiscard]] virtual std::string remark(const Snapshot& /*world*/) const { return {}; }
    /// The same scene in three dimensions, for systems that have one.
    [[nodiscard]] virtual const SolidStage* solid() const { return nullptr; }
};

} // namespace bouncelab
