#pragma once

#include "core/film/tracking.h"
#include "core/measure/measurement.h"

namespace bouncelab {

/// Follows the ball in the stretch that `options` choose. Throws BallNotFound.
FoundBall followBall(Film& film, const Parameters& options, const std::optional<BallHint>& hint);

/// Of a film, or of a sound. With the model "impacts", a film is taken for its sound. As importData().
std::shared_ptr<const Measurement> measureRecording(const std::string& path, const Parameters& options,
                                                    const std::optional<BallHint>& hint);

} // namespace bouncelab
