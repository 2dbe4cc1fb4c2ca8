#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/outline.h"
#include "core/systems/arena/setup.h"

#include <mutex>

namespace bouncelab::arena {
namespace {

Parameters lonely(const Parameters& parameters) {
    return middleAlone(parameters).value_or(parameters);
}

/// Birkhoff's coordinates, in which a bounce without gravity preserves area.
class OutlineSection final : public Section {
public:
    explicit OutlineSection(const Parameters& parameters)
        : setup_(lonely(parameters)), world_(*setup_.world), body_(setup_.starts.body(0)), outline_(world_) {}

    [[nodiscard]] Quantity horizontal() const override {
        return {"s", Core::phrase("Position along the outline"), "m"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return {"sine", Core::phrase("Sine of the angle"), ""};
    }
    [[nodiscard]] Box bounds() const override { return {{0, outline_.length()}, {-1, 1}}; }
    [[nodiscard]] bool crosses(const Event& event) const override { return is(event, EventKind::Bounce); }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        if (!(point.x >= 0 && point.x < outline_.length() && std::abs(point.y) < 1)) {
            return std::nullopt;
        }
        std::call_once(scouted_, [this] { scout(); });
        const auto [place, tangent, element] = outline_.placeAt(point.x);
        const Point normal = leftOf(tangent) * (votes_[element->piece] < 0 ? -1 : 1);
        const Point centre = place + normal * body_.radius;
        const double speedSquared =
            dot(body_.velocity, body_.velocity) + 2 * world_.gravity * (body_.position.y - centre.y);
        if (votes_[element->piece] == 0 || !(speedSquared > 0)) {
            return std::nullopt;
        }
        const Point velocity =
            (tangent * point.y + normal * std::sqrt(1 - point.y * point.y)) * std::sqrt(speedSquared);
        return resumed(setup_.parameters, {centre.x, centre.y, velocity.x, velocity.y, body_.spin});
    }

    [[nodiscard]] Point project(const Sample& sample) const override {
        const std::optional<Contact> contact = wallAt({sample.state[0], sample.state[1]});
        const Point velocity{sample.state[2], sample.state[3]};
        return contact ? Point{outline_.coordinateOf(*contact),
                               dot(velocity, contact->near.tangent) / norm(velocity)}
                       : Point{NAN, NAN};
    }

private:
    [[nodiscard]] std::optional<Contact> wallAt(Point position) const {
        std::vector<Contact> walls =
            contactsOf(world_, position, body_.radius, {}, 64 * world_.tolerance.skin());
        std::erase_if(walls, [this](const Contact& one) {
            return one.element->exit || !one.isBeside(world_.tolerance);
        });
        const auto rank = [](const Contact& one) { return std::pair(isDot(one.face), one.gap()); };
        return walls.empty() ? std::nullopt : std::optional(std::ranges::min(walls, {}, rank));
    }

    /// Both sides of a piece reflect. Balls from the start find out which of them faces the room.
    void scout() const {
        constexpr int scouts = 64;
        constexpr int steps = 256;
        votes_.resize(setup_.parameters.records(keys::arena::pieces).size());
        const Mover mover(world_, body_);
        const double speed = norm(body_.velocity) + std::sqrt(world_.gravity * world_.tolerance.size) / 100;
        for (int i = 0; i < scouts; ++i) {
            Ball ball{.position = body_.position,
                      .velocity = i == 0 ? body_.velocity : heading(i * 2.4) * speed,
                      .turn = {body_.spin}};
            for (int count = 0; count < steps && std::isfinite(ball.due); ++count) {
                const Step step = mover.step(ball);
                const std::optional<Contact> wall =
                    step.kind == EventKind::Bounce ? wallAt(ball.position) : std::nullopt;
                if (wall && !isDot(wall->face)) {
                    votes_[wall->element->piece] += cross(wall->near.tangent, step.face.normal) > 0 ? 2 : -2;
                    votes_[wall->element->piece] |= 1; // a tie still counts as seen
                }
            }
        }
    }

    Setup setup_;
    const World& world_;
    Body body_;
    Outline outline_;
    mutable std::once_flag scouted_;
    mutable std::vector<int> votes_; ///< For each piece: positive for its left, and 0 if it is out of reach.
};

/// The place and the velocity along the main direction of the shaking, once in each period.
class ShakenSection final : public Section {
public:
    explicit ShakenSection(const Parameters& parameters)
        : setup_(lonely(parameters)), period_(shakePeriod(parameters)) {
        Point sway;
        for (const Element& element : setup_.world->originals) {
            sway = sway + World::swayOf(element.shake);
        }
        axis_ = sway.x > sway.y ? 0 : 1;
    }

    [[nodiscard]] Quantity horizontal() const override {
        return axis_ == 0 ? Quantity{"x", Core::phrase("Sideways position"), "m"}
                          : Quantity{"y", Core::phrase("Height"), "m"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return axis_ == 0 ? Quantity{"vx", Core::phrase("Sideways velocity"), "m/s"}
                          : Quantity{"vy", Core::phrase("Vertical velocity"), "m/s"};
    }
    [[nodiscard]] double period() const override { return period_; }
    [[nodiscard]] Point project(const Sample& sample) const override {
        return {sample.state[axis_], sample.state[axis_ + 2]};
    }

    [[nodiscard]] Box bounds() const override {
        const World& world = *setup_.world;
        const Box box = joined(world.box, setup_.starts.box());
        const Interval places = axis_ == 0 ? box.x : box.y;
        // Fermi's ball is chaotic up to about the second term, and regular beyond.
        const double speed =
            std::max(setup_.starts.greatestSpeed() + std::sqrt(2 * world.gravity * box.y.length()),
                     3 * std::sqrt(world.shakeSpeed * places.length() / period_));
        return {places, {-speed, speed}};
    }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        const Body body = setup_.starts.body(0);
        State state{body.position.x, body.position.y, body.velocity.x, body.velocity.y, body.spin};
        state[axis_] = point.x;
        state[axis_ + 2] = point.y;
        return isInRoom({state[0], state[1]}) ? resumed(setup_.parameters, state) : std::nullopt;
    }

private:
    /// Whether no wall stands between the start and `place`, as the walls are at the start of a period.
    [[nodiscard]] bool isInRoom(Point place) const {
        const World& world = *setup_.world;
        const Body body = setup_.starts.body(0);
        const double haste = 1e6 * (world.shakeSpeed + world.tolerance.size / period_);
        const Hit hit =
            endOf(Flight{body.position, unit(place - body.position) * haste}, world, {}, body.radius, 0).hit;
        return hit.element == nullptr || hit.t * haste > norm(place - body.position);
    }

    Setup setup_;
    double period_;
    std::size_t axis_ = 1;
};

} // namespace

std::string whyNoSection(const Parameters& parameters) {
    const auto world = worldOf(parameters);
    if (std::string fault = faultSentence(parameters); !fault.empty()) {
        return fault;
    }
    if (world->shakeFrequency > 0 && shakePeriod(parameters) == 0) {
        return Core::tr("The pieces shake at different frequencies, so there is no one period at which to "
                        "take a section. Set them all to the same frequency.");
    }
    if (std::ranges::all_of(world->originals,
                            [](const Element& element) { return element.exit || isDot(element.face); })) {
        return Core::tr(
            "A section is taken at the bounces on the walls, and this arena has none. Draw a wall.");
    }
    if (world->acceleration == 0 && Starts(parameters).greatestSpeed() == 0) {
        return Core::tr("Without gravity, a ball at rest never meets a wall. Set its velocity above 0.");
    }
    return {};
}

std::unique_ptr<Section> makeSection(const Parameters& parameters) {
    if (!whyNoSection(parameters).empty()) {
        return nullptr;
    }
    if (shakePeriod(parameters) > 0) {
        return std::make_unique<ShakenSection>(parameters);
    }
    return std::make_unique<OutlineSection>(parameters);
}

} // namespace bouncelab::arena
