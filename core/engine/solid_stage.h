#pragma once

#include "core/engine/stage.h"
#include "core/math/meshes/mesh.h"

#include <memory>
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
};

/// A level circle about the y axis.
struct Hoop {
    double height = 0;
    double radius = 0;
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
    /// Whether the side view says it all, so that this scene shows only on request.
    [[nodiscard]] virtual bool isOptional() const { return false; }
};

} // namespace bouncelab
