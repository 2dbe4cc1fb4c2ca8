#include "tests/fuzz/targets.h"

#include "core/base/png_text.h"
#include "core/format/scenario_file.h"
#include "tests/support/png_bytes.h"

#include <optional>

namespace bouncelab::fuzz {
namespace {

using namespace testing::png;

/// The same chunks, each under its right checksum.
std::string withChecksumsMended(std::string_view bytes) {
    constexpr std::size_t frame = 12; // length, type and checksum
    std::string mended(signature);
    bytes.remove_prefix(signature.size());
    while (bytes.size() >= frame && qFromBigEndian<quint32>(bytes.data()) <= bytes.size() - frame) {
        const std::size_t length = qFromBigEndian<quint32>(bytes.data());
        mended += chunk(std::string(bytes.substr(4, 4)), std::string(bytes.substr(8, length)));
        bytes.remove_prefix(length + frame);
    }
    return mended.append(bytes);
}

void checkText(std::string_view file) {
    constexpr std::size_t limit = 1U << 16U;
    std::optional<std::string> text;
    try {
        text = pngText(file, scenarioKeyword, limit);
    } catch (const InputError& error) {
        checkRefusal(error);
    }
    if (text) {
        require(text->size() <= 3 * limit,
                "the text is within its limit, though UTF-8 may need more bytes for it");
        require(text->empty() || pngText(pictureWith("copy", *text), "copy", 3 * limit) == text,
                "a text reads back equal");
    }
}

/// A mutation breaks the checksum, and often the length, of its chunk. So a whole file is read both as it is
/// and mended, and any other input is taken for the type and the data of one sound chunk.
bool acceptsPicture(std::string_view bytes) {
    std::string file;
    if (isPng(bytes)) {
        checkText(bytes);
        file = withChecksumsMended(bytes);
    } else if (bytes.size() >= 4) {
        file = picture(chunk(std::string(bytes.substr(0, 4)), std::string(bytes.substr(4))));
    }
    checkText(file);
    return scenarioTarget().accepts(file);
}

std::vector<std::string> pictureSeeds() {
    using namespace std::string_literals;
    const std::string key = std::string(scenarioKeyword) + '\0';
    std::vector<std::string> seeds;
    for (const std::string& text : filesIn("resources/presets", "?0-*.bounce")) {
        for (const std::string& body : {"tEXt" + (key + text), "zTXt" + (key + '\0' + packed(text)),
                                        "iTXt" + (key + "\0\0en\0Scenario\0"s).append(text)}) {
            seeds.push_back(body);
            seeds.push_back(picture(chunk("tEXt", "Title\0A"s) + chunk(body.substr(0, 4), body.substr(4))));
        }
        seeds.push_back(pictureWith(scenarioKeyword, text));
    }
    return seeds;
}

} // namespace

Target pictureTarget() {
    return {"picture", acceptsPicture, pictureSeeds};
}

} // namespace bouncelab::fuzz
