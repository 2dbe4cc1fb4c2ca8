#include "core/media/media_files.h"

#include "core/base/errors.h"
#include "core/base/task.h"
#include "core/base/translation.h"
#include "core/media/decoder_module.h"

namespace bouncelab {
namespace {

std::string mediaFault(const DecodingError& error, const std::string& tooLong) {
    switch (error.cause()) {
    case DecodingError::Cause::UnknownCodec:
        return Core::tr("the installed FFmpeg has no decoder for {}", error.what());
    case DecodingError::Cause::NoFilm:
        return Core::tr("the file holds neither a film nor a sound");
    case DecodingError::Cause::NoSound:
        return Core::tr("the file holds no sound");
    case DecodingError::Cause::PictureTooLarge:
        return Core::tr("the frames have {} pixels, and 8K is the most that is read", error.what());
    case DecodingError::Cause::TooLong:
        return tooLong;
    case DecodingError::Cause::Damaged:
        break;
    }
    return Core::tr("the file is damaged, was not copied whole, or is no film or sound (FFmpeg says: {})",
                    error.what());
}

} // namespace

std::unique_ptr<Film> openFilm(const std::string& path) {
    requireContent(path);
    try {
        return decoders().openFilm(path);
    } catch (const DecodingError& error) {
        throw InputError(
            mediaFault(error, Core::tr("the film is longer than {} minutes; cut out the drop and save that",
                                       longestFilm / 60)));
    }
}

Sound readSound(const std::string& path, double from, double to) {
    requireContent(path);
    try {
        return decoders().readSound(path, from, to, [](double share) { checkpoint(share); });
    } catch (const DecodingError& error) {
        throw InputError(
            mediaFault(error, Core::tr("the sound is longer than {} minutes; cut out the drop and save that",
                                       longestSound / 60)));
    }
}

} // namespace bouncelab
