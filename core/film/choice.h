#pragma once

#include "core/film/survey.h"

#include <string>

namespace bouncelab::film {

/// A hint, in the reduced frame.
struct Click {
    double time = 0;
    Point place;
    Colour colour; ///< stressed()
};

struct Choice {
    Motion motion;
    Motion body; ///< The same, unless that follows only a mark or a highlight on the ball.
    std::vector<std::string> doubts;
};

/// Which of the survey's motions is the ball's. Throws BallNotFound.
Choice chooseMotion(const Survey& survey, const std::optional<Click>& click);

} // namespace bouncelab::film
