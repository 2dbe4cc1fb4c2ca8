#include "core/base/files.h"

#include "core/base/errors.h"
#include "core/base/translation.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <fmt/format.h>

#include <cerrno>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace bouncelab {
namespace {

/// The number of the open stream that `name` stands for, or −1. Opening it anew would empty a file that the
/// shell has put behind it, and then write over what the stream itself carries.
int streamNamed(const QString& name) {
    bool numbered = false;
    const int number = name.startsWith(u"/dev/fd/") ? name.section(u'/', 3).toInt(&numbered) : -1;
    return name == u"/dev/stdout" ? 1 : name == u"/dev/stderr" ? 2 : numbered ? number : -1;
}

} // namespace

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
    const auto checkSize = [&](qint64 size) {
        if (static_cast<std::size_t>(size) > maxBytes) {
            throw refusal(Core::tr("it is larger than the limit of {} MiB", maxBytes >> 20U));
        }
    };
    checkSize(file.size());
    std::string content;
    content.reserve(static_cast<std::size_t>(file.size()));
    for (QByteArray block; !(block = file.read(1 << 16)).isEmpty();) {
        content.append(block.constData(), static_cast<std::size_t>(block.size()));
        checkSize(std::ssize(content)); // a stream has no size until it ends, and may never end
    }
    if (file.error() != QFileDevice::NoError) {
        throw refusal(file.errorString().toStdString());
    }
    return content;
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
    // Unbuffered, because QSaveFile::commit() overlooks a write that fails while it empties its buffer.
    constexpr auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    bool opened = false;
    if (const int stream = streamNamed(name); stream >= 0 || (target.exists() && !target.isFile())) {
        auto device = std::make_unique<QFile>(name);
        opened = stream >= 0 ? device->open(stream, mode) : device->open(mode);
        file_ = std::move(device);
    } else {
        guard_.emplace();
        file_ = std::make_unique<QSaveFile>(name);
        opened = file_->open(mode);
    }
    if (!opened) {
        fail(file_->errorString().toStdString());
    }
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
    throwIfInterrupted();
    while (!bytes.empty()) {
        const qint64 written = file_->write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0) {
            fail(file_->errorString().toStdString());
        }
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void AtomicFile::commit() {
    auto* file = qobject_cast<QSaveFile*>(file_.get());
    if (file == nullptr) {
        return;
    }
#ifdef Q_OS_UNIX
    // A network drive tells only now that it is full, and QSaveFile would go on to replace the old file.
    if (fsync(file->handle()) != 0 && errno != EINVAL && errno != ENOTSUP) {
        fail(qt_error_string().toStdString());
    }
#endif
    throwIfInterrupted();
    if (!file->commit()) {
        fail(file->errorString().toStdString());
    }
    guard_.reset();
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
