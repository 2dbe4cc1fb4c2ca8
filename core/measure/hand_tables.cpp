#include "core/measure/hand_tables.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/column_roles.h"
#include "core/measure/hand_columns.h"
#include "core/measure/series.h"
#include "core/measure/units.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

constexpr std::size_t mostHandValues = 500;
constexpr double mostPeakNumber = 200;

/// A setting that is written once above its repeats, or in a merged cell, holds for the rows below.
Values filledDown(const TableColumn& column, std::vector<Remark>& remarks) {
    Values values = column.values;
    if (2 * column.numbers <= values.size()) {
        for (std::size_t row = 1; row < values.size(); ++row) {
            values[row] = std::isnan(values[row]) ? values[row - 1] : values[row];
        }
        remarks.push_back(
            {Core::tr("An empty cell under {} was taken to repeat the one above", quote(column.label))});
    }
    return values;
}

class HandReader {
public:
    HandReader(const Table& table, Readings& readings)
        : table_(table), readings_(readings), options_(readings.settled), model_(readings.model()),
          timed_(isTimedByHand(model_)),
          valueKey_(timed_ ? keys::reading::timeColumn : keys::reading::heightColumn),
          settingKey_(model_ == "peaks" ? keys::reading::timeColumn : keys::reading::dropColumn) {}

    void read() {
        requireOneExperiment(table_, readings_.remarks);
        findColumns();
        settleUnits();
        values_ =
            withoutMeans(table_, values_, [this](std::size_t i) { return sizeOf(i); }, readings_.remarks);
        if (model_ == "flights") {
            keepToFirstFlights();
        }
        const bool across = model_ == "rebounds" && followAcross();
        if (!across) {
            requireRepeats(table_, values_, valueKey_);
        }
        collect(across);
        doubtTheUnits();
        options_.set(settingKey_, setting_ ? std::to_string(*setting_ + 1) : "");
        options_.set(valueKey_, values_.size() == 1 ? std::to_string(values_.front() + 1) : "");
        readings_.valueColumns = values_;
    }

private:
    void findColumns() {
        const auto chosen = namedColumn(table_, options_, valueKey_);
        setting_ = namedColumn(table_, options_, settingKey_);
        setting_ =
            !setting_ && timed_ ? namedColumn(table_, options_, keys::reading::heightColumn) : setting_;
        setting_ = setting_ ? setting_ : likelySetting(chosen);
        const auto other = [&](const TableColumn& c) {
            return !isDrop(c) && !countsBounces(c) && !(setting_ && &c == &table_.columns[*setting_]) &&
                   (timed_ ? !isHeight(c) : !isTime(c));
        };
        values_ = chosen ? Indices{*chosen} : columnsThat(table_, [&](const TableColumn& c) {
            // A first column without a header counts the rows.
            const bool trial = isTrial(c) && !(c.label.empty() && timeRank(c) == 1 && c.numbers > 2);
            return other(c) && (trial || (timed_ ? isTime(c) : isHeight(c) || isPeak(c) || isRebound(c)));
        });
        values_ = values_.empty() ? columnsThat(table_, other) : values_;
        for (const TableColumn& column : table_.columns) {
            if (values_.empty() && column.fault && other(column)) {
                throw InputError(column.fault->text);
            }
        }
        if (values_.empty() || values_.front() == setting_) {
            throw OpenQuestion(timed_ ? Core::tr("no column of times stands beside the drop heights")
                                      : Core::tr("no column holds the heights that the ball rose to"),
                               valueKey_);
        }
    }

    /// In blocks that stand side by side, it is the nearest to the left of the chosen values.
    std::optional<std::size_t> likelySetting(std::optional<std::size_t> chosen) {
        const bool peaks = model_ == "peaks";
        Indices found = columnsThat(table_, peaks ? countsBounces : isDrop);
        std::erase(found, chosen);
        if (!found.empty()) {
            const auto right = std::ranges::upper_bound(found, chosen.value_or(0));
            return right == found.begin() ? *right : right[-1];
        }
        found = columnsThat(table_, [&](const TableColumn& c) {
            return peaks ? c.label.empty() && stepsByOne(c) : isHeight(c) && !isRebound(c);
        });
        if (found.empty() && !peaks) {
            found = columnsThat(table_, [](const TableColumn& c) { return !isTime(c) && timeRank(c) != 1; });
        }
        std::erase(found, chosen);
        if (found.empty() && !peaks) {
            throw OpenQuestion(Core::tr("no column holds the drop heights"), settingKey_);
        }
        if (found.empty()) {
            return std::nullopt;
        }
        readings_.remarks.push_back(
            {peaks ? Core::tr("The column {} was taken for the bounce's number", table_.nameOf(found[0]))
                   : Core::tr("The column {} was taken for the drop height", table_.nameOf(found[0])),
             settingKey_});
        return found.front();
    }

    static bool stepsByOne(const TableColumn& column) {
        return column.numbers > 1 && column.values[1] == column.values[0] + 1;
    }

    /// A column without a unit shares that of the others of its kind.
    void settleUnits() {
        Indices lengths = timed_ ? Indices() : values_;
        if (model_ != "peaks") {
            lengths.push_back(*setting_);
        }
        const auto shared = [&](const Indices& columns, TextKey option) {
            std::string unit;
            for (const std::size_t i : columns) {
                unit = unit.empty() ? statedUnit(table_.columns[i], option, options_) : unit;
            }
            return unit;
        };
        lengthUnit_ = shared(lengths, keys::reading::heightUnit);
        const bool pixels = lengthUnit_ == "px" && options_.number(keys::reading::pixelsPerMetre) < 1e-6;
        if (lengthUnit_.empty() || pixels) {
            readings_.missingScale =
                pixels ? KeyName(keys::reading::pixelsPerMetre) : KeyName(keys::reading::heightUnit);
            if (timed_) {
                throw OpenQuestion(Core::tr("the drop heights have no scale, and their times need one"),
                                   readings_.missingScale);
            }
            readings_.remarks.push_back(
                {Core::tr("The heights have no scale, which the restitution does not need"),
                 readings_.missingScale});
        }
        timeUnit_ = timed_ ? shared(values_, keys::reading::timeUnit) : "";
        if (timed_ && timeUnit_.empty()) {
            // No ball flies for 20 s.
            const bool large =
                std::ranges::any_of(table_.columns[values_[0]].values, [](double t) { return t > 20; });
            timeUnit_ = large ? "ms" : "s";
            readings_.assumedUnit = keys::reading::timeUnit;
            readings_.remarks.push_back({Core::tr("The times have no unit and were taken as {}", timeUnit_),
                                         keys::reading::timeUnit, large});
        }
        if (timeUnit_ == "frames" && options_.number(keys::reading::frameRate) < 1e-6) {
            throw OpenQuestion(Core::tr("the times are frames without a frame rate"),
                               keys::reading::frameRate);
        }
        warnOfIdleOptions(readings_.remarks, options_,
                          {{keys::reading::from, false},
                           {keys::reading::to, false},
                           {keys::reading::direction, false},
                           {keys::reading::timeUnit, timed_},
                           {keys::reading::slowMotion, timed_},
                           {keys::reading::frameRate, timeUnit_ == "frames"},
                           {keys::reading::pixelsPerMetre, lengthUnit_ == "px"}});
    }

    /// Of a column's unit, in metres or seconds.
    [[nodiscard]] double sizeOf(std::size_t column) const {
        const bool time = timed_ && column != setting_;
        std::string unit = statedUnit(table_.columns[column],
                                      time ? keys::reading::timeUnit : keys::reading::heightUnit, options_);
        unit = !unit.empty() ? unit : time ? timeUnit_ : lengthUnit_;
        const double rate = options_.number(time ? keys::reading::frameRate : keys::reading::pixelsPerMetre);
        const double size =
            unit == "frames" || unit == "px" ? (rate < 1e-6 ? 1 : 1 / rate) : sizeOfUnit(unit);
        return time ? size / options_.number(keys::reading::slowMotion) : size;
    }

    /// "Bounce 1", "Bounce 2" may be repeats, or follow each other. Then each loses as much as the first.
    [[nodiscard]] bool followAcross() const {
        const auto shareKept = [&](std::size_t before, std::size_t after) {
            Values shares;
            for (std::size_t row = 0; row < table_.lines.size(); ++row) {
                shares.push_back(table_.columns[after].values[row] * sizeOf(after) /
                                 (table_.columns[before].values[row] * sizeOf(before)));
            }
            std::erase_if(shares, [](double share) { return !std::isfinite(share); });
            return quantileOfSizes(shares, 0.5);
        };
        const double first = shareKept(*setting_, values_.front());
        bool follow = values_.size() > 1;
        for (std::size_t i = 1; i < values_.size(); ++i) {
            const TableColumn& column = table_.columns[values_[i]];
            follow = follow &&
                     (std::ranges::any_of(column.heading.name, isDigit) ||
                      mentions(column, {"second", "third", "fourth", "fifth"})) &&
                     !mentions(column, {"ball", "trial"}) &&
                     std::abs(shareKept(values_[i - 1], values_[i]) - first) < (1 - first) / 2;
        }
        return follow;
    }

    /// Only the first flight follows from the drop height. Repeats would not all be shorter than the last.
    void keepToFirstFlights() {
        static const QRegularExpression laterImpact(
            QStringLiteral(R"((and|to|und|et|-) ?(bounce |impact )?([3-9]|third|fourth|fifth))"));
        bool shrink = values_.size() > 1;
        for (std::size_t i = 1; i < values_.size(); ++i) {
            shrink =
                shrink && !isTrial(table_.columns[values_[i]]) &&
                std::ranges::equal(table_.columns[values_[i - 1]].values, table_.columns[values_[i]].values,
                                   [](double before, double after) { return !(after > 0.99 * before); });
        }
        if (shrink) {
            values_.resize(1);
            noteFirstFlights();
        }
        for (const std::size_t i : values_) {
            if (QString::fromStdString(table_.columns[i].heading.name).contains(laterImpact)) {
                throw InputError(
                    Core::tr("{} is of later impacts; beside a drop height, only the time from the "
                             "first to the second can be fitted",
                             table_.nameOf(i)));
            }
        }
    }

    void noteFirstFlights() {
        readings_.remarks.push_back(
            {Core::tr(
                 "The times of a drop get ever shorter, as flights in a row do, so only the first was used. "
                 "All those of one drop can be fitted as times between impacts"),
             keys::reading::model, true});
    }

    /// Rebounds in metres beside drops in centimetres pass for a ball that hardly bounces.
    void doubtTheUnits() {
        const auto isLow = [](Point point) { return point.y < 0.1 * point.x; };
        if (model_ == "rebounds" && std::ranges::all_of(readings_.points, isLow) &&
            (table_.columns[*setting_].heading.unit.empty() ||
             table_.columns[values_.front()].heading.unit.empty())) {
            readings_.remarks.push_back(
                {Core::tr("The rebounds are under a tenth of the drops. Both were taken to "
                          "have one unit; if they do not, write each unit in its header"),
                 {},
                 true});
        }
    }

    /// Whether `row` is the next bounce of the drop in the row above.
    [[nodiscard]] bool continuesDrop(const Values& drops, std::size_t row) const {
        return row > 0 && drops[row] == drops[row - 1] && std::ranges::any_of(counters_, [&](std::size_t i) {
                   return table_.columns[i].values[row] == table_.columns[i].values[row - 1] + 1;
               });
    }

    /// Likewise for rows that are numbered as bounces, under one drop height.
    [[nodiscard]] bool followDown(const Values& drops) const {
        const Values& heights = table_.columns[values_.front()].values;
        int falls = 0;
        int pairs = 0;
        for (std::size_t row = 0; row < drops.size(); ++row) {
            pairs += continuesDrop(drops, row) ? 1 : 0;
            falls +=
                continuesDrop(drops, row) && heights[row] < (timed_ ? 0.99 : 0.95) * heights[row - 1] ? 1 : 0;
        }
        return pairs > (timed_ ? 0 : 1) && 4 * falls > 3 * pairs;
    }

    void collect(bool across) {
        const bool peaks = model_ == "peaks";
        Values settings(table_.lines.size());
        if (setting_) {
            settings = filledDown(usableColumn(table_, *setting_, readings_.remarks), readings_.remarks);
        } else {
            const bool rebounds = isRebound(table_.columns[values_.front()]);
            std::iota(settings.begin(), settings.end(), rebounds ? 1 : 0);
            readings_.remarks.push_back(
                {rebounds ? Core::tr("The peaks have no numbers; the first was taken for the first rebound")
                          : Core::tr("The peaks have no numbers; the first was taken for the release, and "
                                     "the drop height rests on that"),
                 settingKey_, !rebounds});
        }
        const bool down = (model_ == "rebounds" || model_ == "flights") && !across && followDown(settings);
        if (down && timed_) {
            noteFirstFlights();
        } else if (across || down) {
            readings_.remarks.push_back(
                {Core::tr("The bounces follow each other, so each rebound was taken for "
                          "the drop height of the next")});
        }
        std::vector<Point>& points = readings_.points;
        for (std::size_t k = 0; k < values_.size(); ++k) {
            const Values& values = usableColumn(table_, values_[k], readings_.remarks).values;
            for (std::size_t row = 0; row < settings.size(); ++row) {
                if (down && timed_ && continuesDrop(settings, row)) {
                    continue;
                }
                const double setting =
                    peaks             ? settings[row]
                    : across && k > 0 ? table_.columns[values_[k - 1]].values[row] * sizeOf(values_[k - 1])
                    : down && continuesDrop(settings, row) ? values[row - 1] * sizeOf(values_[k])
                                                           : settings[row] * sizeOf(*setting_);
                add({setting, values[row] * sizeOf(values_[k])}, table_.lines[row]);
            }
        }
        if (const std::size_t fewest = peaks ? 2 : 1;
            points.size() < fewest || points.size() > mostHandValues) {
            throw InputError(Core::tr("a table of this kind needs from {} to {} values above 0; found {}",
                                      fewest, mostHandValues, points.size()));
        }
        std::ranges::stable_sort(points, {}, &Point::x);
        options_.set(keys::reading::heightUnit, lengthUnit_.empty() ? "auto" : lengthUnit_);
        options_.set(keys::reading::timeUnit, timeUnit_.empty() ? "auto" : timeUnit_);
    }

    /// A 0 is a ball that no longer bounces, or a drop that was not measured.
    void add(Point point, std::size_t line) {
        const bool peaks = model_ == "peaks";
        if (std::isnan(point.x + point.y) || point.y == 0 || (point.x == 0 && !peaks)) {
            return;
        }
        if (point.x < 0 || point.y < 0) {
            throw InputError(
                Core::tr("line {} holds a negative number; heights count up from the floor", line));
        }
        if (peaks && (point.x != std::floor(point.x) || point.x > mostPeakNumber)) {
            throw OpenQuestion(Core::tr("line {}: the number of a bounce is a whole number up to {}, not {}",
                                        line, mostPeakNumber, exactText(point.x)),
                               settingKey_);
        }
        readings_.points.push_back(point);
    }

    const Table& table_;
    Readings& readings_;
    Parameters& options_;
    std::string model_;
    bool timed_;
    TextKey valueKey_;
    TextKey settingKey_;
    Indices counters_ = columnsThat(table_, countsBounces);
    std::optional<std::size_t> setting_; ///< The drop height, or the number of the bounce.
    Indices values_;
    std::string lengthUnit_;
    std::string timeUnit_;
};

} // namespace

void readByHand(const Table& table, Readings& readings) {
    HandReader(table, readings).read();
}

} // namespace bouncelab
