#include "core/io/png_text.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"

#include <QFile>
#include <QFileInfo>
#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstdint>
#include <memory>

namespace bouncelab {
namespace {

using namespace std::string_view_literals;

constexpr auto signature = "\x89PNG\r\n\x1A\n"sv;
constexpr std::size_t word = 4; // the size of a chunk's length, type and checksum

[[noreturn]] void damaged(std::string_view cause) {
    throw InputError(Core::tr("the picture is damaged: {}", cause));
}

const Bytef* bytesOf(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

/// Removes the first `count` bytes from `rest`, and returns them.
std::string_view take(std::string_view& rest, std::size_t count) {
    if (count > rest.size()) {
        damaged(Core::tr("it is cut short"));
    }
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

std::uint32_t takeNumber(std::string_view& rest) {
    std::uint32_t number = 0;
    for (const char byte : take(rest, word)) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

void appendNumber(std::string& bytes, std::size_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes += static_cast<char>(number >> shift & 0xFFU);
    }
}

uLong checksumOf(std::string_view type, std::string_view data) {
    return crc32_z(crc32_z(0, bytesOf(type), type.size()), bytesOf(data), data.size());
}

struct Chunk {
    std::string_view type;
    std::string_view data;
    std::uint32_t checksum = 0;
};

Chunk takeChunk(std::string_view& rest) {
    const std::uint32_t length = takeNumber(rest);
    return {take(rest, word), take(rest, length), takeNumber(rest)};
}

/// The chunks that follow the header.
std::string_view afterHeader(std::string_view png) {
    if (take(png, signature.size()) != signature || takeChunk(png).type != "IHDR") {
        damaged(Core::tr("it has no PNG header"));
    }
    return png;
}

void checkSize(std::size_t size, std::size_t maxBytes) {
    if (size > maxBytes) {
        throw InputError(
            Core::tr("the text in the picture is larger than the limit of {} MiB", maxBytes >> 20U));
    }
}

std::string inflated(std::string_view packed, std::size_t maxBytes) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = bytesOf(packed);
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string text;
    std::array<char, 1U << 14U> block{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            damaged(Core::tr("its text cannot be unpacked"));
        }
        text.append(block.data(), block.size() - stream.avail_out);
        checkSize(text.size(), maxBytes);
    }
    return text;
}

/// `rest` is what follows the keyword.
std::string textOf(std::string_view type, std::string_view rest, std::size_t maxBytes) {
    const bool international = type == "iTXt";
    const bool packed = international ? take(rest, 1)[0] != 0 : type == "zTXt";
    if (type != "tEXt" && take(rest, 1)[0] != 0 && packed) {
        damaged(Core::tr("its text is packed by an unknown method"));
    }
    for (int skipped = 0; international && skipped < 2; ++skipped) { // language, translated keyword
        take(rest, rest.find('\0'));
        take(rest, 1);
    }
    std::string text = packed ? inflated(rest, maxBytes) : std::string(rest);
    checkSize(text.size(), maxBytes);
    // The older chunks are meant for Latin-1, but some editors move UTF-8 into them as it is.
    const bool unicode = international || QByteArrayView(text).isValidUtf8();
    return unicode ? text : QString::fromLatin1(QByteArrayView(text)).toStdString();
}

} // namespace

bool isPng(std::string_view bytes) {
    return bytes.starts_with(signature);
}

bool isPngFile(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) &&
           isPng(file.read(signature.size()).toStdString());
}

std::string withPngText(std::string_view png, std::string_view keyword, std::string_view text) {
    uLongf size = compressBound(text.size());
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytesOf(text), text.size()) != Z_OK) {
        throw std::bad_alloc();
    }
    std::string data(keyword);
    data.append("\0\1\0\0\0"sv).append(packed, 0, size); // packed by zlib, in no language

    const std::string_view rest = afterHeader(png);
    std::string result(png.substr(0, png.size() - rest.size()));
    appendNumber(result, data.size());
    result.append("iTXt").append(data);
    appendNumber(result, checksumOf("iTXt", data));
    return result.append(rest);
}

std::optional<std::string> pngText(std::string_view png, std::string_view keyword, std::size_t maxBytes) {
    const std::string opening = std::string(keyword) + '\0';
    std::string_view rest = afterHeader(png);
    for (Chunk chunk = takeChunk(rest); chunk.type != "IEND"; chunk = takeChunk(rest)) {
        if (chunk.type != "tEXt" && chunk.type != "zTXt" && chunk.type != "iTXt") {
            continue;
        }
        if (checksumOf(chunk.type, chunk.data) != chunk.checksum) {
            damaged(Core::tr("the checksum of its text is wrong"));
        }
        if (chunk.data.starts_with(opening)) {
            return textOf(chunk.type, chunk.data.substr(opening.size()), maxBytes);
        }
    }
    return std::nullopt;
}

} // namespace bouncelab
