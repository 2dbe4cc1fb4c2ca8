#include "core/systems/arena/slide.h"

#include "core/math/event_finder.h"
#include "core/systems/arena/approach.h"
#include "core/systems/arena/coulomb.h"
#include "core/systems/arena/track.h"

namespace bouncelab::arena {
namespace {

constexpr double longestStep = 4; // in units

/// Lengths are in metres, and times in the slide's unit.
class SlideBuilder {
public:
    SlideBuilder(const Support& support, const World& world, Instant since)
        : support_(support), world_(world) {
        // In a corner that stands still, only the spin sets a pace.
        const bool spinsDown = support.count == 2 && !support.isShaken() && support.slips[0] != 0;
        double rate = spinsDown ? std::abs(support.rimRate / support.tread.rim) : 0;
        for (const Contact* contact : std::span(support.contacts).first(support.count)) {
            const double scale = tracks_.emplace_back(*contact, world.tolerance).scale();
            const double speed = norm(support.velocity - contact->wall.velocity);
            const double gained = support.count == 1     ? std::sqrt(world.acceleration * scale)
                                  : support.movesAsOne() ? 0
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
        Slide slide{.origin = position,
                    .unit = unit_,
                    .isPushed = support_.isShaken(),
                    .piece = support_.contacts[0]->element->piece};
        for (std::size_t k = 0; k + 1 < termCount; ++k) {
            const Point velocity = scaledTerm(tracks_[0].tangent(), speeds_[0], k) + walls_[0][k];
            slide.x[k + 1] = velocity.x / static_cast<double>(k + 1);
            slide.y[k + 1] = velocity.y / static_cast<double>(k + 1);
        }
        push_ = {derivative(derivative(slide.x)), derivative(derivative(slide.y))};
        push_.set(0, push_[0] - gravity_);
        std::vector<Terms> pressures = pressureSigns();
        slide.pressure = pressures[0];
        if (support_.count == 2) {
            slide.second = shareOut();
            slide.pressure = forces_[0].normal;
            if (isRough()) {
                pressures = {forces_[0].normal, forces_[1].normal};
            }
        }
        Slide::Rubbing rubbing;
        double step =
            stepOf(slide, isRough() ? startRubbing(slide, rubbing) : longestStep, std::move(pressures));
        if (isRough()) {
            step = untilGripChanges(step, rubbing);
            slide.rubbing = std::make_unique<const Slide::Rubbing>(rubbing);
        }
        slide.duration = step * unit_;
        for (std::size_t k = termCount - 1; k >= 3; --k) {
            slide.jerk = slide.jerk * step + (std::abs(slide.x[k]) + std::abs(slide.y[k])) *
                                                 static_cast<double>(k * (k - 1) * (k - 2));
        }
        slide.jerk /= unit_ * unit_ * unit_;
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

    [[nodiscard]] bool isRough() const { return support_.tread.friction > 0; }

    /// The friction of a lone face, from the pull along its tangent and the normal force.
    [[nodiscard]] double frictionOf(double pull, double normal) const {
        return support_.slips[0] == 0 ? -support_.tread.share() * tracks_[0].side() * pull
                                      : support_.drags()[0] * normal;
    }

    /// Gravity and friction change the speed along the face.
    void followOne() {
        Track& track = tracks_[0];
        const Contact& contact = *support_.contacts[0];
        const PointTerms felt = feltGravity();
        Terms& speed = speeds_[0];
        auto& [normal, friction] = forces_[0];
        Terms square{};
        speed[0] = dot(support_.velocity - contact.wall.velocity, contact.near.tangent) * unit_;
        for (std::size_t k = 0; k < termCount; ++k) {
            track.shape(k);
            track.move(k, speed);
            if (k + 1 == termCount) {
                break;
            }
            double pull = dotTerm(felt, track.tangent(), k);
            if (isRough()) {
                square[k] = squareTerm(speed, k);
                normal[k] = track.side() *
                            (productTerm(track.curvature(), square, k) - crossTerm(track.tangent(), felt, k));
                friction[k] = frictionOf(pull, normal[k]);
                pull += track.side() * friction[k];
            }
            speed[k + 1] = pull / static_cast<double>(k + 1);
        }
    }

    /// The two faces leave the ball no freedom: speed₁·tangent₁ + wall₁ = speed₂·tangent₂ + wall₂.
    void followBoth() {
        PointTerms parting;
        Terms sine{};
        for (std::size_t k = 0; k < termCount; ++k) {
            tracks_[0].shape(k);
            tracks_[1].shape(k);
            parting.set(k, walls_[1][k] - walls_[0][k]);
            sine[k] = crossTerm(tracks_[0].tangent(), tracks_[1].tangent(), k);
            for (std::size_t i = 0; i < 2; ++i) {
                speeds_[i][k] =
                    quotientTerm(crossTerm(parting, tracks_[1 - i].tangent(), k), sine, speeds_[i], k);
                tracks_[i].move(k, speeds_[i]);
            }
        }
    }

    /// A lone face's normal force. For two without friction, what has the sign of each.
    [[nodiscard]] std::vector<Terms> pressureSigns() const {
        std::vector<Terms> forces(tracks_.size());
        for (std::size_t k = 0; k + 2 < termCount; ++k) {
            if (tracks_.size() == 1) {
                forces[0][k] = tracks_[0].side() * crossTerm(tracks_[0].tangent(), push_, k);
            } else { // the second normal is to the left of the first
                forces[0][k] = tracks_[1].side() * dotTerm(push_, tracks_[1].tangent(), k);
                forces[1][k] = -tracks_[0].side() * dotTerm(push_, tracks_[0].tangent(), k);
            }
        }
        return forces;
    }

    /// Finds the forces of two faces.
    std::unique_ptr<const Slide::SecondFace> shareOut() {
        std::array<PointTerms, 2> normals;
        Terms torque{};
        const std::size_t rolling = support_.slips[0] == 0 ? 0 : 1;
        const Terms gain = derivative(speeds_[rolling]);
        for (std::size_t k = 0; k < termCount; ++k) {
            for (std::size_t i = 0; i < 2; ++i) {
                normals[i].set(k, leftOf(tracks_[i].tangent()[k]) * tracks_[i].side());
            }
            torque[k] = -support_.tread.inertia * tracks_[rolling].side() * gain[k];
        }
        forces_ = forcesOfBoth(normals, push_, support_.drags(), torque, termCount - 2);
        Slide::SecondFace second{support_.contacts[1]->element->piece, forces_[1].normal};
        for (std::size_t k = 0; k + 2 < termCount; ++k) {
            second.force.set(k, scaledTerm(normals[1], forces_[1].normal, k) +
                                    alongFace(scaledTerm(normals[1], forces_[1].friction, k)));
        }
        return std::make_unique<const Slide::SecondFace>(second);
    }

    /// Finds the spin and the work, and returns how long their series hold.
    double startRubbing(const Slide& slide, Slide::Rubbing& rubbing) {
        const Tread& tread = support_.tread;
        rubbing.grips = support_.slips[0] == 0 || support_.slips[support_.count - 1] == 0;
        PointTerms parting;
        rim_[0] = tread.rim * unit_;
        for (std::size_t k = 0; k + 1 < termCount; ++k) {
            const auto order = static_cast<double>(k + 1);
            rim_[k + 1] = (forces_[0].friction[k] + forces_[1].friction[k]) / tread.inertia / order;
            if (slide.isPushed && k + 2 < termCount) {
                parting.set(k, walls_[1][k] - walls_[0][k]);
                const double power = dotTerm(push_, walls_[0], k) +
                                     (slide.second ? dotTerm(slide.second->force, parting, k) : 0);
                rubbing.work[k + 1] = power / order / (unit_ * unit_);
            }
        }
        std::ranges::transform(rim_, rubbing.spin.begin(),
                               [&](double term) { return term / unit_ / tread.radius; });
        const double speed =
            paceOf(support_.velocity) + world_.shakeSpeed +
            std::sqrt(world_.acceleration * std::min(tracks_[0].scale(), world_.tolerance.size));
        double step = std::min({longestStep, stepSize(rim_, speed * unit_),
                                stepSize(speeds_[0], speed * unit_), stepSize(rubbing.work, speed * speed)});
        for (const FaceForces& forces : forces_) {
            step = std::min(step, stepSize(forces.normal, world_.acceleration * unit_ * unit_));
        }
        return step;
    }

    /// Each guard that starts near 0 is given a little more room than withFriction() allows. So every slide
    /// gets somewhere, and the next one is not of the same kind by rounding.
    double untilGripChanges(double step, Slide::Rubbing& rubbing) const {
        // A ball that is to begin slipping must first get to another place, where the forces differ.
        const double noise = world_.tolerance.noise();
        const double leastStep =
            noise /
            (std::abs(speeds_[0][0]) + (world_.shakeSpeed + std::sqrt(world_.acceleration * noise)) * unit_);
        rubbing.unbroken = step * unit_;
        const auto watch = [&](const Terms& guard, int sense) {
            if (const auto crossing = step > 0 ? firstCrossing(guard, step) : std::nullopt) {
                step = sense == 0 ? std::min(step, std::max(*crossing, leastStep)) : *crossing;
                rubbing.endsIt = true;
                rubbing.slipRate = sense * slopeAt(guard, step) / (unit_ * unit_);
            }
        };
        const double leastSlip = slipNoise(support_, world_) * unit_;
        const double leastForce = gripNoise(support_, world_) * unit_ * unit_;
        for (std::size_t i = 0; i < support_.count; ++i) {
            Terms guard{};
            if (const int sense = support_.slips[i]; sense != 0) {
                for (std::size_t k = 0; k < termCount; ++k) {
                    guard[k] = sense * (tracks_[i].side() * speeds_[i][k] + rim_[k]);
                }
                guard[0] = guard[0] > leastSlip ? guard[0] : std::max(guard[0], 0.0) + leastSlip / 2;
                watch(guard, sense);
                continue;
            }
            for (const double way : {1.0, -1.0}) {
                for (std::size_t k = 0; k < termCount; ++k) {
                    guard[k] = support_.tread.friction * forces_[i].normal[k] - way * forces_[i].friction[k];
                }
                guard[0] = std::max(guard[0] + 2 * leastForce, leastForce);
                watch(guard, 0);
            }
        }
        return step;
    }

    [[nodiscard]] double stepOf(const Slide& slide, double longest, std::vector<Terms> guards) const {
        // The velocity is the series' slope, whose error is some twenty times that of its value.
        constexpr double accuracy = std::numeric_limits<double>::epsilon() / 32;
        const double scale = std::min(
            tracks_[0].scale() + norm(support_.contacts[0]->element->shake.amplitude), world_.tolerance.size);
        double step =
            std::min({longest, stepSize(slide.x, scale, accuracy), stepSize(slide.y, scale, accuracy)});
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            step = tracks_[i].duration(support_.contacts[i]->element->shake ? std::min(step, 1.0) : step);
        }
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

    /// A shift s along the face tilts it, which changes the pull by curvature·(gravity across the face)·s.
    /// The normal force, and with it the friction, also changes with the speed and the curvature.
    [[nodiscard]] std::unique_ptr<const Slide::Neighbourhood> neighbourhood() const {
        const Track& track = tracks_[0];
        const PointTerms felt = feltGravity();
        Slide::Neighbourhood near{.shake = support_.contacts[0]->element->shake,
                                  .tangentX = track.tangent().x,
                                  .tangentY = track.tangent().y,
                                  .shifts = {{{1, 0}, {0, unit_}}},
                                  .side = track.side()};
        const Terms tightening = derivative(track.curvature());
        Terms along{};
        Terms across{};
        Terms stiffness{};
        Terms loading{}; // the normal force for each unit of shift
        for (std::size_t k = 0; k + 2 < termCount; ++k) {
            near.turning[k] = productTerm(track.curvature(), speeds_[0], k) / unit_;
            across[k] = crossTerm(track.tangent(), felt, k);
            stiffness[k] = productTerm(track.curvature(), across, k);
            if (isRough()) {
                along[k] = dotTerm(track.tangent(), felt, k);
                loading[k] =
                    productTerm(tightening, speeds_[0], k) + productTerm(track.curvature(), along, k);
            }
            for (std::size_t i = 0; i < 2; ++i) {
                Terms& shift = near.shifts[i];
                double pull = productTerm(stiffness, shift, k);
                if (isRough()) {
                    const double normal = productTerm(loading, shift, k) +
                                          2 * unit_ * productTerm(near.turning, derivative(shift), k);
                    const double friction = frictionOf(pull, track.side() * normal);
                    near.rims[i][k + 1] = friction / support_.tread.inertia / static_cast<double>(k + 1);
                    pull += track.side() * friction;
                }
                setAcceleration(shift, k, pull);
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
    std::array<Terms, 2> speeds_{}; ///< Along each face, and relative to it.
    PointTerms push_;               ///< Of all faces together.
    std::array<FaceForces, 2> forces_;
    Terms rim_{};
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
