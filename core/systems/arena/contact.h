#pragma once

#include "core/systems/arena/hit.h"

namespace bouncelab::arena {

/// A face that a ball touches.
struct Contact {
    const Element* element = nullptr;
    Face face;
    Proximity near;
    Motion wall;
    double reach = 0;
    double bend = 0; ///< As in Hit.

    [[nodiscard]] double gap() const { return near.distance - reach; }
    /// Whether the ball is on the face itself, and not on the dot at its end.
    [[nodiscard]] bool isBeside(Tolerance tolerance) const { return near.beyond <= tolerance.overrun() / 2; }
    /// Negative for a ball that approaches.
    [[nodiscard]] double rate(Point velocity) const { return dot(velocity - wall.velocity, near.normal); }
    /// The acceleration along the normal with which a ball just stays on the face.
    [[nodiscard]] double demand(Point velocity) const {
        const double slip = dot(velocity - wall.velocity, near.tangent);
        return dot(wall.acceleration, near.normal) + bend * slip * slip;
    }
};

enum class Sought { All, AnyWall };

/// Those within `slack` of a ball, at any depth.
std::vector<Contact> contactsOf(const World& world, Point position, double radius, Instant now, double slack,
                                Sought sought = Sought::All);

/// What friction needs to know of a ball.
struct Tread {
    double friction = 0; ///< 0 for a ball that feels none.
    double inertia = 1;
    double radius = 0;
    double rim = 0; ///< Spin·radius.
    /// It has been slipping up to now, so even a slip that a hop below rounding would end is real.
    bool isSlipping = false;

    /// The part of a slip that the centre loses when an impulse ends it.
    [[nodiscard]] double share() const { return inertia / (1 + inertia); }
};

/// The faces that carry a ball, and how it then moves.
struct Support {
    std::size_t count = 0;
    std::array<const Contact*, 2> contacts{};
    Point velocity;
    Point acceleration;
    Tread tread;
    double rimRate = 0;
    std::array<int, 2> slips{}; ///< The sign of each face's slip; 0 where there is none, or no friction.

    [[nodiscard]] bool isRolling() const {
        return count > 0 && tread.friction > 0 && slips[0] == 0 && slips[1] == 0;
    }
    [[nodiscard]] double slipOn(const Contact& contact) const {
        return dot(velocity - contact.wall.velocity, alongFace(contact.near.normal)) + tread.rim;
    }
    /// Applies an impulse along a face.
    void rub(const Contact& contact, double impulse) {
        velocity = velocity + alongFace(contact.near.normal) * impulse;
        tread.rim += impulse / tread.inertia;
    }
    /// The friction over the normal force, on each face that slips.
    [[nodiscard]] std::array<double, 2> drags() const {
        return {-slips[0] * tread.friction, -slips[1] * tread.friction};
    }
    [[nodiscard]] bool movesAsOne() const {
        return count == 2 && contacts[0]->element->shake == contacts[1]->element->shake;
    }
    /// Whether two faces without friction both push.
    [[nodiscard]] bool isPressed(double gravity) const {
        const Point push = acceleration + Point{0, gravity};
        return cross(push, contacts[1]->near.normal) > 0 && cross(contacts[0]->near.normal, push) > 0;
    }
    [[nodiscard]] bool isShaken() const {
        return std::ranges::any_of(contacts,
                                   [](const Contact* one) { return one != nullptr && one->element->shake; });
    }
};

/// What the faces that a ball touches do to it. They must outlive this.
class Encounter {
public:
    Encounter(const World& world, std::span<const Contact> contacts, Point velocity, const Tread& tread = {});

    /// The face that the ball strikes first; null if there is none, and the support takes over.
    [[nodiscard]] const Contact* struck() const { return struck_; }
    [[nodiscard]] const Support& support() const { return support_; }

private:
    [[nodiscard]] double crawlOf(const Contact& contact) const;
    [[nodiscard]] bool strikes(const Contact& contact, const Support& motion) const;
    [[nodiscard]] bool isFeasible(const Support& motion, std::span<const Contact* const> lasting) const;
    [[nodiscard]] double forceNoise(const Contact& contact) const;
    [[nodiscard]] double doubtOn(const Contact& contact) const;
    [[nodiscard]] bool holdsAlone(const Support& motion, std::span<const Contact* const> lasting) const;
    [[nodiscard]] Support onOne(const Contact& contact, std::span<const Contact* const> lasting) const;
    [[nodiscard]] std::optional<Support> onBoth(const Contact* one, const Contact* other) const;
    [[nodiscard]] Support supportAmong(std::span<const Contact* const> lasting) const;
    template <class Wanted>
    [[nodiscard]] const Contact* fastest(Wanted wanted) const;

    const World& world_;
    std::span<const Contact> contacts_;
    Support free_;
    Support support_;
    const Contact* struck_ = nullptr;
};

} // namespace bouncelab::arena
