#include "core/analysis/growth.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t fewestSamples = 16;

double bellMean(std::span<const double> values) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double place = (static_cast<double>(i) + 0.5) / static_cast<double>(values.size());
        const double weight = place * place * (1 - place) * (1 - place);
        sum += weight * values[i];
        weights += weight;
    }
    return sum / weights;
}

/// Per step, between the first and the last `width` values.
double slopeOf(std::span<const double> logs, std::size_t width) {
    return (bellMean(logs.last(width)) - bellMean(logs.first(width))) /
           static_cast<double>(logs.size() - width);
}

/// The standard error of the mean slope, from its scatter between successive stretches.
double scatterOf(std::span<const double> logs, std::size_t width, double slope) {
    double squares = 0;
    double count = 0;
    for (std::size_t first = 0; first + 2 * width <= logs.size(); first += width) {
        const double miss = slopeOf(logs.subspan(first, 2 * width), width) - slope;
        squares += miss * miss;
        ++count;
    }
    return std::sqrt(squares / (count * (count - 1)));
}

} // namespace

std::unique_ptr<TangentFlow> genericFlow(const Model& model, const Parameters& parameters, std::size_t body) {
    State deviation{0.61, 0.37, 0.47, 0.29, 0.31, 0.23};
    std::fill(deviation.begin() + std::ssize(model.info().state), deviation.end(), 0);
    return model.tangentFlow(parameters, body, deviation);
}

Ending traceGrowth(TangentFlow& flow, double duration, std::size_t steps, Effort& effort,
                   const std::function<void(double)>& sink) {
    for (std::size_t step = 0; step <= steps; ++step) {
        const double t = duration * static_cast<double>(step) / static_cast<double>(steps);
        if (const Ending ending = effort.advance(flow, t); ending != Ending::Complete) {
            return ending;
        }
        const Deviation deviation = flow.deviation();
        double squares = 0;
        for (const double part : deviation.direction) {
            squares += part * part;
        }
        const double logSize = deviation.logScale + std::log(squares) / 2;
        if (!std::isfinite(logSize)) {
            return Ending::WipedOut;
        }
        sink(logSize);
    }
    return Ending::Complete;
}

Exponent exponentOf(std::span<const double> logs, double step, double cycle) {
    if (logs.size() < fewestSamples) {
        return {};
    }
    // A bell must span many cycles, but a wide one wastes data on a chaotic orbit.
    const auto count = static_cast<double>(logs.size());
    const auto width = static_cast<std::size_t>(std::clamp(20 * cycle / step, count / 16, 0.44 * count));
    const std::span<const double> kept = logs.subspan(width / 4);
    const double slope = slopeOf(kept, width);

    // Scatter shows the chance in a chaotic orbit. Drift shows an estimate that is still on its way, as on a
    // regular orbit, where it falls like 1/t.
    const std::size_t narrow = std::min(width, kept.size() / 4);
    const double drift = std::abs(slopeOf(kept.last(kept.size() / 2), narrow) - slope);
    return {slope / step, std::max(scatterOf(kept, narrow, slope), drift) / step};
}

} // namespace bouncelab
