#include "ui/tools/arena/piece_clipboard.h"

#include "core/base/errors.h"
#include "core/scenario/parameter_json.h"

#include <QClipboard>
#include <QGuiApplication>

namespace bouncelab {

void copyPieces(const std::vector<const Parameters*>& records) {
    QStringList lines;
    for (const Parameters* record : records) {
        lines << QString::fromStdString(typedText(Records({*record}))).sliced(1).chopped(1);
    }
    QGuiApplication::clipboard()->setText(QStringLiteral("[\n  %1\n]\n").arg(lines.join(u",\n  ")));
}

bool clipboardHasPieces() {
    const QString text = QGuiApplication::clipboard()->text().trimmed();
    return (text.startsWith(u'[') || text.startsWith(u'{')) && text.contains(u"\"type\"");
}

sketch::Pieces piecesOnClipboard() {
    if (!clipboardHasPieces()) {
        throw InputError(Core::tr("the clipboard holds no pieces"));
    }
    const std::string text = QGuiApplication::clipboard()->text().trimmed().toStdString();
    Parameters holder(arena::parameterTable());
    assignText(holder, keys::arena::pieces, text.starts_with('[') ? text : '[' + text + ']');
    return arena::piecesOf(holder);
}

} // namespace bouncelab
