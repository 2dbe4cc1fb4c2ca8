#include "core/measure/hand_kinds.h"

#include "core/base/translation.h"
#include "core/measure/column_roles.h"
#include "core/measure/hand_columns.h"
#include "core/measure/hand_layouts.h"
#include "core/measure/other_tables.h"
#include "core/measure/series.h"
#include "core/measure/units.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

Layout usualLayout(const Table& table, const Parameters& options) {
    try {
        std::vector<Remark> unused;
        return findLayout(table, options, unused);
    } catch (const InputError&) {
        return {};
    }
}

/// Whether the values were chosen and not measured: they repeat, or mostly rise in equal steps.
bool holdsSettings(const TableColumn& column) {
    std::vector<double> values = numbersIn(column);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    std::size_t even = 0;
    for (std::size_t i = 2; i < values.size(); ++i) {
        even += std::abs((values[i] - values[i - 1]) / (values[i - 1] - values[i - 2]) - 1) < 1e-6 ? 1 : 0;
    }
    return 2 * values.size() <= column.numbers || (even > 0 && 2 * even + 2 >= values.size());
}

/// The median of the times in `time` over those of a free fall from the heights in `height`; NaN if their
/// units are not known.
double timeOverFall(const TableColumn& time, const TableColumn& height, const Parameters& options) {
    const std::string length = statedUnit(height, keys::reading::heightUnit, options);
    const std::string tick = statedUnit(time, keys::reading::timeUnit, options);
    const double seconds = tick == "frames" ? 1 / options.number(keys::reading::frameRate) : sizeOfUnit(tick);
    Values ratios;
    for (std::size_t row = 0; row < time.values.size() && !length.empty() && length != "px"; ++row) {
        const double t = time.values[row] * (tick.empty() && time.values[row] > 20 ? 1e-3 : seconds);
        ratios.push_back(t / options.number(keys::reading::slowMotion) /
                         std::sqrt(2 * height.values[row] * sizeOfUnit(length) / 9.81));
    }
    std::erase_if(ratios, [](double ratio) { return !std::isfinite(ratio); });
    return ratios.empty() ? NAN : quantileOfSizes(ratios, 0.5);
}

class KindFinder {
public:
    KindFinder(const Table& table, const Parameters& options)
        : table_(table), options_(options), layout_(usualLayout(table, options)),
          guessing_(options.text(keys::reading::model) == "auto") {}

    /// A literal, or null.
    const char* find() {
        if (const auto chosen = namedColumn(table_, options_, keys::reading::dropColumn);
            chosen && guessing_) {
            drop_ = &table_.columns[*chosen];
            return kindOfDrops();
        }
        // Repeated rebounds can wander like a track, and flights after ever higher drops close up like
        // impacts.
        const bool untimed = time_ == nullptr && !clocked_ && options_.number(keys::reading::frameRate) == 0;
        const bool mayBeRebounds = drop_ != nullptr && untimed && holdsSettings(*drop_) && rises(*drop_);
        const bool mayBeFlights =
            drop_ != nullptr && layout_.time && isDuration(table_.columns[*layout_.time]);
        const bool mayBeRepeats =
            drop_ != nullptr && !layout_.across.empty() &&
            table_.columns[layout_.across.front()].heading.unit.empty() &&
            (table_.lines.size() > 1 || liesBelowTheDrops(table_.columns[layout_.across.front()]));
        if ((holdsATrack(table_, layout_) && !mayBeRebounds) ||
            (holdsImpacts(table_, layout_) && !mayBeFlights && !mayBeRepeats)) {
            return nullptr;
        }
        if (listsFlights()) {
            return "intervals";
        }
        if (drop_ == nullptr && counter_ == nullptr && !clocked_ &&
            (time_ != nullptr || first(isRebound) != nullptr)) {
            drop_ = first([](const TableColumn& c) { return isHeight(c) && !isRebound(c) && !isPeak(c); });
        }
        if (drop_ == nullptr && counter_ == nullptr && guessing_ &&
            options_.number(keys::reading::frameRate) == 0) {
            drop_ = unnamedDrop();
        }
        if (drop_ != nullptr && (!clocked_ || (guessing_ && isNoTrack())) && table_.columns.size() > 1) {
            if (const char* kind = kindOfDrops()) {
                return kind;
            }
        }
        return listsPeaks() ? "peaks" : unnamed();
    }

private:
    [[nodiscard]] const TableColumn* first(const ColumnTest& suits) const {
        const Indices found = columnsThat(table_, suits);
        return found.empty() ? nullptr : &table_.columns[found.front()];
    }

    /// The first heights of a short table, if they were chosen and stand beside times or lower heights. Or
    /// the first of several bounces in a row.
    [[nodiscard]] const TableColumn* unnamedDrop() const {
        const TableColumn* drop = first(isHeight);
        if (drop == nullptr || table_.lines.size() > 60) {
            return nullptr;
        }
        const bool isAboveAnother =
            first([&](const TableColumn& c) {
                return &c > drop &&
                       std::ranges::equal(c.values, drop->values, [](double value, double height) {
                           return !(value > 0.95 * height);
                       });
            }) != nullptr;
        const bool isBounce = isRebound(*drop) && std::ranges::any_of(drop->heading.name, isDigit);
        return time_ != nullptr ? (holdsSettings(*drop) ? drop : nullptr)
               : !clocked_ && isAboveAnother && (isBounce || holdsSettings(*drop)) ? drop
                                                                                   : nullptr;
    }

    [[nodiscard]] bool isNoTrack() const {
        return time_ != nullptr &&
               (table_.lines.size() < 8 || wandering(*drop_) == 0 || wandering(*time_) > 0);
    }

    /// Times between impacts: alone, in one row, or beside the heights that follow from them, h = g·T²/8.
    [[nodiscard]] bool listsFlights() const {
        if (time_ == nullptr) {
            return false;
        }
        if (const Indices times = columnsThat(table_, isTime); table_.lines.size() == 1) {
            return times.size() > 1 && !isTrial(*time_) &&
                   (drop_ == nullptr ||
                    first([](auto& c) { return isHeight(c) && !isDrop(c); }) != nullptr) &&
                   std::ranges::is_sorted(times, std::greater(),
                                          [&](std::size_t i) { return table_.columns[i].values[0]; });
        }
        const TableColumn* height = first(isHeight);
        if (rises(*time_) || (height == nullptr && (clocked_ || !isDuration(*time_)))) {
            return false;
        }
        return height == nullptr ||
               (wandering(*height) == 0 && !rises(*height) && !holdsSettings(*height) &&
                std::abs(timeOverFall(*time_, *height, options_) / 2 - 1) < (isDrop(*height) ? 0.01 : 0.05));
    }

    [[nodiscard]] const char* kindOfDrops() const {
        const auto beside = [&](const ColumnTest& suits) {
            return first(
                [&](const TableColumn& c) { return &c != drop_ && !isDrop(c) && !isTime(c) && suits(c); });
        };
        const bool timeChosen = !options_.text(keys::reading::timeColumn).empty();
        if (time_ != nullptr &&
            (timeChosen || beside([](auto& c) { return isHeight(c) || isPeak(c); }) == nullptr)) {
            return kindOfTimes();
        }
        if (beside([](const TableColumn& c) { return isHeight(c) || isPeak(c) || isRebound(c); }) !=
            nullptr) {
            return "rebounds";
        }
        if (const TableColumn* trial = beside(isTrial); trial != nullptr && liesBelowTheDrops(*trial)) {
            return "rebounds";
        }
        if (guessing_ &&
            beside([](const TableColumn& c) { return !isHeight(c) && timeRank(c) != 1; }) != nullptr &&
            holdsSettings(*drop_) && !clocked_) {
            throw OpenQuestion(Core::tr("the numbers beside {} could be the heights of rebounds, or times",
                                        quote(drop_->label)),
                               keys::reading::model, "rebounds|flights|falls");
        }
        return nullptr;
    }

    /// No flight lasts as many seconds, or as few milliseconds, as a rebound has centimetres.
    [[nodiscard]] bool liesBelowTheDrops(const TableColumn& column) const {
        const std::string& unit = drop_->heading.unit;
        return (unit == "cm" || unit == "in") &&
               std::ranges::equal(column.values, drop_->values,
                                  [](double value, double drop) { return !(value < 3 || value > drop); });
    }

    /// With a restitution near 1/2, the first flight lasts as long as the fall, which a hand on a
    /// stopwatch makes longer still.
    [[nodiscard]] const char* kindOfTimes() const {
        const auto chosen = namedColumn(table_, options_, keys::reading::timeColumn);
        const TableColumn& time = chosen ? table_.columns[*chosen] : *time_;
        if (mentions(time, {"fall", "falling", "fallzeit", "chute", "caída"})) {
            return "falls";
        }
        const bool flying =
            mentions(time, {"flight", "air", "airtime", "hang", "flugzeit", "interval", "gap"});
        if (!mentions(time, {"total", "all", "release", "drop"}) &&
            (mentions(time, {"between", "zwischen", "entre"}) ||
             (flying && !Interval{0.85, 1.45}.contains(timeOverFall(time, *drop_, options_))))) {
            return "flights";
        }
        throw OpenQuestion(Core::tr("{} could be the time from the first impact to the second, or that of "
                                    "the fall from the release",
                                    quote(time.label)),
                           keys::reading::model, "flights|falls");
    }

    [[nodiscard]] bool listsPeaks() const {
        const auto has = [this](const ColumnTest& suits) { return first(suits) != nullptr; };
        const bool tracked = has([](const TableColumn& c) { return isHeight(c) && wandering(c) > 0; });
        const bool named =
            has([](const TableColumn& c) { return isHeight(c) && (isPeak(c) || isRebound(c)); });
        const bool numbered = counter_ != nullptr;
        return options_.text(keys::reading::model) != "impacts" &&
               has([](const TableColumn& c) { return (isHeight(c) || isPeak(c)) && !countsBounces(c); }) &&
               ((numbered && !clocked_) || (!tracked && (named || (numbered && has(isHeight)))));
    }

    /// Asks about a short table of settings and results whose headers do not tell what these are.
    [[nodiscard]] const char* unnamed() const {
        const Indices columns = columnsThat(table_, [](const TableColumn&) { return true; });
        if (!guessing_ || clocked_ || columns.size() < 2 || table_.lines.size() < 3 ||
            table_.lines.size() > 60 ||
            first([](const TableColumn& c) { return heightRank(c) > 1; }) != nullptr) {
            return nullptr;
        }
        const TableColumn& setting = table_.columns[layout_.time.value_or(columns.front())];
        const TableColumn& result = table_.columns[columns.back()];
        const bool counted = timeRank(setting) == 1 || countsBounces(setting);
        const bool repeats = std::ranges::adjacent_find(setting.values) != setting.values.end();
        if (holdsSettings(setting) && (wandering(result) == 0 || (repeats && table_.lines.size() < 40))) {
            throw OpenQuestion(
                Core::tr("this looks like a table kept by hand, but no header says what the columns {} hold",
                         listed(table_, columns)),
                keys::reading::model, counted ? "peaks|intervals" : "rebounds|flights|falls");
        }
        return nullptr;
    }

    const Table& table_;
    const Parameters& options_;
    Layout layout_;
    bool guessing_;
    const TableColumn* drop_ = first(isDrop);
    const TableColumn* time_ = first(isDuration) != nullptr ? first(isDuration) : first(isTime);
    const TableColumn* counter_ = first(countsBounces);
    bool clocked_ = first(isClock) != nullptr;
};

} // namespace

std::string modelKeptByHand(const Table& table, const Parameters& options) {
    const std::string& asked = options.text(keys::reading::model);
    if (isKeptByHand(asked) || asked == "intervals") {
        return asked;
    }
    const bool dropsChosen = asked == "auto" && !options.text(keys::reading::dropColumn).empty();
    if ((userKnowsTheTable(options) && !dropsChosen) || table.lines.size() > mostRowsByHand) {
        return {};
    }
    const char* found = KindFinder(table, options).find();
    if (found != nullptr && asked != "auto") {
        const auto kind = std::ranges::find(options.spec(keys::reading::model).choices, found, &Choice::key);
        throw OpenQuestion(
            Core::tr("by its headers, this table is of the kind “{}”", kind->label.translated()),
            keys::reading::model, found);
    }
    return found != nullptr ? found : "";
}

} // namespace bouncelab
