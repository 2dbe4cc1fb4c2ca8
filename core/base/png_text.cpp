// libpng and not QImageReader, which would tie the core to QtGui, and which changes a text's white space.

#include "core/base/png_text.h"

#include "core/base/errors.h"
#include "core/base/text_decoding.h"
#include "core/base/translation.h"

#include <QFile>
#include <QFileInfo>
#include <png.h>

#include <algorithm>
#include <cstdlib>

namespace bouncelab {
namespace {

constexpr std::size_t signatureBytes = 8;

/// Looks for a text among the chunks, up to the end or the first grave fault. Skips the pixels.
class ChunkReader {
public:
    ChunkReader(std::string_view bytes, std::string_view keyword, std::size_t maxBytes)
        : rest_(bytes), keyword_(keyword), maxBytes_(maxBytes),
          memoryLeft_(16 * maxBytes + 2 * bytes.size() + (1U << 20U)),
          png_(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, this, fail, note, this, allocate, nullptr)),
          info_(png_create_info_struct(png_)) {
        if (info_ != nullptr && setjmp(png_jmpbuf(png_)) == 0) {
            png_set_read_fn(png_, this, read);
            png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_WARN_DISCARD);
            png_set_chunk_cache_max(png_, 0); // the memory is the limit
            png_set_chunk_malloc_max(png_, std::max(2 * maxBytes, bytes.size()));
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, names("tEXt\0zTXt\0iTXt"), 3);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, names("IDAT"), 1);
            png_set_read_user_chunk_fn(png_, nullptr,
                                       [](png_structp, png_unknown_chunkp) { return 1; }); // skips
            png_read_info(png_, info_);
            if (text() == nullptr) {
                png_read_end(png_, info_);
            }
        }
    }

    ~ChunkReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;

    /// Null if it was not found.
    [[nodiscard]] const png_text* text() const {
        png_text* first = nullptr;
        const int count = png_get_text(png_, info_, &first, nullptr);
        const png_text* found =
            std::find_if(first, first + count, [&](auto& one) { return one.key == keyword_; });
        return found == first + count ? nullptr : found;
    }

    [[nodiscard]] bool isOutOfMemory() const { return memoryLeft_ == 0; }
    /// libpng's latest complaint that may concern the text.
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    static png_const_bytep names(const char* chunks) { return reinterpret_cast<png_const_bytep>(chunks); }
    static ChunkReader& of(png_structp png) { return *static_cast<ChunkReader*>(png_get_error_ptr(png)); }
    void spend(std::size_t bytes) { memoryLeft_ -= std::min(memoryLeft_, bytes); }

    static void note(png_structp png, const char* message) {
        const std::string_view chunk = std::string_view(message).substr(0, 4);
        if (chunk == "tEXt" || chunk == "zTXt" || chunk == "iTXt") {
            of(png).fault_ = message;
            of(png).spend(of(png).maxBytes_); // it may have been unpacked that far
        }
    }

    static void fail(png_structp png, const char* message) {
        of(png).fault_ = message;
        png_longjmp(png, 1);
    }

    /// A small file can hold a thousand texts that each unpack to the limit.
    static void* allocate(png_structp png, png_alloc_size_t bytes) {
        auto& reader = *static_cast<ChunkReader*>(png_get_mem_ptr(png));
        reader.spend(bytes);
        return reader.isOutOfMemory() ? nullptr : std::malloc(bytes);
    }

    static void read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = of(png).rest_;
        if (count > rest.size() || of(png).isOutOfMemory()) {
            of(png).fault_ = Core::tr("it is cut short");
            png_longjmp(png, 1);
        }
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
    }

    std::string_view rest_;
    std::string_view keyword_;
    std::size_t maxBytes_;
    std::size_t memoryLeft_;
    std::string fault_;
    png_structp png_;
    png_infop info_;
};

} // namespace

bool isPng(std::string_view bytes) {
    return bytes.size() >= signatureBytes &&
           png_sig_cmp(reinterpret_cast<png_const_bytep>(bytes.data()), 0, signatureBytes) == 0;
}

bool isPngFile(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) &&
           isPng(file.read(signatureBytes).toStdString());
}

std::optional<std::string> pngText(std::string_view png, std::string_view keyword, std::size_t maxBytes) {
    const ChunkReader reader(png, keyword, maxBytes);
    const png_text* found = reader.text();
    if (found == nullptr && reader.fault().empty() && !reader.isOutOfMemory()) {
        return std::nullopt;
    }
    if (found == nullptr ? reader.isOutOfMemory() : std::string_view(found->text).size() > maxBytes) {
        throw InputError(
            Core::tr("the text in the picture is larger than the limit of {} MiB", maxBytes >> 20U));
    }
    if (found == nullptr) {
        // libpng has the one word for a text that ends too soon and for one that it stopped unpacking.
        throw InputError(
            reader.fault().ends_with("truncated")
                ? Core::tr("the text in the picture is cut short, or far larger than the limit of {} MiB",
                           maxBytes >> 20U)
                : Core::tr("the picture is damaged: {}", reader.fault()));
    }
    // The older chunks are meant for Latin-1, but some editors move UTF-8 into them as it is.
    return found->compression < PNG_ITXT_COMPRESSION_NONE ? decodeText(found->text, OlderText::Windows1252)
                                                          : found->text;
}

} // namespace bouncelab
