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
#include <span>

namespace bouncelab {
namespace {

constexpr std::size_t signatureBytes = 8;

/// Reads every chunk but the pixels, up to the end or the first grave fault.
class ChunkReader {
public:
    ChunkReader(std::string_view bytes, std::size_t maxBytes)
        : rest_(bytes), memoryLeft_(16 * maxBytes + 2 * bytes.size() + (1U << 20U)),
          png_(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, this, fail, note, this, allocate, nullptr)),
          info_(png_create_info_struct(png_)) {
        if (info_ != nullptr && setjmp(png_jmpbuf(png_)) == 0) {
            png_set_read_fn(png_, this, read);
            png_set_chunk_malloc_max(png_, std::max(2 * maxBytes, bytes.size()));
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, names("tEXt\0zTXt\0iTXt"), 3);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, names("IDAT"), 1);
            png_set_read_user_chunk_fn(png_, nullptr,
                                       [](png_structp, png_unknown_chunkp) { return 1; }); // skips
            png_read_info(png_, info_);
            png_read_end(png_, info_);
        }
    }

    ~ChunkReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;

    [[nodiscard]] std::span<const png_text> texts() const {
        png_text* first = nullptr;
        const int count = png_get_text(png_, info_, &first, nullptr);
        return {first, static_cast<std::size_t>(count)};
    }

    [[nodiscard]] bool isOutOfMemory() const { return memoryLeft_ == 0; }
    /// libpng's latest complaint.
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    static png_const_bytep names(const char* chunks) { return reinterpret_cast<png_const_bytep>(chunks); }
    static ChunkReader& of(png_structp png) { return *static_cast<ChunkReader*>(png_get_error_ptr(png)); }
    static void note(png_structp png, const char* message) { of(png).fault_ = message; }

    static void fail(png_structp png, const char* message) {
        note(png, message);
        png_longjmp(png, 1);
    }

    /// A small file can hold a thousand texts that each unpack to the limit.
    static void* allocate(png_structp png, png_alloc_size_t bytes) {
        std::size_t& left = static_cast<ChunkReader*>(png_get_mem_ptr(png))->memoryLeft_;
        left -= std::min<std::size_t>(left, bytes);
        return left > 0 ? std::malloc(bytes) : nullptr;
    }

    static void read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = of(png).rest_;
        if (count > rest.size()) {
            png_error(png, "it is cut short");
        }
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
    }

    std::string_view rest_;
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
    const ChunkReader reader(png, maxBytes);
    const std::span<const png_text> texts = reader.texts();
    const auto found =
        std::ranges::find(texts, keyword, [](const png_text& text) { return std::string_view(text.key); });
    if (found == texts.end() && reader.fault().empty()) {
        return std::nullopt;
    }
    if (found == texts.end() ? reader.isOutOfMemory() : std::string_view(found->text).size() > maxBytes) {
        throw InputError(
            Core::tr("the text in the picture is larger than the limit of {} MiB", maxBytes >> 20U));
    }
    if (found == texts.end()) {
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
