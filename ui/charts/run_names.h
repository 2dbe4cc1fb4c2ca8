#pragma once

#include "core/io/scenario.h"
#include "core/recording/recording.h"

#include <QStringList>

namespace bouncelab {

/// Names for the present run and then for each pinned one, made of the values in which they differ.
QStringList runNames(const Scenario& scenario);

/// What a trust horizon means, in a sentence.
QString trustSentence(const TrustHorizon& horizon, const Scenario& scenario);

} // namespace bouncelab
