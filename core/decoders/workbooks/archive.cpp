#include "core/decoders/workbooks/archive.h"

#include <QBuffer>
#include <QXmlStreamReader>
#include <zip.h>

namespace bouncelab::decoding {

Archive::Archive(const std::string& path, Attendant attend)
    : zip_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard), attend_(std::move(attend)) {
    if (!zip_) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
}

std::vector<std::string> Archive::names() const {
    std::vector<std::string> all;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
        if (const char* name = zip_get_name(zip_.get(), static_cast<zip_uint64_t>(i), 0)) {
            all.emplace_back(name);
        }
    }
    return all;
}

bool Archive::holds(const std::string& name) const {
    return zip_name_locate(zip_.get(), name.c_str(), 0) >= 0;
}

QByteArray Archive::read(const std::string& name, std::size_t most) {
    zip_stat_t entry{};
    if (zip_stat(zip_.get(), name.c_str(), 0, &entry) != 0) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
    if (entry.encryption_method != ZIP_EM_NONE) {
        throw WorkbookError(WorkbookError::Cause::Encrypted);
    }
    const std::size_t size = std::min<zip_uint64_t>(entry.size, most);
    unpacked_ += size;
    if (unpacked_ >= mostUnpackedBytes) {
        throw WorkbookError(WorkbookError::Cause::TooLarge);
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), entry.index, 0),
                                                                 zip_fclose);
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    // Reading past the end checks the sum, and exposes a size that was understated.
    char beyond = 0;
    if (!file || zip_fread(file.get(), bytes.data(), size) != bytes.size() ||
        (size == entry.size && zip_fread(file.get(), &beyond, 1) != 0)) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
    return bytes;
}

void Archive::readXml(const std::string& name, const std::function<bool(QXmlStreamReader&)>& visit) {
    QByteArray bytes = read(name);
    QBuffer buffer(&bytes); // or all of it would be turned into UTF-16 at once
    buffer.open(QIODevice::ReadOnly);
    QXmlStreamReader xml(&buffer);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::DTD) {
            xml.raiseError(); // no workbook has one, and its entities could swell past every limit
        } else if (xml.isStartElement() && !visit(xml)) {
            return;
        }
        attend_(static_cast<double>(buffer.pos()) / static_cast<double>(bytes.size() + 1));
    }
    if (xml.hasError()) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
}

} // namespace bouncelab::decoding
