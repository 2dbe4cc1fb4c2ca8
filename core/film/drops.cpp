#include "core/film/motion.h"

#include "core/base/task.h"

#include <numeric>

namespace bouncelab::film {
namespace {

double roundnessOf(const Blob& blob) {
    return std::min(blob.fill, 1.0) * blob.width / blob.length;
}

struct Flight {
    explicit Flight(Trail blobs)
        : trail(std::move(blobs)), path(trail), width(medianOf(trail, &Blob::width)), step(usualStep(trail)) {
    }

    [[nodiscard]] double start() const { return trail.front().time; }
    [[nodiscard]] double end() const { return trail.back().time; }
    [[nodiscard]] double duration() const { return end() - start(); }
    [[nodiscard]] double gravity() const { return path.acceleration.y; }

    [[nodiscard]] bool falls() const {
        const double sag = gravity() * duration() * duration() / 8;
        return sag > 0.7 && gravity() > 3 * path.accelerationError &&
               std::abs(path.acceleration.x) < 0.35 * gravity() + 2 * path.accelerationError;
    }

    [[nodiscard]] double weight() const {
        return static_cast<double>(trail.size()) * medianOf(trail, roundnessOf) *
               std::sqrt(medianOf(trail, &Blob::contrast)) / (2 + path.scatter);
    }

    Trail trail;
    Parabola path;
    double width;
    double step;
};

/// Drops blobs that lie far from the parabola of the others, such as those of the next flight.
Trail withoutStrays(Trail trail) {
    for (std::size_t rounds = trail.size() / 3 + 1; rounds > 0 && trail.size() > 4; --rounds) {
        // The ends pull a parabola to themselves, so they are judged without them.
        const std::size_t rim = trail.size() > 6 ? 1 + trail.size() / 16 : 0;
        const Parabola path({&trail[rim], trail.size() - 2 * rim});
        const auto missOf = [&](const Blob& blob) { return norm(blob.place - path.at(blob.time)); };
        const double far = 0.5 + 4 * medianOf(trail, missOf) + 0.004 * boxAround(trail).y.length();
        const auto worst = std::ranges::max_element(trail, {}, missOf);
        if (missOf(*worst) < far) {
            break;
        }
        trail.erase(worst);
    }
    return trail;
}

bool haveOneGravity(const Flight& a, const Flight& b) {
    return std::abs(a.gravity() - b.gravity()) <
           0.25 * std::max(a.gravity(), b.gravity()) +
               2 * std::hypot(a.path.accelerationError, b.path.accelerationError);
}

/// One flight from two pieces of it, as when the ball was hidden, or above the frame.
std::optional<Flight> rejoined(const Flight& early, const Flight& late) {
    if (late.start() - early.end() > 5 * (early.duration() + late.duration()) ||
        !areAlike(early.width, late.width) || !haveOneGravity(early, late)) {
        return std::nullopt;
    }
    // A shadow beside the ball has its curvature, but other blobs.
    const auto others = std::ranges::count_if(late.trail, [&](const Blob& blob) {
        const auto same = std::ranges::lower_bound(early.trail, blob.frame, {}, &Blob::frame);
        return same != early.trail.end() && same->frame == blob.frame && same->place != blob.place;
    });
    if (others > 1) {
        return std::nullopt;
    }
    Trail both;
    std::ranges::set_union(early.trail, late.trail, std::back_inserter(both), {}, &Blob::frame, &Blob::frame);
    Flight whole(std::move(both));
    const double allowed = 0.3 + 1.2 * std::max(early.path.scatter, late.path.scatter) +
                           0.006 * boxAround(whole.trail).y.length();
    return whole.path.scatter < allowed && haveOneGravity(whole, early) && haveOneGravity(whole, late)
               ? std::optional(std::move(whole))
               : std::nullopt;
}

std::vector<Flight> flightsIn(const Sightings& sightings, FrameSize size) {
    std::vector<Flight> pieces;
    for (Trail& trail : trailsIn(sightings, TrailShape::Arc, size)) {
        if (Flight flight(withoutStrays(std::move(trail))); flight.falls()) {
            pieces.push_back(std::move(flight));
        }
    }
    std::ranges::stable_sort(pieces, {}, &Flight::start);
    std::vector<Flight> flights;
    for (Flight& piece : pieces) {
        checkpoint();
        const bool isJoined = std::any_of(flights.rbegin(), flights.rend(), [&](Flight& flight) {
            std::optional<Flight> whole = rejoined(flight, piece);
            if (whole) {
                flight = std::move(*whole);
            }
            return whole.has_value();
        });
        if (!isJoined) {
            flights.push_back(std::move(piece));
        }
    }
    return flights;
}

/// Where `late` rebounds from `early`, if it does.
std::optional<Blob> impactBetween(const Flight& early, const Flight& late, FrameSize size, bool isLenient) {
    const double both = early.duration() + late.duration();
    const double step = std::max(early.step, late.step);
    const double slack = 1.5 * step + 0.05 * both;
    const double gap = late.start() - early.end();
    if (gap < -slack || gap > 2 * both || !areAlike(early.width, late.width) ||
        !haveOneGravity(early, late)) {
        return std::nullopt;
    }
    double time = early.end() + gap / 2;
    Point down;
    Point up;
    for (int round = 0; round < 4; ++round) {
        down = early.path.velocityAt(time);
        up = late.path.velocityAt(time);
        if (down.y <= 0 || up.y >= 0) {
            return std::nullopt;
        }
        time -= (early.path.at(time).y - late.path.at(time).y) / (down.y - up.y);
    }
    const Point place = early.path.at(time);
    const double aside = std::abs(place.x - late.path.at(time).x);
    // Something that is waved or swung is seen to turn gently, well before its parabolas meet.
    const bool isBelowFrame =
        std::min(early.trail.back().place.y + 2 * down.y * step,
                 late.trail.front().place.y - 2 * up.y * step) > size.height - early.width;
    const bool isSeenToTurn = gap < 2.5 * step + (isLenient ? 0.6 : 0.25) * both || isBelowFrame ||
                              (gap < both && place.y - early.trail.back().place.y < 1.5 * early.width);
    if (time < early.end() - slack || time > late.start() + slack || -up.y > 1.08 * down.y || !isSeenToTurn ||
        aside > 1.5 + 0.4 * early.width + 0.05 * std::abs(gap) * norm(down)) {
        return std::nullopt;
    }
    return Blob{.time = time, .place = place};
}

/// Drops blobs that are too large or small for the ball: it touches its reflection, or is half hidden.
void dropMisshapen(std::vector<Flight>& flights, double width) {
    const auto stride = [](const Flight& flight, const Blob& blob) {
        return norm(flight.path.velocityAt(blob.time)) * flight.step;
    };
    // Blur makes length² = rest² + blur·stride².
    std::vector<Point> squares;
    for (const Flight& flight : flights) {
        for (const Blob& blob : flight.trail) {
            squares.push_back({std::pow(stride(flight, blob), 2), blob.length * blob.length});
        }
    }
    std::ranges::sort(squares, {}, &Point::x);
    const double rest = medianOf(std::span(squares).first(squares.size() / 2), &Point::y);
    const double blur =
        std::clamp(medianOf(std::span(squares).last(squares.size() / 4),
                            [&](Point square) { return (square.y - rest) / (square.x + 1e-9); }),
                   0.0, 2.0);
    for (Flight& flight : flights) {
        Trail kept = flight.trail;
        std::erase_if(kept, [&](const Blob& blob) {
            const double length = std::sqrt(rest + blur * std::pow(stride(flight, blob), 2));
            return std::abs(blob.length - length) > 1 + 0.25 * length ||
                   std::abs(blob.width - width) > 1 + 0.25 * width;
        });
        if (kept.size() >= 4) {
            flight = Flight(withoutStrays(std::move(kept)));
        }
    }
}

std::optional<Motion> dropOf(std::vector<Flight> flights, std::vector<Blob> impacts, bool isLenient) {
    Motion drop{.impacts = std::move(impacts), .width = medianOf(flights, &Flight::width)};
    dropMisshapen(flights, drop.width);
    std::vector<double> misses;
    for (std::size_t i = 0; i < flights.size(); ++i) {
        const Flight& flight = flights[i];
        // A frame that was exposed during an impact shows the ball too high.
        const double from = i > 0 ? drop.impacts[i - 1].time + flight.step / 4 : -HUGE_VAL;
        const double to = i < drop.impacts.size() ? drop.impacts[i].time - flight.step / 4 : HUGE_VAL;
        for (const Blob& blob : flight.trail) {
            if (blob.time > from && blob.time < to &&
                (drop.trail.empty() || blob.time > drop.trail.back().time)) {
                drop.trail.push_back(blob);
                misses.push_back(norm(blob.place - flight.path.at(blob.time)));
            }
        }
    }
    const double height = boxAround(drop.trail).y.length();
    const double miss = quantileOf(misses, 0.7);
    const double first = flights.front().path.velocityAt(drop.impacts.front().time).y;
    const double last = -flights.back().path.velocityAt(drop.impacts.back().time).y;
    if (drop.trail.size() < 10 || height < std::max(1.5 * drop.width, 12.0) || miss > 0.03 * height ||
        last > first) {
        return std::nullopt;
    }
    const double roundness = medianOf(drop.trail, roundnessOf);
    // Walking legs and the noise of compression give short, ragged chains.
    const double evidence =
        static_cast<double>(drop.trail.size()) * roundness * std::sqrt(height) / (0.5 + miss);
    drop.merit = evidence * std::sqrt(std::min(static_cast<double>(drop.impacts.size()), 4.0)) *
                 (1 - 0.6 * medianOf(drop.trail, &Blob::shade));
    return evidence > (isLenient ? 25 : 55) ? std::optional(std::move(drop)) : std::nullopt;
}

} // namespace

std::vector<Motion> dropsIn(const Sightings& sightings, FrameSize size, bool isLenient) {
    const std::vector<Flight> flights = flightsIn(sightings, size);
    // The weightiest chain that ends in each flight.
    struct Link {
        double weight = 0;
        std::optional<std::size_t> earlier;
        Blob impact;
        bool isTaken = false;
    };
    std::vector<Link> links(flights.size());
    for (std::size_t late = 0; late < flights.size(); ++late) {
        checkpoint();
        for (std::size_t early = 0; early < late; ++early) {
            const Link& before = links[early];
            const auto impact = impactBetween(flights[early], flights[late], size, isLenient);
            if (!impact || before.weight <= links[late].weight) {
                continue;
            }
            const double fall = impact->place.y - boxAround(flights[early].trail).y.low;
            const double allowed = 2 + 0.1 * flights[early].width + 0.15 * fall +
                                   2 * (flights[early].path.scatter + flights[late].path.scatter);
            if (!before.earlier || std::abs(impact->place.y - before.impact.place.y) < allowed) {
                links[late] = {before.weight, early, *impact};
            }
        }
        links[late].weight += flights[late].weight();
    }

    std::vector<std::size_t> order(flights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return links[index].weight; });
    std::vector<Motion> drops;
    for (const std::size_t last : order) {
        std::vector<Flight> chain;
        std::vector<Blob> impacts;
        for (std::optional index = last; index && !std::exchange(links[*index].isTaken, true);
             index = links[*index].earlier) {
            chain.insert(chain.begin(), flights[*index]);
            impacts.insert(impacts.begin(), links[*index].impact);
        }
        if (chain.size() >= 2) {
            impacts.erase(impacts.begin());
            if (std::optional<Motion> drop = dropOf(std::move(chain), std::move(impacts), isLenient)) {
                drops.push_back(std::move(*drop));
            }
        }
    }
    return drops;
}

} // namespace bouncelab::film
