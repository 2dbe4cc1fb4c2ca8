#include "core/media/decoder_module.h"

#include "core/base/errors.h"
#include "core/base/translation.h"

#include <QFile>
#include <QFileInfo>
#include <QLibrary>

namespace bouncelab {

const Decoders& decoders() {
    static const Decoders& loaded = []() -> const Decoders& {
    // Found through the program's run path. With its whole name, the error is not that of another spelling.
#ifdef Q_OS_WIN
        QLibrary module(QStringLiteral("bouncelab-decoders"));
#else
        QLibrary module(QStringLiteral("libbouncelab-decoders.so"));
#endif
        const QFunctionPointer table = module.resolve("bouncelabDecoders");
        if (table == nullptr) {
            throw std::runtime_error(
                Core::tr("the part of Bounce Lab that reads films, sounds and workbooks cannot be loaded: {}",
                         module.errorString().toStdString()));
        }
        return *reinterpret_cast<const Decoders*>(table);
    }();
    return loaded;
}

void requireContent(const std::string& path) {
    QFile file(QString::fromStdString(path));
    if (const QFileInfo info(file); info.exists() && !info.isFile()) {
        throw InputError(Core::tr("this is a folder, a pipe or a device, and not a file"));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(Core::tr("cannot be read: {}", file.errorString().toStdString()));
    }
    if (file.size() == 0) {
        throw InputError(Core::tr("the file is empty"));
    }
}

} // namespace bouncelab
