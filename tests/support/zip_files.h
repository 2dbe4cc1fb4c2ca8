#pragma once

#include <zip.h>

#include <string>
#include <utility>
#include <vector>

namespace bouncelab::testing {

/// Names, each with its bytes.
using ZipFiles = std::vector<std::pair<std::string, std::string>>;

inline void writeZip(const std::string& path, const ZipFiles& files, const char* password = nullptr) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files) {
        const auto index = static_cast<zip_uint64_t>(zip_file_add(
            archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0));
        zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
        zip_file_set_encryption(archive, index, password != nullptr ? ZIP_EM_AES_128 : ZIP_EM_NONE, password);
    }
    zip_close(archive);
}

} // namespace bouncelab::testing
