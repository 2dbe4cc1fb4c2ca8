#include "core/io/files.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {

std::string readFile(const std::string& path, std::size_t maxBytes) {
    QFile file(QString::fromStdString(path));
    const auto refusal = [&](const std::string& cause) {
        return InputError(Core::tr("{}: cannot be read: {}", path, cause));
    };
    if (QFileInfo(file).isDir()) {
        throw refusal(Core::tr("it is a folder"));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw refusal(file.errorString().toStdString());
    }
    std::string content;
    for (QByteArray block; !(block = file.read(1 << 16)).isEmpty();) {
        content.append(block.constData(), static_cast<std::size_t>(block.size()));
        if (content.size() > maxBytes) {
            throw refusal(Core::tr("it is larger than the limit of {} MiB", maxBytes >> 20U));
        }
    }
    if (file.error() != QFileDevice::NoError) {
        throw refusal(file.errorString().toStdString());
    }
    return content;
}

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

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
    const QString name = QString::fromStdString(path_);
    const QFileInfo target(name);
    if (name.isEmpty()) {
        fail(Core::tr("the name is empty"));
    }
    if (target.isDir()) {
        fail(Core::tr("it is a folder"));
    }
    if (!target.absoluteDir().exists()) {
        fail(Core::tr("its folder does not exist"));
    }
    const bool device =
        (target.exists() && !target.isFile()) || name == u"/dev/stdout" || name == u"/dev/stderr";
    if (device) {
        file_ = std::make_unique<QFile>(name);
    } else {
        file_ = std::make_unique<QSaveFile>(name);
    }
    // Unbuffered, because QSaveFile::commit() overlooks a write that fails while it empties its buffer.
    if (!file_->open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        fail(file_->errorString().toStdString());
    }
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const qint64 written = file_->write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0) {
            fail(file_->errorString().toStdString());
        }
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void AtomicFile::commit() {
    if (auto* file = qobject_cast<QSaveFile*>(file_.get()); file != nullptr && !file->commit()) {
        fail(file->errorString().toStdString());
    }
}

void AtomicFile::fail(const std::string& cause) const {
    throw std::runtime_error(Core::tr("{}: cannot be written: {}", path_, cause));
}

void writeFile(const std::string& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace bouncelab
