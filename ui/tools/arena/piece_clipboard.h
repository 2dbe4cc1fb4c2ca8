#pragma once

#include "ui/tools/arena/geometry/piece_geometry.h"

// Pieces on the system's clipboard, as the JSON of a file's "pieces".
namespace bouncelab {

void copyPieces(const std::vector<const Parameters*>& records);
/// By a glance at the text, which may still turn out to be faulty.
bool clipboardHasPieces();
/// Takes a list of pieces, or one. Throws InputError.
sketch::Pieces piecesOnClipboard();

} // namespace bouncelab
