#pragma once

#include "tests/support/film_plan.h"

#include <QStringList>

namespace bouncelab::testing {

/// Runs the program ffmpeg, and gives what it prints. `input` is piped to it as raw frames. Throws
/// std::runtime_error with ffmpeg's words if it fails.
QByteArray runFfmpeg(const QStringList& arguments, Film* input = nullptr);

/// Encodes the film as its plan says, with a key frame each second as phones do. `options` override that.
void writeFilm(const FilmPlan& plan, const QString& path, const QString& options = {});

} // namespace bouncelab::testing
