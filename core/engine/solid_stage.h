#pragma once

#include "core/engine/quantity.h"
#include "core/engine/stage.h"
#include "core/math/meshes/mesh.h"

#include <memory>
#include <optional>
#include <vector>

namespace bouncelab {

/// What a solid is made of. The view chooses colours and gloss.
enum class Material {
    Steel,
    Paint,
    Rubber,
    Wire,   ///< A spring.
    Cord,   ///< Matt and light: lacing, a hem.
    Guide,  ///< Not a thing but an aid, such as a control net. It casts no shadow.
    Fabric, ///< A thin sheet, seen from both sides and a little see-through, with a pattern in x and z.
};

/// What a fabric's colour stands for. The colour goes as the square root of the value, so that ripples show
/// beside a deep dip.
struct Tinting {
    Quantity quantity;
    double greatest = 0;
    bool isSigned = false;
};

/// The detail of a fabric that is too fine for its mesh, on a square grid about the y axis.
struct Relief {
    struct Texel {
        float slopeX = 0;
        float slopeZ = 0;
        float share = 0; ///< Of Tinting::greatest.
    };

    double side = 0; ///< From the first column to the last.
    std::size_t columns = 0;
    std::vector<Texel> texels; ///< Row by row.
    std::optional<Tinting> scale;
};

struct SpatialArrow {
    Vector3 from;
    Vector3 to;
    Ink ink = Ink::Velocity;
    std::string label;
};

struct Solid {
    /// A mesh that stays the same object from frame to frame is sent to the graphics card only once.
    std::shared_ptr<const Mesh> mesh;
    Material material = Material::Steel;
    Vector3 offset;
};

/// One moment of a scene, in metres. Up is y, and the side view looks at the plane z = 0.
struct SolidScene {
    Vector3 ballCentre;
    double ballRadius = 0;
    std::vector<Solid> solids;
    /// Flat shapes in the upright plane through the y axis that faces the viewer. Only arrows are shown.
    Drawing arrows;
    double ballSquash = 1; ///< The share of its height that the ball has left. It keeps its volume.

    std::vector<SpatialArrow> spatialArrows;
    std::optional<Relief> relief; ///< Of the fabric.
    /// The height of what lies under a ball that is free to move sideways. Shadows then fall straight down.
    std::optional<double> underBall;
};

/// A level circle about the y axis.
struct Hoop {
    double height = 0;
    double radius = 0;

    bool operator==(const Hoop&) const = default;
};

/// How a system looks in three dimensions. Immutable, like the Stage that owns it.
class SolidStage {
public:
    virtual ~SolidStage() = default;

    /// Circles whose hull holds the whole motion. The first and lowest lies on the ground.
    [[nodiscard]] virtual std::vector<Hoop> hull() const = 0;
    [[nodiscard]] virtual SolidScene build(const Snapshot& world, const StageOptions& options) const = 0;
    /// Whether StageOptions::controlNet shows anything, here and in the side view.
    [[nodiscard]] virtual bool hasControlNet() const { return false; }
    /// Whether StageOptions::colouring shows anything.
    [[nodiscard]] virtual bool hasColouring() const { return false; }
    /// How many seconds of the ball's path are worth drawing.
    [[nodiscard]] virtual double trailTime() const { return 0; }
    /// Whether the side view says it all, so that this scene shows only on request.
    [[nodiscard]] virtual bool isOptional() const { return false; }
};

} // namespace bouncelab
