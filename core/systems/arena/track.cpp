#include "core/systems/arena/track.h"

#include "core/math/event_finder.h"

namespace bouncelab::arena {

Track::Track(const Contact& contact, Tolerance tolerance)
    : side_(cross(contact.near.tangent, contact.near.normal) > 0 ? 1 : -1) {
    const Proximity& near = contact.near;
    double stretch = 1;
    if (const auto* line = std::get_if<Line>(&contact.face)) {
        isStraight_ = true;
        jet_.first = line->along;
        scale_ = std::max(line->length, tolerance.skin());
        range_ = {-near.parameter, line->length - near.parameter};
    } else if (const auto* round = std::get_if<Round>(&contact.face)) {
        isCircle_ = true;
        scale_ = stretch = stretch_[0] = 1 / std::abs(contact.bend);
        curvature_[0] = std::abs(contact.bend);
        jet_.first = unit(near.tangent);
        if (!round->isWhole) {
            const Point middle = leftOf(turned(round->from, heading(round->sweep / 2)));
            const double angle = std::atan2(cross(middle, near.tangent), dot(middle, near.tangent));
            range_ = {std::min(-round->sweep / 2 - angle, 0.0), std::max(round->sweep / 2 - angle, 0.0)};
        }
    } else {
        const auto& span = std::get<Span>(contact.face);
        jet_ = span.spline.at(near.parameter);
        isPeriodic_ = span.spline.isEllipse;
        offset_ = side_ * contact.reach;
        stretch = norm(jet_.first) * std::max(1 - near.curvature * contact.reach, 1e-9);
        scale_ = stretch * span.range.length();
        range_ = {span.range.low - near.parameter, span.range.high - near.parameter};
    }
    range_ = {range_.low - tolerance.overrun() / stretch, range_.high + tolerance.overrun() / stretch};
}

void Track::shape(std::size_t k) {
    if (isStraight_) {
        tangent_.set(k, k == 0 ? jet_.first : Point());
        stretch_[0] = 1;
        return;
    }
    if (isCircle_) {
        setSineAndCosine(shift_, sine_, cosine_, k);
        tangent_.set(k, jet_.first * cosine_[k] + leftOf(jet_.first) * sine_[k]);
        return;
    }
    if (isPeriodic_) {
        setSineAndCosine(shift_, sine_, cosine_, k);
        first_.set(k, jet_.first * cosine_[k] + jet_.second * sine_[k]);
        second_.set(k, jet_.second * cosine_[k] - jet_.first * sine_[k]);
    } else {
        first_.set(k,
                   k == 0 ? jet_.first : jet_.second * shift_[k] + jet_.third * (squareTerm(shift_, k) / 2));
        second_.set(k, k == 0 ? jet_.second : jet_.third * shift_[k]);
    }
    square_[k] = squareTerm(first_.x, k) + squareTerm(first_.y, k);
    inverse_[k] = k == 0 ? 1 / std::sqrt(square_[0]) : powerTerm(square_, -0.5, inverse_, k);
    tangent_.set(k, {productTerm(first_.x, inverse_, k), productTerm(first_.y, inverse_, k)});
    turn_[k] = quotientTerm(crossTerm(first_, second_, k), square_, turn_, k);
    stretch_[k] = productTerm(square_, inverse_, k) - offset_ * turn_[k];
    curvature_[k] = quotientTerm(turn_[k], stretch_, curvature_, k);
}

void Track::move(std::size_t k, const Terms& speed) {
    shiftRate_[k] =
        isStraight_ || isCircle_ ? speed[k] / stretch_[0] : quotientTerm(speed[k], stretch_, shiftRate_, k);
    if (k + 1 < shift_.size()) {
        shift_[k + 1] = shiftRate_[k] / static_cast<double>(k + 1);
    }
}

double Track::duration(double longest) const {
    if (!(stretch_[0] > 0)) {
        return 0;
    }
    double step = std::min(
        {longest, stepSize(shift_, scale_ / stretch_[0]), stepSize(tangent_.x, 1), stepSize(tangent_.y, 1)});
    for (const auto& [room, sign] : {std::pair{range_.high, -1.0}, {-range_.low, 1.0}}) {
        Terms guard{room};
        std::transform(shift_.begin() + 1, shift_.end(), guard.begin() + 1,
                       [factor = sign](double term) { return factor * term; });
        step = std::isfinite(room) ? firstCrossing(guard, step).value_or(step) : step;
    }
    return step;
}

} // namespace bouncelab::arena
