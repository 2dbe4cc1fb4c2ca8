#include "core/io/text_decoding.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"

#include <QStringDecoder>

namespace bouncelab {

std::string decodeText(std::string_view bytes) {
    const QByteArrayView data(bytes.data(), static_cast<qsizetype>(bytes.size()));
    auto encoding = QStringConverter::encodingForData(data).value_or(QStringConverter::Utf8);
    if (encoding == QStringConverter::Utf8 && bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
        // Unmarked UTF-16 shows itself by the zero half of its first letter.
        encoding = bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    }
    QStringDecoder decoder(encoding);
    const QString text = decoder(data);
    if (text.contains(QChar(0))) {
        throw InputError(Core::tr("this is not a text file"));
    }
    if (decoder.hasError()) {
        const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
        throw InputError(Core::tr("line {} is not valid UTF-8; save the file with the encoding UTF-8", line));
    }
    return text.toStdString();
}

} // namespace bouncelab
