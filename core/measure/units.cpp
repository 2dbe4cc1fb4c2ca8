#include "core/measure/units.h"

#include "core/io/letter_case.h"
#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/measure/bounce_search.h"
#include "core/measure/column_roles.h"

#include <fmt/core.h>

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
        timeUnit_ = stated("time_unit", time, isTimeUnit);
        if (timeUnit_.empty() &&
            (time == nullptr || countsFrames(*time) || options_.number("frame_rate") > 0)) {
            timeUnit_ = "frames";
        }
        heightUnit_ = height == nullptr ? "m" : stated("height_unit", height, isLengthUnit);
        if (heightUnit_.empty() && options_.number("pixels_per_metre") > 0) {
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
        const double seconds = sizeOf(timeUnit_);
        const double metres = sizeOf(heightUnit_);
        for (Point& point : readings_.points) {
            point = {point.x * seconds, point.y * metres};
        }
        options_.set("time_unit", timeUnit_);
        options_.set("height_unit", heightUnit_);
    }

private:
    using UnitKey = std::string;

    /// Empty if neither the option nor the header gives the unit.
    UnitKey stated(const char* option, const TableColumn* column, bool (*suits)(std::string_view)) const {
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
    void lackScale(const char* option, const std::string& cause) {
        readings_.missingScale = option;
        readings_.remarks.push_back(
            {Core::tr("{}, so {} unknown until the scale is given", cause,
                      readings_.model() == "spring" ? Core::tr("all lengths are")
                                                    : Core::tr("gravity and all lengths are")),
             option, true});
    }

    void lackClock(const char* option, const std::string& cause) {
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
        if (unmarkedFrames || (timeUnit_ == "frames" && options_.number("frame_rate") < 1e-6)) {
            if (readings_.model() == "spring") {
                throw OpenQuestion(
                    Core::tr("the times {}, {}, … look like frame numbers, so the frames a second "
                             "are needed for a frequency",
                             exactText(points[0].x), exactText(points[1].x)),
                    "frame_rate");
            }
            timeUnit_ = "frames";
            lackClock("frame_rate",
                      unmarkedFrames ? Core::tr("The times look like frame numbers, and have no frame rate")
                                     : Core::tr("The times are frame numbers without a frame rate"));
        }
        if (heightUnit_ == "px" && options_.number("pixels_per_metre") < 1e-6) {
            lackScale("pixels_per_metre", Core::tr("The heights are pixels"));
        } else if (heightUnit_.empty() && readings_.missingClock != nullptr) {
            heightUnit_ = "auto";
            lackScale("height_unit", Core::tr("The heights have no unit"));
        }
    }

    void noteIdleOptions(bool hasHeights) {
        for (const auto& [key, applies] : {std::pair{"frame_rate", timeUnit_ == "frames"},
                                           {"pixels_per_metre", heightUnit_ == "px"},
                                           {"height_unit", hasHeights},
                                           {"direction", hasHeights}}) {
            if (!applies && options_.value(key) != options_.spec(key).fallback) {
                readings_.remarks.push_back(idleOption(options_.spec(key)));
            }
        }
    }

    [[nodiscard]] double sizeOf(const std::string& unit) const {
        static const std::map<std::string, double> sizes{{"s", 1},     {"ms", 1e-3},   {"us", 1e-6},
                                                         {"min", 60},  {"m", 1},       {"cm", 1e-2},
                                                         {"mm", 1e-3}, {"in", 0.0254}, {"ft", 0.3048}};
        if (unit == "frames") {
            return readings_.missingClock != nullptr ? 1 : 1 / options_.number("frame_rate");
        }
        if (unit == "px") {
            return readings_.missingScale != nullptr ? 1 : 1 / options_.number("pixels_per_metre");
        }
        return unit == "auto" ? 1 : sizes.at(unit);
    }

    void crop() {
        const Interval kept{options_.number("from"), options_.number("to")};
        const double seconds = sizeOf(timeUnit_);
        std::erase_if(readings_.points, [&](Point p) { return !kept.contains(p.x * seconds); });
        if (readings_.points.size() < 3) {
            throw OpenQuestion(Core::tr("fewer than 3 rows lie in the chosen stretch of time"), "from");
        }
    }

    /// Makes the heights point up. Returns the acceleration of a bouncing ball, in the file's units, or else
    /// 0.
    double orient() {
        std::vector<Point> flipped = readings_.points;
        for (Point& point : flipped) {
            point.y = -point.y;
        }
        std::string direction = options_.text("direction");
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
                     "direction"});
            }
        } else if (open && heightUnit_ == "px") {
            direction = "down";
            readings_.remarks.push_back({Core::tr("Pixels were taken to count downward"), "direction"});
        }
        if (direction == "down") {
            readings_.points = std::move(flipped);
        }
        options_.set("direction", direction == "down" ? direction : "up");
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
                const double gravity = acceleration * sizeOf(height) / std::pow(sizeOf(time), 2);
                if (readings_.missingScale == nullptr && std::abs(gravity / earthGravity - 1) < 0.15) {
                    timeUnit_ = time;
                    heightUnit_ = height;
                    earthly = true;
                }
            }
        }
        const auto tell = [&](const std::string& noun, const std::string& unit, const char* option) {
            readings_.assumedUnit = option;
            readings_.remarks.push_back(
                {Core::tr(
                     "The {} have no unit and were taken as {}{}", noun,
                     lowerCase(std::ranges::find(options_.spec(option).choices, unit, &Choice::key)->label),
                     earthly ? Core::tr(", which gives the Earth's gravity") : ""),
                 option, unit.size() > 1});
        };
        const bool absurd =
            acceleration > 0 && readings_.missingScale == nullptr &&
            !planetary.contains(acceleration * sizeOf(heightUnit_) / std::pow(sizeOf(timeUnit_), 2));
        if (absurd && !heightOpen) {
            timeUnit_ = "auto";
            lackClock("time_unit",
                      Core::tr("The times have no unit, and neither s nor ms gives a likely gravity"));
        } else if (timeOpen) {
            tell(Core::tr("times"), timeUnit_, "time_unit");
        }
        if (absurd && heightOpen) {
            heightUnit_ = "auto";
            lackScale("pixels_per_metre",
                      Core::tr("The heights have no unit and may be pixels: none of m, cm and "
                               "mm gives the Earth's gravity"));
        } else if (heightOpen) {
            tell(Core::tr("heights"), heightUnit_, "height_unit");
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

void convertUnits(Readings& readings, const TableColumn* time, const TableColumn* height) {
    Converter(readings).convert(time, height);
}

} // namespace bouncelab
