#include "core/base/text_decoding.h"

#include "core/base/errors.h"
#include "core/base/translation.h"

#include <QStringDecoder>

namespace bouncelab {

std::string decodeText(std::string_view bytes, OlderText older) {
    const QByteArrayView data(bytes.data(), static_cast<qsizetype>(bytes.size()));
    // Told the first letter, Qt also knows UTF-16 that has no byte-order mark.
    const auto letter = static_cast<uchar>(bytes.size() < 2 ? 0 : bytes[0] | bytes[1]);
    QStringDecoder decoder(QStringConverter::encodingForData(data, letter).value_or(QStringConverter::Utf8));
    QString text = decoder(data);
    if (decoder.hasError() && older == OlderText::Windows1252) {
        decoder = QStringDecoder("windows-1252");
        text = decoder(data);
    }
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
