#include "core/analysis/lyapunov.h"

#include "core/analysis/refusal.h"
#include "core/engine/errors.h"
#include "core/io/numbers.h"
#include "core/io/translation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::size_t steps = 8192;
constexpr std::size_t stepsPerReading = 16;
constexpr double reserveWork = 1e7;

bool hasFlow(const Model& model, const Parameters& parameters) {
    return genericFlow(model, parameters, 0) != nullptr;
}

} // namespace

LyapunovAnalysis::LyapunovAnalysis(const Scenario& scenario) : Analysis(Instrument::Lyapunov, scenario) {
    if (!hasFlow(model(), scenario.parameters)) {
        refuse(
            scenario,
            Core::tr("A Lyapunov exponent needs a physical law of motion, and this model only imitates one."),
            hasFlow);
    }
    if (scenario.duration() < 1e-100) {
        throw InputError(
            Core::tr("A Lyapunov exponent needs some time to measure over. Set the duration above 0."));
    }
    expectWork(steps / stepsPerReading);
}

void LyapunovAnalysis::compute(const std::stop_token& stop) {
    // A motion that ends early is traced again, so that the readings spread over the time it has.
    double duration = scenario().duration();
    for (int attempt = 0; attempt < 4; ++attempt) {
        const double end = trace(duration, stop);
        if (end > duration / 2 || (ending_ != Ending::WipedOut && ending_ != Ending::Stopped)) {
            break;
        }
        duration = end;
    }
    reportWork(0);
}

double LyapunovAnalysis::trace(double duration, const std::stop_token& stop) {
    const Parameters& parameters = scenario().parameters;
    const double cycle = cycleOf(model(), parameters);
    const double step = duration / steps;
    Effort effort(stop, duration / std::min(cycle, model().timeScale(parameters)), reserveWork);
    std::vector<double> logs;
    const auto take = [&](double logSize) {
        const std::size_t index = logs.size();
        logs.push_back(logSize);
        if (index % stepsPerReading == 0) {
            const Reading reading{step * static_cast<double>(index), exponentOf(logs, step, cycle),
                                  (logSize - logs.front()) / std::numbers::ln10};
            const auto guard = lock();
            readings_.resize(index / stepsPerReading);
            readings_.push_back(reading);
            reportWork(index > 0 && duration == scenario().duration() ? 1 : 0);
        }
    };
    const Ending ending =
        traceGrowth(*genericFlow(model(), parameters, middleBody()), duration, steps, effort, take);
    if (ending != Ending::Cancelled && ending != Ending::Complete) {
        const auto guard = lock();
        ending_ = ending;
        stopReason_ = effort.stopReason();
    }
    return step * static_cast<double>(logs.size());
}

std::vector<LyapunovAnalysis::Reading> LyapunovAnalysis::readings() const {
    const auto guard = lock();
    return readings_;
}

LyapunovAnalysis::Reading LyapunovAnalysis::result() const {
    const auto guard = lock();
    Reading last = readings_.empty() ? Reading{} : readings_.back();
    if (ending_ == Ending::WipedOut) {
        last.exponent = {.value = -std::numeric_limits<double>::infinity()};
    }
    return last;
}

bool LyapunovAnalysis::wasCutShort() const {
    const auto guard = lock();
    return ending_ != Ending::Complete;
}

LyapunovAnalysis::Verdict LyapunovAnalysis::verdict() const {
    const Reading last = result();
    const auto [value, error] = last.exponent;
    if (!std::isfinite(value)) {
        return std::isnan(value) ? Verdict::Unknown : Verdict::Erased;
    }
    // Growth in proportion to time, which regular orbits have too, can pass for a few powers of e.
    if (std::abs(value) < 3 * error || std::abs(value) * last.t < (value > 0 ? 5 : 1)) {
        return Verdict::Neutral;
    }
    return value > 0 ? Verdict::Growing : Verdict::Shrinking;
}

std::string LyapunovAnalysis::exponentText() const {
    const auto [value, error] = result().exponent;
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "" : "-∞";
    }
    // Two digits of the error, which is rounded up; six of the value are enough.
    const double size = std::max({error, std::abs(value) * 1e-5, 1e-12});
    const int decimals = std::max(1 - static_cast<int>(std::floor(std::log10(size))), 0);
    const double unit = std::pow(10.0, -decimals);
    return fmt::format("{:.{}f} ± {:.{}f} /s", value, decimals, std::ceil(error / unit) * unit, decimals);
}

std::string LyapunovAnalysis::finding() const {
    const Reading last = result();
    const Verdict kind = verdict();
    if (kind == Verdict::Erased) {
        return Core::tr(
            "Lasting contact erases every small difference at about {} s, so the exponent is minus "
            "infinity: this motion is not chaotic.",
            roundedText(last.t, 3));
    }
    std::string text;
    if (kind == Verdict::Neutral) {
        text = Core::tr("{}, which this run cannot tell from 0. On a regular orbit it falls further as "
                        "the run gets longer.",
                        exponentText());
    } else if (kind != Verdict::Unknown) {
        const std::string time = roundedText(std::numbers::ln2 / std::abs(last.exponent.value), 3);
        text = kind == Verdict::Growing
                   ? Core::tr("{}: a small difference doubles every {} s.", exponentText(), time)
                   : Core::tr("{}: a small difference halves every {} s.", exponentText(), time);
    }
    const auto guard = lock();
    const char* gap = text.empty() ? "" : " ";
    if (ending_ == Ending::TooBusy) {
        text += Core::tr("{}The run was given up after {} s, because its events come too fast to follow.",
                         gap, roundedText(last.t, 3));
    } else if (ending_ == Ending::Stopped) {
        text += gap + stopReason_;
    }
    return text;
}

Summary LyapunovAnalysis::summary() const {
    constexpr std::array verdicts{"unknown", "erased", "neutral", "growing", "shrinking"};
    const Reading last = result();
    return {{"ball", static_cast<double>(middleBody())},
            {"duration", scenario().duration()},
            {"followed_until", last.t},
            {"lyapunov", last.exponent.value},
            {"error", last.exponent.error},
            {"differences", std::string(verdicts.at(static_cast<std::size_t>(verdict())))}};
}

std::vector<std::string> LyapunovAnalysis::columns() const {
    return {"t", "lyapunov", "error", "log10_growth"};
}

void LyapunovAnalysis::writeRows(const RowSink& sink) const {
    for (const Reading& reading : readings()) {
        if (std::isfinite(reading.exponent.value)) {
            sink({reading.t, reading.exponent.value, reading.exponent.error, reading.decades});
        }
    }
}

} // namespace bouncelab
