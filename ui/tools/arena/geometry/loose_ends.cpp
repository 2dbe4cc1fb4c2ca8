#include "ui/tools/arena/geometry/loose_ends.h"

namespace bouncelab::sketch {
namespace {

struct Suspect {
    End end;
    std::size_t piece = 0;
    double gap = 0; ///< At first, the widest that would count.
    bool nearlyMeets = false;
    bool closed = false;
};

/// Whether the end has just passed through `other`, whose nearest point is `near`.
bool overshoots(const End& end, const Piece& other, Point near) {
    const Point behind = end.place - end.outward * (8 * norm(end.place - near));
    const double share = nearestShare(other, end.place);
    const Point along = tangentAt(other, share);
    return (!other.isOpen() || (share > 0 && share < 1)) &&
           cross(along, end.place - near) * cross(along, behind - near) < 0;
}

/// Whether `near` lies behind the end on its own piece, which has thus run past the place where they meet.
bool juts(const End& end, const Piece& own, Point near, double rounding) {
    return dot(near - end.place, end.outward) < 0 && norm(nearestPoint(own, near) - near) <= rounding;
}

/// Calls `visit(suspect, piece)` for the pairs within `reach` of each other. False if there were too many.
bool forEachPair(const Plan& plan, std::vector<Suspect>& suspects, double reach, const auto& visit) {
    long allowance = 40'000'000; // in tests of a box, and about a tenth of a second
    const auto xOf = [](const Suspect& one) { return one.end.place.x; };
    for (std::size_t index = 0; index < plan.pieces.size() && allowance > 0; ++index) {
        const Piece& piece = plan.pieces[index];
        const Box near = widened(plan.boxes[index], reach);
        for (auto one = std::ranges::lower_bound(suspects, near.x.low, {}, xOf);
             piece.type != PieceType::Pegs && one != suspects.end() && xOf(*one) <= near.x.high; ++one) {
            --allowance;
            if (near.y.contains(one->end.place.y) && !one->closed && one->piece != index) {
                allowance -= piece.type == PieceType::Segment ? 8 : 300;
                visit(*one, piece);
            }
        }
    }
    return allowance > 0;
}

} // namespace

std::vector<Gap> gapsIn(const Plan& plan) {
    const Box all = plan.bounds();
    const double reach = norm({all.x.length(), all.y.length()}) / 50;
    const double rounding = roundingOf(all);
    std::vector<Suspect> suspects;
    for (std::size_t index = 0; index < plan.pieces.size(); ++index) {
        const Box& box = plan.boxes[index];
        const double widest = std::min(reach, norm({box.x.length(), box.y.length()}) / 3);
        const std::vector<End> ends = endsOf(plan.pieces[index]);
        for (const End& end : ends) {
            const double own = norm(ends[0].place - ends[1].place); // an arc or a curve may close on itself
            suspects.push_back({end, index, std::min(widest, own), own < widest, own <= rounding});
        }
    }
    std::ranges::sort(suspects, {}, [](const Suspect& one) { return one.end.place.x; });
    // Most ends are joined, and a narrow search finds those cheaply.
    const bool sifted = forEachPair(plan, suspects, rounding, [&](Suspect& one, const Piece& piece) {
        const auto meets = [&](Point place) { return norm(place - one.end.place) <= rounding; };
        one.closed = meets(piece.at(0)) || meets(piece.at(1)) || meets(nearestPoint(piece, one.end.place));
    });
    if (!sifted) {
        return {};
    }
    std::erase_if(suspects, [](const Suspect& one) { return one.closed; });
    forEachPair(plan, suspects, reach, [&](Suspect& one, const Piece& piece) {
        const Point near = nearestPoint(piece, one.end.place);
        if (const double gap = norm(near - one.end.place); gap < one.gap) {
            one.gap = gap;
            one.nearlyMeets =
                !overshoots(one.end, piece, near) && !juts(one.end, plan.pieces[one.piece], near, rounding);
        }
    });
    std::vector<Gap> gaps;
    for (const Suspect& one : suspects) {
        if (one.nearlyMeets) {
            gaps.push_back({one.end.place, one.gap});
        }
    }
    return gaps;
}

} // namespace bouncelab::sketch
