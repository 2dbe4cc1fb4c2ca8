#include "core/systems/arena/contact.h"

#include "core/systems/arena/coulomb.h"

namespace bouncelab::arena {

namespace {

bool approaches(const Contact& contact, Point velocity) {
    return contact.rate(velocity) < -0x1p-48 * (norm(velocity) + norm(contact.wall.velocity));
}

bool turnsAway(const Contact& one, const Contact& other) {
    return dot(one.near.normal, other.near.normal) < 1 - 1e-9;
}

/// A ball at the centre of an arc of its own size touches all of it. A few tangents then stand for the arc.
std::vector<Face> sidesOfSocket(const Round& arc, double skin) {
    const double sweep = arc.isWhole ? 2 * std::numbers::pi : arc.sweep;
    const int parts = static_cast<int>(std::ceil(sweep / 1.6)); // right angles at most
    std::vector<Face> sides;
    for (int i = 0; i <= parts; ++i) {
        const Point outward = i == parts ? arc.to : turned(arc.from, heading(sweep * i / parts));
        sides.emplace_back(Line{arc.centre + outward * arc.radius - leftOf(outward) * (256 * skin),
                                leftOf(outward), 512 * skin});
    }
    return sides;
}

} // namespace

std::vector<Contact> contactsOf(const World& world, Point position, double radius, Instant now, double slack,
                                Sought sought) {
    std::vector<Contact> contacts;
    const double skin = world.tolerance.skin();
    world.facesIn(
        widened(boxOf(position), radius + slack + 2 * skin), [&](const Element& element, const Face& face) {
            if (sought == Sought::AnyWall && element.exit) {
                return true;
            }
            const Motion wall = element.shake.at(now);
            const Proximity near = nearest(face, position - wall.position);
            const double reach = world.reachOf(element, radius);
            const auto* round = std::get_if<Round>(&face);
            if (round != nullptr && round->radius > 1024 * skin && round->radius < reach + 64 * skin &&
                norm(position - wall.position - round->centre) < 128 * skin) {
                for (const Face& side : sidesOfSocket(*round, skin)) {
                    if (const Proximity flat = nearest(side, position - wall.position);
                        flat.distance <= reach + slack) {
                        contacts.push_back({&element, side, flat, wall, reach, 0});
                    }
                }
            } else if (near.distance <= reach + slack) {
                contacts.push_back({&element, face, near, wall, reach, bendAt(near.curvature, reach, skin)});
            }
            return sought == Sought::All || contacts.empty();
        });
    return contacts;
}

template <class Wanted>
const Contact* Encounter::fastest(Wanted wanted) const {
    const auto rank = [this](const Contact& contact) {
        return std::tuple(isDot(contact.face), contact.rate(free_.velocity), contact.element->piece);
    };
    const Contact* best = nullptr;
    for (const Contact& contact : contacts_) {
        best = wanted(contact) && (best == nullptr || rank(contact) < rank(*best)) ? &contact : best;
    }
    return best;
}

Encounter::Encounter(const World& world, std::span<const Contact> contacts, Point velocity,
                     const Tread& tread)
    : world_(world), contacts_(contacts),
      free_{.velocity = velocity, .acceleration = {0, -world.gravity}, .tread = tread} {
    const auto isFirm = [&](const Contact& contact) { return contact.rate(velocity) < -crawlOf(contact); };
    struck_ = fastest([&](const Contact& contact) { return isFirm(contact) && strikes(contact, free_); });
    if (struck_ != nullptr) {
        // A point has no rim to meet an end with, so it meets the faces that end there.
        if (isDot(struck_->face) && struck_->reach == world.tolerance.skin()) {
            struck_ = fastest([&](const Contact& contact) {
                return &contact == struck_ || (!isDot(contact.face) && isFirm(contact));
            });
        }
        return;
    }
    std::vector<const Contact*> lasting;
    double crawl = 0;
    for (const Contact& contact : contacts) {
        if (contact.isBeside(world.tolerance) && std::abs(contact.rate(velocity)) <= crawlOf(contact)) {
            lasting.push_back(&contact);
            crawl = std::max(crawl, crawlOf(contact));
        }
    }
    // Where faces join, a side carries the ball rather than the dot at its end.
    const auto dots =
        std::ranges::stable_partition(lasting, [](const Contact* contact) { return !isDot(contact->face); });
    const auto isCovered = [&](const Contact* end) {
        return std::any_of(lasting.begin(), dots.begin(), [end](const Contact* side) {
            return dot(side->near.normal, end->near.normal) > 1 - 1e-11;
        });
    };
    lasting.erase(std::remove_if(dots.begin(), dots.end(), isCovered), lasting.end());
    support_ = supportAmong(lasting);
    // In a narrow wedge a fast ball approaches both faces slowly. It must bounce, not stop.
    if (norm(support_.velocity - velocity) > 8 * crawl) {
        struck_ = fastest([&](const Contact& contact) { return strikes(contact, free_); });
        const auto second = std::ranges::find(lasting, support_.contacts[1]);
        if (struck_ != nullptr || second == lasting.end()) {
            return;
        }
        // Or it is on its way out, and the face that leans over it cannot hold it.
        std::erase(lasting, std::ranges::min(support_.contacts, {},
                                             [](const Contact* one) { return one->near.normal.y; }));
        support_ = supportAmong(lasting);
    }
    struck_ = fastest([&](const Contact& contact) {
        return &contact != support_.contacts[0] && &contact != support_.contacts[1] &&
               strikes(contact, support_) && approaches(contact, velocity);
    });
}

double Encounter::crawlOf(const Contact& contact) const {
    const Point relative = free_.velocity - contact.wall.velocity;
    // Where the ball fits a bend almost exactly, its track is so tight that any impact would pass for a low
    // hop.
    const double bend = std::clamp(contact.bend, 0.0, 1e-10 / world_.tolerance.skin());
    return std::sqrt(crawlSquared(world_, bend, dot(relative, relative)));
}

/// A ball that would sink in by less than rounding only grazes.
bool Encounter::strikes(const Contact& contact, const Support& motion) const {
    const double rate = contact.rate(motion.velocity);
    const double parting = dot(motion.acceleration, contact.near.normal) - contact.demand(motion.velocity);
    return contact.isBeside(world_.tolerance) && approaches(contact, motion.velocity) &&
           rate * rate > parting * world_.tolerance.margin();
}

double Encounter::forceNoise(const Contact& contact) const {
    return 1e-10 * (world_.acceleration + std::abs(contact.demand(free_.velocity)));
}

bool Encounter::isFeasible(const Support& motion, std::span<const Contact* const> lasting) const {
    return std::ranges::all_of(lasting, [&](const Contact* contact) {
        return contact == motion.contacts[0] || contact == motion.contacts[1] ||
               dot(motion.acceleration, contact->near.normal) >=
                   contact->demand(motion.velocity) - forceNoise(*contact);
    });
}

/// The slip that the friction of hops below rounding could end.
double Encounter::doubtOn(const Contact& contact) const {
    return free_.tread.isSlipping ? 0 : 4 * std::min(free_.tread.friction, 1.0) * crawlOf(contact);
}

/// Faces with one normal can only be told apart by the force, so they are left out.
bool Encounter::holdsAlone(const Support& motion, std::span<const Contact* const> lasting) const {
    return std::ranges::all_of(lasting, [&](const Contact* const& other) {
        return (motion.count > 0 && !turnsAway(*other, *motion.contacts[0])) ||
               isFeasible(motion, {&other, 1});
    });
}

Support Encounter::onOne(const Contact& contact, std::span<const Contact* const> lasting) const {
    const Point normal = contact.near.normal;
    const double force = contact.demand(free_.velocity) - dot(free_.acceleration, normal);
    Support motion{1,
                   {&contact},
                   free_.velocity - normal * contact.rate(free_.velocity),
                   free_.acceleration + normal * force,
                   free_.tread};
    if (free_.tread.friction == 0) {
        return motion;
    }
    // What is left of an approach is an impact without rebound.
    const double rub = Roughness{motion.tread.friction}.impulse(std::max(-contact.rate(free_.velocity), 0.0),
                                                                motion.slipOn(contact), motion.tread.inertia);
    motion.rub(contact, rub);
    const Support rough = *withFriction(motion, world_, doubtOn(contact));
    // A ball that creeps into a corner would come back from ever smaller bounces, driven by its spin.
    const auto blocks = [&](const Contact* other) {
        return turnsAway(*other, contact) && other->element->shake == contact.element->shake &&
               other->rate(rough.velocity) < 0;
    };
    if (rough.isRolling() && std::abs(rough.tread.rim) <= 6 * crawlOf(contact) &&
        std::ranges::any_of(lasting, blocks)) {
        motion.velocity = contact.wall.velocity;
        motion.tread.rim = 0;
        return *withFriction(motion, world_, 0);
    }
    return rough;
}

std::optional<Support> Encounter::onBoth(const Contact* one, const Contact* other) const {
    if (cross(one->near.normal, other->near.normal) < 0) {
        std::swap(one, other);
    }
    const Point first = one->near.normal;
    const Point second = other->near.normal;
    if (cross(first, second) < 1e-9) {
        return std::nullopt;
    }
    Support motion{.count = 2,
                   .contacts = {one, other},
                   .velocity = withComponents(first, dot(one->wall.velocity, first), second,
                                              dot(other->wall.velocity, second)),
                   .tread = free_.tread};
    motion.acceleration =
        withComponents(first, one->demand(motion.velocity), second, other->demand(motion.velocity));
    if (free_.tread.friction > 0) {
        // A corner stops a ball that is up to eight times as fast as a crawl, and so the spin of its rolling
        // too.
        const bool rolledIn = motion.movesAsOne() && !free_.tread.isSlipping;
        return withFriction(motion, world_, rolledIn ? 8 * crawlOf(*one) : doubtOn(*one));
    }
    return motion.isPressed(world_.gravity) ? std::optional(motion) : std::nullopt;
}

/// Without friction this is Gauss's principle: of the accelerations that no face forbids, the nearest to
/// gravity. In a plane two faces fix it. With friction, the fewest faces that can carry the ball do so.
Support Encounter::supportAmong(std::span<const Contact* const> lasting) const {
    if (isFeasible(free_, lasting)) {
        return free_;
    }
    const auto hardestOf = [&](const auto& wanted) {
        Support hardest = free_;
        double hardestForce = 0;
        for (const Contact* one : lasting) {
            const double force = one->demand(free_.velocity) - dot(free_.acceleration, one->near.normal);
            if (force > hardestForce + forceNoise(*one) && wanted(*one)) {
                hardest = onOne(*one, lasting);
                hardestForce = force;
            }
        }
        return hardest;
    };
    const Support hardest = hardestOf([](const Contact& /*one*/) { return true; });
    if (holdsAlone(hardest, lasting)) {
        return hardest;
    }
    // Without friction no other can do. With it, a spinning ball may climb the face that it presses less.
    if (free_.tread.friction > 0 && hardest.count > 0) {
        const Support climbing = hardestOf([&](const Contact& one) {
            return turnsAway(one, *hardest.contacts[0]) && holdsAlone(onOne(one, lasting), lasting);
        });
        if (climbing.count > 0) {
            return climbing;
        }
    }
    for (std::size_t later = 1; later < lasting.size(); ++later) {
        for (const Contact* other : lasting.first(later)) {
            if (const auto motion = onBoth(lasting[later], other); motion && isFeasible(*motion, lasting)) {
                return *motion;
            }
        }
    }
    return hardest; // squeezed: the other face strikes it again and again, which the ball notices
}

} // namespace bouncelab::arena
