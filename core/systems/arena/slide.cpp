#include "core/systems/arena/slide.h"

#include "core/math/event_finder.h"
#include "core/systems/arena/approach.h"
#include "core/systems/arena/track.h"

namespace bouncelab::arena {
namespace {

constexpr std::size_t termCount = std::tuple_size_v<Terms>;
constexpr double longestStep = 4; // in units

/// Lengths are in metres, and times in the slide's unit.
class SlideBuilder {
public:
    SlideBuilder(const Support& support, const World& world, Instant since)
        : support_(support), world_(world) {
        const bool movesAsOne =
            support.count == 2 && support.contacts[0]->element->shake == support.contacts[1]->element->shake;
        double rate = 0;
        for (const Contact* contact : std::span(support.contacts).first(support.count)) {
            const double scale = tracks_.emplace_back(*contact, world.tolerance).scale();
            const double speed = norm(support.velocity - contact->wall.velocity);
            const double gained = support.count == 1 ? std::sqrt(world.acceleration * scale)
                                  : movesAsOne       ? 0
                                                     : world.shakeSpeed;
            rate = std::max({rate, (speed + gained) / scale, contact->element->shake.rate()});
        }
        unit_ = 1 / std::max(rate, 1e-100);
        gravity_ = {0, -world.gravity * unit_ * unit_};
        for (std::size_t i = 0; i < support.count; ++i) {
            if (const Shake& shake = support.contacts[i]->element->shake) {
                const Motion now = shake.at(since);
                const auto along = [&](double Point::* axis) {
                    return sinusoid(now.velocity.*axis * unit_, now.acceleration.*axis * unit_ * unit_,
                                    shake.rate() * unit_);
                };
                walls_[i] = {along(&Point::x), along(&Point::y)};
            }
        }
    }

    Slide build(Point position, bool withNeighbourhood) {
        if (support_.count == 1) {
            followOne();
        } else {
            followBoth();
        }
        Slide slide{.origin = position, .unit = unit_};
        const PointTerms& tangent = tracks_[0].tangent();
        for (std::size_t k = 0; k + 1 < termCount; ++k) {
            const Point velocity =
                Point{productTerm(speed_, tangent.x, k), productTerm(speed_, tangent.y, k)} + walls_[0][k];
            slide.x[k + 1] = velocity.x / static_cast<double>(k + 1);
            slide.y[k + 1] = velocity.y / static_cast<double>(k + 1);
        }
        const double step = stepOf(slide);
        slide.duration = step * unit_;
        for (std::size_t k = termCount - 1; k >= 3; --k) {
            slide.jerk = slide.jerk * step + (std::abs(slide.x[k]) + std::abs(slide.y[k])) *
                                                 static_cast<double>(k * (k - 1) * (k - 2));
        }
        slide.jerk /= unit_ * unit_ * unit_;
        slide.isPushed = support_.isShaken();
        if (withNeighbourhood && support_.count == 1) {
            slide.neighbourhood = neighbourhood();
        }
        return slide;
    }

private:
    /// Gravity, as it is felt on the first face.
    [[nodiscard]] PointTerms feltGravity() const {
        PointTerms felt;
        for (std::size_t k = 0; k + 1 < termCount; ++k) {
            felt.set(k, (k == 0 ? gravity_ : Point()) - walls_[0][k + 1] * static_cast<double>(k + 1));
        }
        return felt;
    }

    /// Without friction, only gravity changes the speed along the face.
    void followOne() {
        Track& track = tracks_[0];
        const Contact& contact = *support_.contacts[0];
        const PointTerms felt = feltGravity();
        speed_[0] = dot(support_.velocity - contact.wall.velocity, contact.near.tangent) * unit_;
        for (std::size_t k = 0; k < termCount; ++k) {
            track.shape(k);
            track.move(k, speed_);
            if (k + 1 < termCount) {
                speed_[k + 1] = dotTerm(felt, track.tangent(), k) / static_cast<double>(k + 1);
            }
        }
    }

    /// The two faces leave the ball no freedom: speed₁·tangent₁ + wall₁ = speed₂·tangent₂ + wall₂.
    void followBoth() {
        PointTerms parting;
        Terms sine{};
        Terms otherSpeed{};
        for (std::size_t k = 0; k < termCount; ++k) {
            tracks_[0].shape(k);
            tracks_[1].shape(k);
            parting.set(k, walls_[1][k] - walls_[0][k]);
            sine[k] = crossTerm(tracks_[0].tangent(), tracks_[1].tangent(), k);
            speed_[k] = quotientTerm(crossTerm(parting, tracks_[1].tangent(), k), sine, speed_, k);
            otherSpeed[k] = quotientTerm(crossTerm(parting, tracks_[0].tangent(), k), sine, otherSpeed, k);
            tracks_[0].move(k, speed_);
            tracks_[1].move(k, otherSpeed);
        }
    }

    /// What has the sign of each face's force.
    [[nodiscard]] std::vector<Terms> forcesOf(const Slide& slide) const {
        PointTerms push{derivative(derivative(slide.x)), derivative(derivative(slide.y))};
        push.set(0, push[0] - gravity_);
        std::vector<Terms> forces(tracks_.size());
        for (std::size_t k = 0; k + 2 < termCount; ++k) {
            if (tracks_.size() == 1) {
                forces[0][k] = tracks_[0].side() * crossTerm(tracks_[0].tangent(), push, k);
            } else { // the second normal is to the left of the first
                forces[0][k] = tracks_[1].side() * dotTerm(push, tracks_[1].tangent(), k);
                forces[1][k] = -tracks_[0].side() * dotTerm(push, tracks_[0].tangent(), k);
            }
        }
        return forces;
    }

    [[nodiscard]] double stepOf(const Slide& slide) const {
        // The velocity is the series' slope, whose error is some twenty times that of its value.
        constexpr double accuracy = std::numeric_limits<double>::epsilon() / 32;
        const double scale = std::min(
            tracks_[0].scale() + norm(support_.contacts[0]->element->shake.amplitude), world_.tolerance.size);
        double step =
            std::min({longestStep, stepSize(slide.x, scale, accuracy), stepSize(slide.y, scale, accuracy)});
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            step = tracks_[i].duration(support_.contacts[i]->element->shake ? std::min(step, 1.0) : step);
        }
        std::vector<Terms> guards = forcesOf(slide);
        for (const auto& [series, start, period] : {std::tuple{&slide.x, slide.origin.x, world_.wrap.x},
                                                    {&slide.y, slide.origin.y, world_.wrap.y}}) {
            if (period > 0) {
                guards.push_back(*series);
                guards.back()[0] = start + world_.tolerance.skin();
                std::ranges::transform(*series, guards.emplace_back().begin(), std::negate());
                guards.back()[0] = period - start + world_.tolerance.skin();
            }
        }
        for (const Terms& guard : guards) {
            step = step > 0 ? firstCrossing(guard, step).value_or(step) : 0;
        }
        return step;
    }

    /// A shift s along the face tilts it, so s″ = curvature·(gravity across the face)·s.
    [[nodiscard]] std::unique_ptr<const Slide::Neighbourhood> neighbourhood() const {
        const Track& track = tracks_[0];
        const PointTerms felt = feltGravity();
        Slide::Neighbourhood near{.shake = support_.contacts[0]->element->shake,
                                  .tangentX = track.tangent().x,
                                  .tangentY = track.tangent().y,
                                  .shifts = {{{1, 0}, {0, unit_}}}};
        Terms across{};
        Terms stiffness{};
        for (std::size_t k = 0; k + 2 < termCount; ++k) {
            near.turning[k] = productTerm(track.curvature(), speed_, k) / unit_;
            across[k] = crossTerm(track.tangent(), felt, k);
            stiffness[k] = productTerm(track.curvature(), across, k);
            for (Terms& shift : near.shifts) {
                setAcceleration(shift, k, productTerm(stiffness, shift, k));
            }
        }
        return std::make_unique<const Slide::Neighbourhood>(near);
    }

    const Support& support_;
    const World& world_;
    std::vector<Track> tracks_;
    std::array<PointTerms, 2> walls_; ///< Their velocities.
    double unit_ = 1;
    Point gravity_;
    Terms speed_{}; ///< Along the first face, and relative to it.
};

bool carries(const Support& support, const Element& element, const Face& face) {
    return std::ranges::any_of(std::span(support.contacts).first(support.count), [&](const Contact* contact) {
        return contact->element == &element &&
               (!element.lattice || std::get<Round>(face).centre == std::get<Round>(contact->face).centre);
    });
}

} // namespace

Motion Slide::at(double t) const {
    const double s = t / unit;
    Point value;
    Point slope;
    Point halfBend;
    for (std::size_t k = termCount; k-- > 0;) {
        halfBend = halfBend * s + slope;
        slope = slope * s + value;
        value = value * s + Point{x[k], y[k]};
    }
    return {origin + value, slope / unit, halfBend * (2 / (unit * unit))};
}

Box Slide::boxUpTo(double t) const {
    Box box;
    const double s = t / unit;
    for (std::size_t k = termCount - 1; k > 0; --k) {
        box = joined(shifted(box, {x[k], y[k]}), Point());
        box = {{box.x.low * s, box.x.high * s}, {box.y.low * s, box.y.high * s}};
    }
    return shifted(box, origin);
}

Slide slideOn(const Support& support, Point position, const World& world, Instant since,
              bool withNeighbourhood) {
    return SlideBuilder(support, world, since).build(position, withNeighbourhood);
}

Hit endOf(const Slide& slide, const Support& support, const World& world, Instant since, double radius,
          double margin) {
    constexpr std::size_t fewFaces = 32;
    const double padding = radius + 2 * world.tolerance.skin();
    const auto isCrowded = [&](const Box& way) {
        std::size_t count = 0;
        world.facesIn(widened(way, padding),
                      [&](const Element& /*element*/, const Face& /*face*/) { return ++count <= fewFaces; });
        return count > fewFaces && way.x.length() + way.y.length() >
                                       std::max({radius, 4 * world.shakeSize, world.tolerance.size * 1e-6});
    };
    double duration = slide.duration;
    while (isCrowded(slide.boxUpTo(duration))) {
        duration /= 2;
    }
    FirstHit first(world, duration);
    world.facesIn(widened(slide.boxUpTo(duration), padding), [&](const Element& element, const Face& face) {
        if (!carries(support, element, face)) {
            Approach(slide, since, element, face, world.reachOf(element, radius) - margin, world.tolerance)
                .search({0, duration}, first);
        }
        return true;
    });
    return first.hit();
}

} // namespace bouncelab::arena
