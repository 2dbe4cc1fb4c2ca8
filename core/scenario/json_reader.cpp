#include "core/scenario/json_reader.h"

#include "core/base/errors.h"
#include "core/base/translation.h"
#include "core/engine/parameters.h"

#include <QByteArray>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace bouncelab {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t maxDepth = 32;
constexpr std::size_t mostKeys = 1000; // each is looked for among all before it
constexpr std::string_view blanks = " \t\r\n";

/// Builds the tree from the parser's calls. The library's own builder lets a repeated key win in silence.
class TreeBuilder final : public Json::json_sax_t {
public:
    TreeBuilder(std::string_view text, Json& root) : text_(text), root_(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    // Only a number with a minus sign comes here, so 0 was "-0".
    bool number_integer(number_integer_t value) override { return value == 0 ? add(-0.0) : add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return add(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return add(Json::array()); }
    bool end_object() override { return end_array(); }

    bool number_float(number_float_t /*value*/, const string_t& digits) override {
        // The parser puts in the first byte of the locale's decimal mark, and misreads one that has two.
        QByteArray plain = QByteArray::fromStdString(digits);
        std::ranges::replace_if(plain, [](unsigned char c) { return c == ',' || c > 127; }, '.');
        return add(plain.toDouble());
    }

    bool end_array() override {
        open_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        if (open_.back()->size() >= mostKeys) {
            throw InputError(Core::tr("an object has more than the limit of {} keys", mostKeys));
        }
        if (open_.back()->contains(name)) {
            throw InputError(Core::tr("the key {} is given twice; keep one of them", describe(name)));
        }
        key_ = name;
        awaitsValue_ = true;
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::size_t at = std::min(position > 0 ? position - 1 : 0, text_.size());
        const std::string_view before = text_.substr(0, at);
        const std::string_view line = before.substr(before.rfind('\n') + 1);
        const auto column = std::ranges::count_if(line, [](unsigned char c) { return (c & 0xC0U) != 0x80U; });
        throw InputError(Core::tr("line {}, column {}: {}", std::ranges::count(before, '\n') + 1, column + 1,
                                  cause(at, error)));
    }

private:
    bool add(Json value) {
        if (++values_ > mostJsonValues) {
            throw InputError(Core::tr("the file has more than the limit of {} values", mostJsonValues));
        }
        Json& slot = open_.empty()               ? root_
                     : open_.back()->is_object() ? (*open_.back())[key_]
                                                 : open_.back()->emplace_back();
        slot = std::move(value);
        awaitsValue_ = false;
        if (slot.is_structured()) {
            open_.push_back(&slot);
        }
        if (open_.size() > maxDepth) {
            throw InputError(Core::tr("brackets are nested more than {} deep", maxDepth));
        }
        return true;
    }

    [[nodiscard]] string_t cause(std::size_t at, const Json::exception& error) const {
        if (at >= text_.size()) {
            return Core::tr("the file ends too early; it may have been cut short");
        }
        const std::size_t previous = text_.substr(0, at).find_last_not_of(blanks);
        if ((text_[at] == '}' || text_[at] == ']') && previous != std::string_view::npos &&
            text_[previous] == ',') {
            return Core::tr("a comma stands before the closing bracket; remove it");
        }
        const std::size_t word = text_.substr(0, at).find_last_of(" \t\r\n:,[{") + 1;
        const std::string_view found = text_.substr(word, text_.find_first_of(" \t\r\n,]}", at) - word);
        if (found.starts_with('\'') || found.starts_with("“") || found.starts_with("„")) {
            return Core::tr("text must stand in straight double quotes (\")");
        }
        const auto isDigit = [](unsigned char c) { return std::isdigit(c) != 0; };
        if (word >= 2 && !found.empty() && text_[word - 1] == ',' && isDigit(text_[word - 2]) &&
            isDigit(found[0])) {
            return Core::tr("{} has a decimal comma; write a point", describe(key_));
        }
        const std::string_view detail = error.what();
        if (awaitsValue_ && detail.find("while parsing object") == std::string_view::npos &&
            detail.find("invalid string") == std::string_view::npos) {
            return Core::tr("{} is {}; it must be a finite number such as 0.5, text in quotes, true or false",
                            describe(key_), found.empty() ? "empty" : describe(std::string(found)));
        }
        // The library's wording, less its error number and its quotation of what may be a very long token.
        const std::size_t dash = detail.find(" - ");
        const std::size_t from = dash == std::string_view::npos ? detail.find("] ") + 2 : dash + 3;
        const std::size_t length = std::min<std::size_t>(detail.find("; last read", from) - from, 120);
        return Core::tr("this is not valid JSON: {}", detail.substr(from, length));
    }

    std::string_view text_;
    Json& root_;
    std::vector<Json*> open_;
    std::string key_;
    std::size_t values_ = 0;
    bool awaitsValue_ = false;
};

} // namespace

Json readJson(std::string_view text) {
    if (text.find_first_not_of(blanks) == std::string_view::npos) {
        throw InputError(Core::tr("the file is empty"));
    }
    Json root;
    TreeBuilder builder(text, root);
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return root;
}

} // namespace bouncelab
