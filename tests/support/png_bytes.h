#pragma once

#include <QByteArray>
#include <QtEndian>

#include <cstdint>
#include <string>
#include <string_view>

/// PNG files put together byte by byte, without the code under test.
namespace bouncelab::testing::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

inline std::string bigEndian(std::uint32_t number) {
    std::string bytes(4, '\0');
    qToBigEndian(number, bytes.data());
    return bytes;
}

/// A chunk, with its checksum worked out bit by bit from the definition.
inline std::string chunk(const std::string& type, const std::string& data) {
    std::uint32_t crc = ~0U;
    for (const char byte : type + data) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
        }
    }
    return bigEndian(static_cast<std::uint32_t>(data.size())) + type + data + bigEndian(~crc);
}

inline std::string picture(const std::string& lateChunks = {}) {
    return std::string(signature) +
           chunk("IHDR", bigEndian(1) + bigEndian(1) + std::string("\10\0\0\0\0", 5)) +
           chunk("IDAT", "no pixels") + lateChunks + chunk("IEND", "");
}

/// As a zlib stream.
inline std::string packed(const std::string& text) {
    return qCompress(QByteArray::fromStdString(text)).mid(4).toStdString();
}

/// As the first release wrote it: packed, in no language, and right after the header.
inline std::string pictureWith(std::string_view keyword, const std::string& text) {
    constexpr std::size_t headerEnd = 33;
    return picture().insert(
        headerEnd, chunk("iTXt", std::string(keyword) + std::string("\0\1\0\0\0", 5) + packed(text)));
}

} // namespace bouncelab::testing::png
