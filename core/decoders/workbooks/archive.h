#pragma once

#include "core/media/decoders.h"

#include <QByteArray>

#include <functional>

class QXmlStreamReader;
struct zip;

namespace bouncelab::decoding {

/// A zip file, of which at most mostUnpackedBytes are ever unpacked. All of it throws WorkbookError.
class Archive {
public:
    Archive(const std::string& path, Attendant attend);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] bool holds(const std::string& name) const;
    /// The start of a file, up to `most` bytes.
    QByteArray read(const std::string& name, std::size_t most = mostUnpackedBytes);
    /// Calls `visit` at each opening tag that it has not read past itself, until it returns false.
    void readXml(const std::string& name, const std::function<bool(QXmlStreamReader&)>& visit);

private:
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    Attendant attend_;
    std::size_t unpacked_ = 0;
};

} // namespace bouncelab::decoding
