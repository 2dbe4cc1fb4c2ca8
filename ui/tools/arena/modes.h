#pragma once

#include "ui/tools/arena/geometry/draft.h"

#include <QStringList>

namespace bouncelab {

/// What the window says about one of the editor's tools.
struct ModeWords {
    sketch::Mode mode;
    const char* name; ///< Of its action and of its icon.
    Qt::Key key;
    QString text;
    QString undoText;
    QStringList hints; ///< With no point placed, with one, and so on; the last holds from there on.
};

/// In the order of sketch::Mode.
std::vector<ModeWords> modeWords();
ModeWords wordsOf(sketch::Mode mode);

} // namespace bouncelab
