#pragma once

#include "core/run/recording.h"
#include "core/scenario/scenario.h"

#include <QStringList>

namespace bouncelab {

/// Names for the present run and then for each pinned one, made of the values in which they differ.
QStringList runNames(const Scenario& scenario);

/// What a trust horizon means, in a sentence.
QString trustSentence(const TrustHorizon& horizon, const Scenario& scenario);

} // namespace bouncelab
