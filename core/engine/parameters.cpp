#include "core/engine/parameters.h"

#include "core/base/errors.h"

#include <algorithm>
#include <charconv>

namespace bouncelab {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

Parameters retyped(const Parameters& record, Parameters other) {
    for (const ParameterSpec& spec : other.table()) {
        if (record.find(spec.key) != nullptr && !objection(spec, record.value(spec.key))) {
            other.set(spec.key, record.value(spec.key));
        }
    }
    return other;
}

} // namespace

Records::Records(std::vector<Parameters> items)
    : items_(std::make_shared<const std::vector<Parameters>>(std::move(items))) {}

std::span<const Parameters> Records::items() const {
    return items_ ? std::span(*items_) : std::span<const Parameters>();
}

bool Records::operator==(const Records& other) const {
    return items_ == other.items_ || std::ranges::equal(items(), other.items());
}

ParameterSpec recordType(Choice type) {
    return {.key = keys::record::type,
            .label = Core::phrase("Type"),
            .help = Core::phrase("Decides which other keys the record has."),
            .kind = ValueKind::Choice,
            .fallback = type.key,
            .choices = {std::move(type)}};
}

Parameters newRecord(const ParameterSpec& list, const Value& type, std::string_view path) {
    ParameterSpec types{.kind = ValueKind::Choice};
    for (const ParameterTable* table : list.recordTables) {
        if (list.recordTables.size() == 1 || table->front().fallback == type) {
            return Parameters(*table);
        }
        types.choices.push_back(table->front().choices.front());
    }
    throw InputError(fmt::format("\"{}\" {}", path, *objection(types, type)));
}

struct Parameters::Step {
    std::size_t entry = 0;
    std::size_t record = 0;
    std::size_t rest = nowhere; ///< Where the path goes on within that record, if it does.
    bool isAlternative = false;
};

Parameters::Parameters(const ParameterTable& table) : table_(&table) {
    values_.reserve(table.size());
    for (const ParameterSpec& entry : table) {
        values_.push_back(entry.fallback);
    }
}

Parameters::Parameters(const Parameters& other) = default;
Parameters::Parameters(Parameters&& other) noexcept = default;
Parameters& Parameters::operator=(const Parameters& other) = default;
Parameters& Parameters::operator=(Parameters&& other) noexcept = default;
Parameters::~Parameters() = default;

bool Parameters::operator==(const Parameters& other) const {
    return table_ == other.table_ && values_ == other.values_;
}

const ParameterSpec* Parameters::find(std::string_view key) const {
    const auto found = std::ranges::find(*table_, key, &ParameterSpec::key);
    return found == table_->end() ? nullptr : &*found;
}

Parameters::Step Parameters::step(std::string_view path, std::size_t from) const {
    const std::size_t dot = path.find('.', from);
    const ParameterSpec* spec = find(path.substr(from, dot - from));
    for (std::size_t entry = 0; spec == nullptr && entry < table_->size(); ++entry) {
        const auto& form = (*table_)[entry].alternative;
        if (form && !form->spec->key.empty() && form->spec->key == path.substr(from)) {
            return {.entry = entry, .isAlternative = true};
        }
    }
    if (spec == nullptr || (dot != nowhere && spec->kind != ValueKind::Records)) {
        const std::string words = unknownKey(*table_, path.substr(from));
        throw InputError(from == 0 ? words : Core::tr("in \"{}\": {}", path.substr(0, from - 1), words));
    }
    Step next{static_cast<std::size_t>(spec - table_->data())};
    if (dot == nowhere) {
        return next;
    }
    const std::string_view list = path.substr(0, dot);
    const std::span<const Parameters> items = std::get<Records>(values_[next.entry]).items();
    const std::size_t secondDot = path.find('.', dot + 1);
    const std::string_view number = path.substr(dot + 1, secondDot - (dot + 1));
    if (const auto [last, error] = std::from_chars(number.data(), number.data() + number.size(), next.record);
        error != std::errc() || last != std::to_address(number.end()) || next.record >= items.size()) {
        const std::string wanted = describe(std::string(number));
        throw InputError(items.empty() ? Core::tr("\"{}\" has no record {}; it is empty", list, wanted)
                                       : Core::tr("\"{}\" has no record {}; they are numbered from 0 to {}",
                                                  list, wanted, items.size() - 1));
    }
    if (secondDot == nowhere) {
        throw InputError(Core::tr("\"{}\" is a whole record; name one of its keys, as in {}", path,
                                  pathTo(list, next.record, items[next.record].table().back().key)));
    }
    next.rest = secondDot + 1;
    return next;
}

inline std::pair<const Parameters*, Parameters::Step> Parameters::locate(std::string_view path) const {
    // Nearly every path is a plain key, and a map reads a hundred for each pixel.
    const ParameterSpec* own = find(path);
    return own != nullptr ? std::pair(this, Step{static_cast<std::size_t>(own - table_->data())})
                          : follow(path);
}

std::pair<const Parameters*, Parameters::Step> Parameters::follow(std::string_view path) const {
    const Parameters* holder = this;
    Step next = step(path, 0);
    while (next.rest != nowhere) {
        holder = &std::get<Records>(holder->values_[next.entry]).items()[next.record];
        next = holder->step(path, next.rest);
    }
    return {holder, next};
}

std::string Parameters::ownerOf(std::string_view path) const {
    const auto owner = std::ranges::find_if(*table_, [path](const ParameterSpec& entry) {
        return entry.alternative && !path.empty() && entry.alternative->spec->key == path;
    });
    return owner != table_->end() ? owner->key : std::string(path);
}

const ParameterSpec& Parameters::spec(std::string_view path) const {
    const auto [holder, place] = locate(path);
    const ParameterSpec& entry = holder->table()[place.entry];
    return place.isAlternative ? *entry.alternative->spec : entry;
}

const Value& Parameters::value(std::string_view path) const {
    const auto [holder, place] = locate(path);
    if (place.isAlternative) {
        throw InputError(unknownKey(holder->table(), path));
    }
    return holder->values_[place.entry];
}

Value Parameters::valueOrAlternative(std::string_view path) const {
    return locate(path).second.isAlternative ? number(path) : value(path);
}

double Parameters::number(PathTo<double> key) const {
    const auto [holder, place] = locate(key.path);
    const double stored = std::get<double>(holder->values_[place.entry]);
    return place.isAlternative ? holder->table()[place.entry].alternative->fromValue(stored, *holder)
                               : stored;
}

std::size_t Parameters::indexOfChoice(TextKey key) const {
    const std::vector<Choice>& choices = spec(key).choices;
    return static_cast<std::size_t>(std::ranges::find(choices, text(key), &Choice::key) - choices.begin());
}

std::size_t Parameters::count(PathTo<double> key) const {
    return static_cast<std::size_t>(number(key));
}

const std::string& Parameters::text(PathTo<std::string> key) const {
    return std::get<std::string>(value(key.path));
}

bool Parameters::flag(PathTo<bool> key) const {
    return std::get<bool>(value(key.path));
}

const std::vector<double>& Parameters::numbers(PathTo<std::vector<double>> key) const {
    return std::get<std::vector<double>>(value(key.path));
}

std::span<const Parameters> Parameters::records(PathTo<Records> key) const {
    return std::get<Records>(value(key.path)).items();
}

bool Parameters::isSet(std::string_view path) const {
    const ParameterSpec& declared = spec(path);
    return declared.whenUnset.empty() || value(path) != declared.fallback;
}

void Parameters::unset(std::string_view key) {
    const std::size_t entry = step(key, 0).entry;
    values_[entry] = (*table_)[entry].fallback;
}

void Parameters::set(std::string_view path, Value value) {
    assign(path, 0, std::move(value));
}

void Parameters::assign(std::string_view path, std::size_t from, Value value) {
    const auto [entry, record, rest, isAlternative] = step(path, from);
    const ParameterSpec& spec = (*table_)[entry];
    if (isAlternative) {
        if (const auto reason = objection(*spec.alternative->spec, value)) {
            throw InputError(fmt::format("\"{}\" {}", path, *reason));
        }
        const double stored = spec.alternative->toValue(std::get<double>(value), *this);
        if (const auto reason = objection(spec, stored)) {
            throw InputError(
                Core::tr(R"(with "{}" at {}, "{}" {})", path, describe(value), spec.key, *reason));
        }
        values_[entry] = stored;
        return;
    }
    if (rest == nowhere) {
        if (const auto reason = objection(spec, value)) {
            throw InputError(fmt::format("\"{}\" {}", path, *reason));
        }
        values_[entry] = std::move(value);
        return;
    }
    const std::span<const Parameters> shared = std::get<Records>(values_[entry]).items();
    std::vector<Parameters> items(shared.begin(), shared.end());
    if (spec.recordTables.size() > 1 && path.substr(rest) == keys::record::type) {
        items[record] = retyped(items[record], newRecord(spec, value, path));
    } else {
        try {
            items[record].assign(path, rest, std::move(value));
        } catch (const InputError& error) {
            throw InputError(withNameOf(items[record], error.what()));
        }
    }
    values_[entry] = Records(std::move(items));
}

Parameters Parameters::with(std::string_view path, Value value) const {
    Parameters copy = *this;
    copy.set(path, std::move(value));
    return copy;
}

std::string pathTo(std::string_view list, std::size_t index, std::string_view key) {
    return fmt::format("{}.{}{}{}", list, index, key.empty() ? "" : ".", key);
}

std::string withNameOf(const Parameters& record, const std::string& message) {
    return record.find(keys::record::name) == nullptr || record.text(keys::record::name).empty()
               ? message
               : Core::tr("{} (its name is {})", message, describe(record.value(keys::record::name)));
}

std::vector<std::string> changedPaths(const Parameters& before, const Parameters& after) {
    if (&before.table() != &after.table()) {
        return {keys::record::type};
    }
    std::vector<std::string> paths;
    for (const ParameterSpec& spec : after.table()) {
        if (before.value(spec.key) == after.value(spec.key)) {
            continue;
        }
        if (spec.kind != ValueKind::Records ||
            before.records(spec.key).size() != after.records(spec.key).size()) {
            paths.push_back(spec.key);
            continue;
        }
        const std::span<const Parameters> old = before.records(spec.key);
        for (std::size_t index = 0; const Parameters& record : after.records(spec.key)) {
            for (const std::string& inner : changedPaths(old[index], record)) {
                paths.push_back(pathTo(spec.key, index, inner));
            }
            ++index;
        }
    }
    return paths;
}

std::string labelOf(const Parameters& values, std::string_view path) {
    std::string label = values.spec(path).label.translated();
    const std::size_t last = path.rfind('.');
    if (last == nowhere) {
        return label;
    }
    const std::size_t dot = path.rfind('.', last - 1);
    return Core::tr("{} {}: {}", labelOf(values, path.substr(0, dot)), path.substr(dot + 1, last - dot - 1),
                    label);
}

bool sameInEffect(const Parameters& a, const Parameters& b, std::string_view prefix) {
    const auto sameRecord = [](const Parameters& one, const Parameters& other) {
        return sameInEffect(one, other);
    };
    return &a.table() == &b.table() && std::ranges::all_of(a.table(), [&](const ParameterSpec& spec) {
        return spec.looksOnly || !spec.key.starts_with(prefix) || a.value(spec.key) == b.value(spec.key) ||
               (spec.kind == ValueKind::Records &&
                std::ranges::equal(a.records(spec.key), b.records(spec.key), sameRecord));
    });
}

} // namespace bouncelab
