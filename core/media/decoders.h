#pragma once

// All that the program and the module core/decoders know of each other. The module links FFmpeg and the
// readers of workbooks, which would slow every start, and so is loaded on first need. It uses nothing of the
// core but the headers of this folder.

#include "core/media/film.h"
#include "core/media/sound.h"
#include "core/media/workbook.h"

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

namespace bouncelab {

/// The module cannot translate, so it names a cause. what() adds the decoder's own words, if there are any.
class DecodingError : public std::runtime_error {
public:
    enum class Cause { Damaged, UnknownCodec, NoFilm, NoSound, PictureTooLarge, TooLong };

    explicit DecodingError(Cause cause, const std::string& detail = {})
        : std::runtime_error(detail), cause_(cause) {}

    [[nodiscard]] Cause cause() const { return cause_; }

private:
    Cause cause_;
};

inline constexpr std::size_t mostFilmPixels = std::size_t{8192} * 4352;
inline constexpr double longestFilm = 1800; ///< In seconds, like the next.
inline constexpr double longestSound = 600;

/// Is told the share that is done, and may throw.
using Attendant = std::function<void(double)>;

struct Decoders {
    /// Null if the file holds only sound.
    std::unique_ptr<Film> (*openFilm)(const std::string& path);
    Sound (*readSound)(const std::string& path, double from, double to, const Attendant& attend);
    /// Throws WorkbookError.
    std::vector<Worksheet> (*readWorkbook)(const std::string& path, const Attendant& attend);
};

} // namespace bouncelab

extern "C" const bouncelab::Decoders bouncelabDecoders;
