#include "core/measure/scaling.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/units.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::string_view scaleKey = "pixels_per_metre";

struct Scale {
    double metres = 1; ///< For each unit of the readings.
    double share = 0;  ///< Its relative error.
};

std::vector<KeyName> scalesGiven(const Readings& readings, const Parameters& options) {
    const bool isTrack = readings.model() == "floor" || readings.model() == "spring";
    std::vector<KeyName> given;
    for (const KeyName key :
         std::array<KeyName, 3>{keys::fit::ballSize, keys::fit::dropHeight, keys::fit::scale}) {
        // Other models have their own use for a drop height.
        if (isGiven(options, key) && (isTrack || key != keys::fit::dropHeight)) {
            given.push_back(key);
        }
    }
    return given;
}

bool givesScale(KeyName key, const Readings& readings) {
    return mayBePixels(readings) &&
           (key == keys::fit::ballSize ? readings.source.ballPixels > 0 : readings.model() == "floor");
}

double shareOf(const Estimate& estimate) {
    return estimate.error.value_or(0) / std::abs(estimate.value);
}

Scale scaleFrom(KeyName key, const Readings& readings, const Parameters& options, const Parameters& plain) {
    if (key == keys::fit::ballSize) {
        const Source& film = readings.source;
        return {options.number(keys::fit::ballSize) / film.ballPixels,
                film.ballPixelsError / film.ballPixels};
    }
    if (key == keys::fit::scale && !readings.missingClock.empty()) {
        throw OpenQuestion(Core::tr("gravity can give a scale only if the times are known"),
                           readings.missingClock);
    }
    Parameters free = plain;
    free.set(keys::fit::floor, free.spec(keys::fit::floor).fallback); // which is in metres
    const FitResult unscaled = fitReadings(readings, free);
    const Estimate& measured = unscaled.estimate(key == keys::fit::scale ? "gravity" : "height");
    const double known = options.number(key == keys::fit::scale ? keys::fit::gravity : keys::fit::dropHeight);
    return {known / measured.value, shareOf(measured)};
}

Readings inMetres(Readings readings, double metres) {
    for (Point& point : readings.points) {
        point.y *= metres;
    }
    std::erase_if(readings.remarks, [](const Remark& remark) {
        return remark.option == keys::reading::pixelsPerMetre || remark.option == keys::reading::heightUnit;
    });
    readings.missingScale = {};
    readings.assumedUnit = {};
    readings.settled.set(keys::reading::heightUnit, std::string("px"));
    readings.settled.set(keys::reading::pixelsPerMetre, 1 / metres);
    return readings;
}

void widenErrors(FitResult& fit, KeyName key, Scale scale) {
    const bool isBySize = key == keys::fit::ballSize;
    // Where the one of height and gravity gives the scale, the other is as sure as their ratio.
    const double ofHeight = isBySize ? 0 : shareOf(fit.estimate("height"));
    const double ofGravity = isBySize ? 0 : shareOf(fit.estimate("gravity"));
    const double ofRatio = std::sqrt(std::max(
        ofHeight * ofHeight + ofGravity * ofGravity - 2 * fit.fallCorrelation * ofHeight * ofGravity, 0.0));
    for (Estimate& estimate : fit.estimates) {
        if (!estimate.error || estimate.unit.find('m') == std::string::npos) {
            continue;
        }
        if (isBySize || (estimate.key != "height" && estimate.key != "gravity")) {
            estimate.error = std::hypot(*estimate.error, estimate.value * scale.share);
        } else if ((estimate.key == "gravity") == (key == keys::fit::scale) || ofRatio == 0) {
            estimate.error.reset();
            if (ofRatio > 0) {
                estimate.label =
                    key == keys::fit::scale ? Core::tr("Gravity, assumed") : Core::tr("Start height, given");
            }
        } else {
            estimate.error = estimate.value * ofRatio;
        }
    }
}

void addScale(FitResult& fit, const Readings& readings, KeyName key, Scale scale) {
    const auto errorOf = [](double value, double share) {
        return share > 0 ? std::optional(value * share) : std::nullopt;
    };
    // Unmarked heights were converted by the unit that was guessed for them.
    const double pixels = 1 / (scale.metres * sizeOfUnit(readings.settled.text(keys::reading::heightUnit)));
    fit.estimates.push_back(
        {std::string(scaleKey), Core::tr("Scale"), "px/m", pixels, errorOf(pixels, scale.share)});
    if (const Source& film = readings.source; film.ballPixels > 0 && key != keys::fit::ballSize) {
        const double size = film.ballPixels / pixels;
        fit.estimates.push_back(
            {"ball_size", Core::tr("Ball size"), "m", size,
             errorOf(size, std::hypot(scale.share, film.ballPixelsError / film.ballPixels))});
    }
    fit.remarks.push_back(
        {key == keys::fit::ballSize
             ? Core::tr("The scale comes from the ball's size, whose error is in all lengths")
         : key == keys::fit::scale
             ? Core::tr("The scale comes from gravity, which is thus assumed and not measured")
             : Core::tr("The scale comes from the drop height, which is taken as exact"),
         key});
}

/// The factor of a usual slow motion, such as 240 frames a second played at 30, if one is near.
std::optional<double> usualSlowMotion(double factor) {
    constexpr std::array factors{2.0, 2.5, 4.0, 5.0, 8.0, 10.0, 16.0, 32.0};
    const double nearest =
        std::ranges::min(factors, {}, [&](double usual) { return std::abs(factor / usual - 1); });
    return std::abs(factor / nearest - 1) < 0.08 ? std::optional(nearest) : std::nullopt;
}

} // namespace

bool mayBePixels(const Readings& readings) {
    return !readings.missingScale.empty() || readings.assumedUnit == keys::reading::heightUnit;
}

bool asksForScale(const Readings& readings, const Parameters& options) {
    return !scalesGiven(readings, options).empty();
}

FitResult fitToScale(const Readings& readings, const Parameters& options) {
    const std::vector<KeyName> given = scalesGiven(readings, options);
    const KeyName key = given.front();
    if (given.size() > 1 || readings.settled.number(keys::reading::pixelsPerMetre) > 0) {
        const ParameterSpec& other =
            given.size() > 1 ? options.spec(given[1]) : readings.settled.spec(keys::reading::pixelsPerMetre);
        throw InputError(Core::tr("“{}” and “{}” each give the scale; keep only one",
                                  options.spec(key).label.translated(), other.label.translated()));
    }
    Parameters plain = options;
    plain.set(key, options.spec(key).fallback);
    if (!givesScale(key, readings)) {
        FitResult fit = fitReadings(readings, plain);
        fit.remarks.insert(fit.remarks.begin(), idleOption(options.spec(key)));
        return fit;
    }
    const Scale scale = scaleFrom(key, readings, options, plain);
    if (key == keys::fit::scale) {
        plain.set(keys::fit::gravity, plain.spec(keys::fit::gravity).fallback);
    }
    FitResult fit = fitReadings(inMetres(readings, scale.metres), plain);
    if (key == keys::fit::scale && !earthlyGravity.contains(options.number(keys::fit::gravity))) {
        // Gravity is no surprise where it was given.
        std::erase_if(fit.remarks, [](const Remark& remark) {
            return remark.option == keys::reading::slowMotion ||
                   remark.option == keys::reading::pixelsPerMetre;
        });
    }
    for (Remark& remark : fit.remarks) {
        if (remark.warning && remark.option == keys::reading::pixelsPerMetre) {
            remark = {
                Core::tr(
                    "Gravity comes out as {} m/s², so check “{}”, which is in metres. The restitution does "
                    "not depend on it",
                    roundedText(fit.estimate("gravity").value, 3), options.spec(key).label.translated()),
                key, true};
        }
    }
    std::erase_if(fit.remarks,
                  [](const Remark& remark) { return remark.option == keys::reading::pixelsPerMetre; });
    if (key == keys::fit::dropHeight && isGiven(readings.settled, keys::reading::from)) {
        fit.remarks.insert(
            fit.remarks.begin(),
            {Core::tr("The start was cut off, so the drop height was taken for that of the top at {} s",
                      roundedText(fit.estimate("time_offset").value, 3)),
             key, true});
    }
    widenErrors(fit, key, scale);
    addScale(fit, readings, key, scale);
    // The scenario lines up the readings as they are stored.
    fit.origin.y /= scale.metres;
    fit.scale.y *= scale.metres;
    return fit;
}

double pixelsPerUnit(const FitResult& fit, const Readings& readings) {
    const auto found = std::ranges::find(fit.estimates, scaleKey, &Estimate::key);
    return found != fit.estimates.end()    ? found->value
           : readings.missingScale.empty() ? readings.settled.number(keys::reading::pixelsPerMetre)
                                           : 1;
}

std::optional<Remark> slowMotionShownBy(double gravity, const Readings& readings) {
    if (!readings.missingClock.empty() || readings.settled.text(keys::reading::heightUnit) != "px") {
        return std::nullopt;
    }
    const double given = readings.settled.number(keys::reading::slowMotion);
    const double slowness = std::sqrt(earthlyGravity.middle() / gravity);
    if (constexpr double leastSlowness = 1.8; readings.missingScale.empty() && slowness > leastSlowness) {
        const auto usual = usualSlowMotion(given * slowness);
        return Remark{
            usual
                ? Core::tr("Gravity comes out as {} m/s², as in a film that is saved in slow motion, {} "
                           "times slower than life. The restitution does not depend on that",
                           roundedText(gravity, 3), roundedText(*usual))
                : Core::tr("Gravity comes out as {} m/s². Either the scale is wrong, or the film is in slow "
                           "motion, about {} times slower than life. The restitution depends on neither",
                           roundedText(gravity, 3), roundedText(given * slowness, 2)),
            keys::reading::slowMotion, true};
    }
    // Without a scale, only the ball's own size can tell.
    constexpr double widestBall = 0.45; // m; a basketball has 0.24
    const double pixels = readings.settled.number(keys::reading::pixelsPerMetre);
    const double width = readings.source.ballPixels / (pixels > 0 ? pixels : 1) * slowness * slowness;
    if (width > widestBall) {
        return Remark{
            Core::tr("To fall so slowly on Earth, the ball would be {} m wide, so the film is probably in "
                     "slow motion. The restitution does not depend on that",
                     roundedText(width, 2)),
            keys::reading::slowMotion, true};
    }
    return std::nullopt;
}

} // namespace bouncelab
