#pragma once

#include "core/measure/options.h"

#include <memory>

namespace bouncelab {

struct Table;

/// What a table was found to say, in seconds and metres as far as it gives them.
struct Readings {
    /// Time and height, upward, in order of time. For impacts, y is the number that the file gives the
    /// bounce, from 0, or else its place in the list.
    std::vector<Point> points;
    /// The reading options with every guess filled in, and columns by number.
    Parameters settled{readingOptions()};
    /// The option of a unit that neither file nor user gave; null if both units are known.
    const char* assumedUnit = nullptr;
    /// Set where the heights or the times stay in the file's own numbers: the option that would convert them.
    const char* missingScale = nullptr;
    const char* missingClock = nullptr;
    std::vector<Remark> remarks;
    /// Why the table is of a kind that cannot be fitted. It is read all the same, so that a scenario that
    /// holds it still opens.
    std::string objection;

    [[nodiscard]] const std::string& model() const { return settled.text("model"); }
    /// Of the points: "s", "frames", or empty if it is not known.
    [[nodiscard]] std::string timeUnit() const;
    /// Likewise "m", "px" or empty.
    [[nodiscard]] std::string heightUnit() const;
};

/// Throws InputError, and OpenQuestion where an option would help.
Readings takeReadings(const Table& table, const Parameters& options);

/// Imported data. The text is kept whole, so that it can be read again in another way.
struct Measurement {
    std::string name;
    std::string text;
    Parameters options;
    Readings readings;
};

/// `text` is UTF-8, as tableText() gives it. Throws as takeReadings() does.
std::shared_ptr<const Measurement> readMeasurement(std::string name, std::string text,
                                                   const Parameters& options);

} // namespace bouncelab
