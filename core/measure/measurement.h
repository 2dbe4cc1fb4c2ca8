#pragma once

#include "core/measure/options.h"
#include "core/scenario/scenario.h"

#include <memory>

namespace bouncelab {

struct Table;

/// What a measurement's table was made from, and what else was learnt there.
struct Source {
    enum class Kind { Table, Film, Sound };

    Kind kind = Kind::Table;
    std::string path;           ///< Of a film or a sound, absolute. The file may be gone.
    double ballPixels = 0;      ///< The ball's diameter in a film.
    double ballPixelsError = 0; ///< Its standard error.
    /// The impacts in a film's sound track. Of a log of the sound level, those that the user has settled on.
    std::vector<double> heard;
    std::string doubts;    ///< Of the finding of the ball or the impacts: a warning on each line.
    bool hasSound = false; ///< Of a film, whether or not a ball is heard.

    bool operator==(const Source&) const = default;
};

/// What a table was found to say, in seconds and metres as far as it gives them.
struct Readings {
    /// Time and height, upward, in order of time. For impacts, y is the number that the file gives the
    /// bounce, from 0, or else its place in the list. In a table kept by hand, x is the drop height or the
    /// number of the bounce, and y what was measured for it.
    std::vector<Point> points;
    /// The reading options with every guess filled in, and columns by number.
    Parameters settled{readingOptions()};
    /// The option of a unit that neither file nor user gave; empty if both units are known.
    KeyName assumedUnit;
    /// Set where the heights or the times stay in the file's own numbers: the option that would convert them.
    KeyName missingScale;
    KeyName missingClock;
    std::vector<Remark> remarks;
    /// Set, with no points, where a scenario holds a table that is refused: the cause.
    std::string objection;
    Source source;
    std::vector<std::size_t> valueColumns; ///< Where y was read, if that may be more than one column.
    /// Set where y is no height but an accelerometer's reading: its unit, if that is known.
    std::optional<std::string> acceleration;
    bool isFromLevels = false; ///< The impacts were picked from a log of the sound level.

    /// What is fitted: as settled, except that the times between impacts have become "impacts".
    [[nodiscard]] const std::string& model() const;
    /// Of the points: "s", "frames", or empty if it is not known.
    [[nodiscard]] std::string timeUnit() const;
    /// Likewise "m", "px" or empty, or that of the acceleration.
    [[nodiscard]] std::string heightUnit() const;
};

/// Throws InputError, and OpenQuestion where an option would help.
Readings takeReadings(const Table& table, const Parameters& options, const Source& source = {});

/// Imported data. The text is kept whole, so that it can be read again in another way.
struct Measurement final : Attachment {
    Measurement(std::string fileName, std::string table, Parameters howRead, Readings found)
        : name(std::move(fileName)), text(std::move(table)), options(std::move(howRead)),
          readings(std::move(found)) {}

    std::string name;
    std::string text;
    Parameters options;
    Readings readings;

    [[nodiscard]] Parameters stored() const override;
};

/// `text` is UTF-8, as tableText() gives it. Throws as takeReadings() does.
std::shared_ptr<const Measurement> readMeasurement(std::string name, std::string text,
                                                   const Parameters& options, const Source& source = {});

/// Null if the scenario has none.
std::shared_ptr<const Measurement> measurementOf(const Scenario& scenario);

namespace keys::measurement {
inline constexpr TextKey name{"name"};
inline constexpr TextKey text{"text"};
inline constexpr TextKey source{"source"};
inline constexpr TextKey path{"path"};
inline constexpr TextKey doubts{"doubts"};
inline constexpr NumberKey ballPixels{"ball_pixels"};
inline constexpr NumberKey ballPixelsError{"ball_pixels_error"};
inline constexpr NumbersKey heard{"heard"};
inline constexpr FlagKey hasSound{"has_sound"};
} // namespace keys::measurement

/// The "measurement" of a scenario file: a table as text, and how it is read.
const ParameterTable& storedMeasurementTable();
std::shared_ptr<const Attachment> readStoredMeasurement(const Parameters& stored);

// What a scenario's view calls the charts of a fit.
inline constexpr std::string_view fitChartName = "residual";
inline constexpr std::string_view restitutionChartName = "restitution";

} // namespace bouncelab
