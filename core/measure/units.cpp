#include "core/measure/units.h"

#include "core/base/letter_case.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/bounce_search.h"
#include "core/measure/column_roles.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace bouncelab {
namespace {

constexpr double earthGravity = 9.81;
constexpr Interval planetary{1.0, 30.0}; // m/s², from below the Moon's to above Jupiter's

class Converter {
public:
    explicit Converter(Readings& readings) : readings_(readings), options_(readings.settled) {}

    void convert(const TableColumn* time, const TableColumn* height) {
        timeUnit_ = stated(keys::reading::timeUnit, time, isTimeUnit);
        if (timeUnit_.empty() &&
            (time == nullptr || countsFrames(*time) || options_.number(keys::reading::frameRate) > 0)) {
            timeUnit_ = "frames";
        }
        heightUnit_ = height == nullptr ? "m" : stated(keys::reading::heightUnit, height, isLengthUnit);
        if (heightUnit_.empty() && options_.number(keys::reading::pixelsPerMetre) > 0) {
            heightUnit_ = "px";
        }
        noteIdleOptions(height != nullptr);
        findWhatIsLacking();
        if (!timeUnit_.empty()) {
            crop();
        }
        const double acceleration = height != nullptr ? orient() : 0;
        if (timeUnit_.empty() || heightUnit_.empty()) {
            guessUnits(acceleration);
            crop();
        }
        const double seconds = secondsIn(timeUnit_);
        const double metres = sizeOf(heightUnit_);
        for (Point& point : readings_.points) {
            point = {point.x * seconds, point.y * metres};
        }
        options_.set(keys::reading::timeUnit, timeUnit_);
        options_.set(keys::reading::heightUnit, heightUnit_);
    }

private:
    using UnitKey = std::string;

    /// Empty if neither the option nor the header gives the unit.
    UnitKey stated(TextKey option, const TableColumn* column, bool (*suits)(std::string_view)) const {
        if (options_.text(option) != "auto") {
            return options_.text(option);
        }
        if (column == nullptr || column->heading.unit.empty()) {
            return {};
        }
        if (!suits(column->heading.unit)) {
            throw OpenQuestion(Core::tr("the unit of the column {} is not known as a {}",
                                        describe(column->label),
                                        suits == isTimeUnit ? Core::tr("time") : Core::tr("length")),
                               option);
        }
        return column->heading.unit;
    }

    /// The restitution needs neither a scale nor a clock, so the fit goes on without them.
    void lackScale(KeyName option, const std::string& cause) {
        readings_.missingScale = option;
        readings_.remarks.push_back(
            {Core::tr("{}, so {} unknown until the scale is given", cause,
                      readings_.model() == "spring" ? Core::tr("all lengths are")
                                                    : Core::tr("gravity and all lengths are")),
             option, readings_.source.kind != Source::Kind::Film}); // a film never has one
    }

    void lackClock(KeyName option, const std::string& cause) {
        readings_.missingClock = option;
        readings_.remarks.push_back({Core::tr("{}, so {} unknown until that is given", cause,
                                              readings_.model() == "impacts" ? Core::tr("the drop height is")
                                                                             : Core::tr("gravity is")),
                                     option, true});
    }

    void findWhatIsLacking() {
        const std::vector<Point>& points = readings_.points;
        const bool whole = std::ranges::all_of(points, [](Point p) { return std::floor(p.x) == p.x; });
        const bool unmarkedFrames =
            timeUnit_.empty() && whole &&
            points.back().x - points.front().x < 3.5 * static_cast<double>(points.size());
        if (unmarkedFrames || (timeUnit_ == "frames" && options_.number(keys::reading::frameRate) < 1e-6)) {
            if (readings_.model() == "spring") {
                throw OpenQuestion(
                    Core::tr("the times {}, {}, … look like frame numbers, so the frames a second "
                             "are needed for a frequency",
                             exactText(points[0].x), exactText(points[1].x)),
                    keys::reading::frameRate);
            }
            timeUnit_ = "frames";
            lackClock(keys::reading::frameRate,
                      unmarkedFrames ? Core::tr("The times look like frame numbers, and have no frame rate")
                                     : Core::tr("The times are frame numbers without a frame rate"));
        }
        if (heightUnit_ == "px" && options_.number(keys::reading::pixelsPerMetre) < 1e-6) {
            lackScale(keys::reading::pixelsPerMetre, Core::tr("The heights are pixels"));
        } else if (heightUnit_.empty() && !readings_.missingClock.empty()) {
            heightUnit_ = "auto";
            lackScale(keys::reading::heightUnit, Core::tr("The heights have no unit"));
        }
    }

    void noteIdleOptions(bool hasHeights) {
        warnOfIdleOptions(readings_.remarks, options_,
                          {{keys::reading::frameRate, timeUnit_ == "frames"},
                           {keys::reading::pixelsPerMetre, heightUnit_ == "px"},
                           {keys::reading::heightUnit, hasHeights},
                           {keys::reading::direction, hasHeights}});
    }

    [[nodiscard]] double sizeOf(const std::string& unit) const {
        if (unit == "px") {
            return !readings_.missingScale.empty() ? 1 : 1 / options_.number(keys::reading::pixelsPerMetre);
        }
        return sizeOfUnit(unit);
    }

    [[nodiscard]] double secondsIn(const std::string& unit) const {
        if (unit == "frames" && !readings_.missingClock.empty()) {
            return 1;
        }
        return (unit == "frames" ? 1 / options_.number(keys::reading::frameRate) : sizeOf(unit)) /
               options_.number(keys::reading::slowMotion);
    }

    void crop() {
        const Interval kept{options_.number(keys::reading::from), options_.number(keys::reading::to)};
        const double seconds = secondsIn(timeUnit_);
        std::erase_if(readings_.points, [&](Point p) { return !kept.contains(p.x * seconds); });
        if (readings_.points.size() < 3) {
            throw OpenQuestion(Core::tr("fewer than 3 rows lie in the chosen stretch of time"),
                               keys::reading::from);
        }
    }

    /// Makes the heights point up. Returns the acceleration of a bouncing ball, in the file's units, or else
    /// 0.
    double orient() {
        std::vector<Point> flipped = readings_.points;
        for (Point& point : flipped) {
            point.y = -point.y;
        }
        std::string direction = options_.text(keys::reading::direction);
        const bool open = direction == "auto";
        std::optional<BounceGuess> guess;
        if (readings_.model() == "floor" && (open || timeUnit_.empty() || heightUnit_.empty())) {
            guess = findBounces(direction == "down" ? flipped : readings_.points);
            const auto other =
                open && !(guess && guess->misfit < fairMisfit) ? findBounces(flipped) : std::nullopt;
            if (other && (!guess || other->misfit < 0.8 * guess->misfit)) {
                guess = other;
                direction = "down";
                readings_.remarks.push_back(
                    {Core::tr("The bounces show that the heights point down; they were turned over"),
                     keys::reading::direction});
            }
        } else if (open && heightUnit_ == "px") {
            direction = "down";
            readings_.remarks.push_back(
                {Core::tr("Pixels were taken to count downward"), keys::reading::direction});
        }
        if (direction == "down") {
            readings_.points = std::move(flipped);
        }
        options_.set(keys::reading::direction, direction == "down" ? direction : "up");
        return guess ? guess->closest().gravity : 0;
    }

    void guessUnits(double acceleration) {
        using Units = std::vector<std::string>;
        const bool timeOpen = timeUnit_.empty();
        const bool heightOpen = heightUnit_.empty();
        const Units times = timeOpen ? Units{"s", "ms"} : Units{timeUnit_};
        const Units heights = heightOpen ? Units{"m", "cm", "mm"} : Units{heightUnit_};
        const std::vector<Point>& points = readings_.points;
        // No camera waits 2 s between frames, and no ball flies for 20 s between bounces.
        const double step = (points.back().x - points.front().x) / static_cast<double>(points.size() - 1);
        timeUnit_ = step > (readings_.model() == "impacts" ? 20 : 2) ? times.back() : times.front();
        heightUnit_ = heights.front();
        bool earthly = false;
        for (const std::string& time : times) {
            for (const std::string& height : heights) {
                // These pairs differ by factors of 10 or more, so at most one can match.
                const double gravity = acceleration * sizeOf(height) / std::pow(secondsIn(time), 2);
                if (readings_.missingScale.empty() && std::abs(gravity / earthGravity - 1) < 0.15) {
                    timeUnit_ = time;
                    heightUnit_ = height;
                    earthly = true;
                }
            }
        }
        const auto tell = [&](const std::string& noun, const std::string& unit, KeyName option) {
            readings_.assumedUnit = option;
            readings_.remarks.push_back(
                {Core::tr("The {} have no unit and were taken as {}{}", noun,
                          lowerCase(std::ranges::find(options_.spec(option).choices, unit, &Choice::key)
                                        ->label.translated()),
                          earthly ? Core::tr(", which gives the Earth's gravity") : ""),
                 option, unit.size() > 1});
        };
        const bool absurd =
            acceleration > 0 && readings_.missingScale.empty() &&
            !planetary.contains(acceleration * sizeOf(heightUnit_) / std::pow(secondsIn(timeUnit_), 2));
        if (absurd && !heightOpen) {
            timeUnit_ = "auto";
            lackClock(keys::reading::timeUnit,
                      Core::tr("The times have no unit, and neither s nor ms gives a likely gravity"));
        } else if (timeOpen) {
            tell(Core::tr("times"), timeUnit_, keys::reading::timeUnit);
        }
        if (absurd && heightOpen) {
            heightUnit_ = "auto";
            lackScale(keys::reading::pixelsPerMetre,
                      Core::tr("The heights have no unit and may be pixels: none of m, cm and "
                               "mm gives the Earth's gravity"));
        } else if (heightOpen) {
            tell(Core::tr("heights"), heightUnit_, keys::reading::heightUnit);
            if (heightUnit_ != "m") {
                readings_.remarks.back().text += Core::tr(". If they are pixels, that is a coincidence");
            }
        }
    }

    Readings& readings_;
    Parameters& options_;
    std::string timeUnit_;
    std::string heightUnit_;
};

} // namespace

double sizeOfUnit(const std::string& unit) {
    static const std::map<std::string, double> sizes{
        {"ms", 1e-3}, {"us", 1e-6}, {"min", 60}, {"cm", 1e-2}, {"mm", 1e-3}, {"in", 0.0254}, {"ft", 0.3048}};
    return sizes.contains(unit) ? sizes.at(unit) : 1;
}

std::string statedUnit(const TableColumn& column, TextKey option, const Parameters& options) {
    const std::string& unit = column.heading.unit;
    const bool suits = option == keys::reading::timeUnit ? isTimeUnit(unit) : isLengthUnit(unit);
    return options.text(option) != "auto" ? options.text(option) : suits ? unit : "";
}

void requireSameUnit(const TableColumn& first, const TableColumn& column) {
    if (column.heading.unit != first.heading.unit) {
        throw InputError(
            Core::tr("the columns {} and {} differ in unit", describe(first.label), describe(column.label)));
    }
}

void convertUnits(Readings& readings, const TableColumn* time, const TableColumn* height) {
    Converter(readings).convert(time, height);
}

} // namespace bouncelab
