#include "core/decoders/film_decoder.h"
#include "core/decoders/sound_decoder.h"
#include "core/decoders/workbooks/workbook_formats.h"

const bouncelab::Decoders bouncelabDecoders{.openFilm = bouncelab::decoding::openFilm,
                                            .readSound = bouncelab::decoding::readSound,
                                            .readWorkbook = bouncelab::decoding::readWorkbook};
