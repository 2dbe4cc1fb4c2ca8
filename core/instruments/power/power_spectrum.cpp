#include "core/instruments/power/power_spectrum.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/instruments/common/following.h"
#include "core/instruments/power/power_instrument.h"
#include "core/run/energy_shares.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>

namespace bouncelab {
namespace {

double powerIn(std::span<const Point> density) {
    return std::transform_reduce(density.begin(), density.end(), 0.0, std::plus(),
                                 [](Point point) { return point.y; });
}

} // namespace

std::vector<Quantity> powerChannelsOf(const Scenario& scenario) {
    const ModelInfo& info = scenario.model->info;
    std::vector<Quantity> all = info.state;
    const auto height = all.begin() + static_cast<std::ptrdiff_t>(info.heightColumn);
    std::rotate(all.begin(), height, height + 1);
    all.insert(all.end(), {{"energy", Core::phrase("Total energy"), info.energyUnit},
                           {"kinetic", Core::phrase("Kinetic energy"), info.energyUnit},
                           {"gravitational", Core::phrase("Gravitational energy"), info.energyUnit}});
    if (storesElasticEnergy(scenario)) {
        all.push_back({"elastic", Core::phrase("Elastic energy"), info.energyUnit});
    }
    return all;
}

PowerSpectrum::PowerSpectrum(const Scenario& scenario)
    : Analysis(powerInstrument(), scenario, Needs::Nothing) {
    constexpr std::size_t mostSamples = 4'000'000;
    const std::vector<Quantity> offered = powerChannelsOf(scenario);
    channel_ = offered[chosenQuantity(settings(), keys::power::channel, offered)];
    const double cycle = cycleOf(model(), scenario.parameters);
    const std::size_t each = settings().count(keys::power::samples);
    const std::size_t cycles = countOr(
        settings(), keys::power::cycles,
        isCostly() ? static_cast<std::size_t>(std::clamp(scenario.duration() / cycle, 8.0, 1024.0)) : 1024);
    if (cycles * each > mostSamples) {
        throw InputError(
            Core::tr(R"(These settings make {} samples, and the limit is {}. Lower "{}" or "{}".)",
                     cycles * each, mostSamples, keys::power::cycles.name(), keys::power::samples.name()));
    }
    step_ = cycle / static_cast<double>(each);
    dropped_ =
        each * countOr(settings(), keys::power::transient,
                       model().abilities.drivePeriod(scenario.parameters) > 0 && !isCostly() ? 200 : 0);
    // A power of two puts a drive's subharmonics on bins of their own.
    length_ = each * std::bit_floor(cycles / 4);
    total_ = cycles * each / (length_ / 2) * (length_ / 2);
    sums_.resize(length_ / 2 + 1);
    expectWork(total_);
}

double PowerSpectrum::valueIn(const Sample& sample) const {
    const std::vector<Quantity>& state = model().info.state;
    if (const auto column = std::ranges::find(state, channel_.key, &Quantity::key); column != state.end()) {
        return sample.state[static_cast<std::size_t>(column - state.begin())];
    }
    return channel_.key == "energy"    ? sample.energy.total()
           : channel_.key == "kinetic" ? sample.energy.kinetic
           : channel_.key == "elastic" ? sample.energy.elastic
                                       : sample.energy.gravitational;
}

void PowerSpectrum::compute(const std::stop_token& stop) {
    const auto body = model().startBodies(scenario().parameters, std::array{scenario().bodyCount() / 2});
    Effort effort(stop, isCostly() ? HUGE_VAL : static_cast<double>(dropped_ + total_));
    std::vector<double> stretch;
    for (std::size_t index = 0; index < total_; ++index) {
        const Ending ending = effort.advance(*body, static_cast<double>(dropped_ + index) * step_);
        if (ending == Ending::Cancelled) {
            return;
        }
        if (ending != Ending::Complete) {
            const auto guard = lock();
            endedAt_ = body->time();
            break;
        }
        stretch.push_back(valueIn(body->sample(0)));
        if (stretch.size() == length_) {
            addStretch(stretch);
            stretch.erase(stretch.begin(), stretch.begin() + std::ssize(stretch) / 2);
        }
        if (constexpr std::size_t batch = 64; (index + 1) % batch == 0 && index + 1 < total_) {
            reportWork(batch);
        }
    }
    finishWork();
}

void PowerSpectrum::addStretch(std::span<const double> samples) {
    const auto count = static_cast<double>(samples.size());
    const auto hann = [count](std::size_t i) {
        return 0.5 - 0.5 * std::cos(2 * std::numbers::pi * static_cast<double>(i) / count);
    };
    // The mean under the window, so that none of it leaks into the next bin.
    double mean = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        mean += hann(i) * (samples[i] - samples.front()) / (count / 2);
    }
    std::vector<double> weighted(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        weighted[i] = hann(i) * (samples[i] - samples.front() - mean);
    }
    std::vector<std::complex<double>> transform;
    Eigen::FFT<double>().fwd(transform, weighted);
    const double perBin = step_ / (3 * count / 8); // the window's squares add up to 3/8 of its length
    const auto guard = lock();
    for (std::size_t bin = 0; bin < sums_.size(); ++bin) {
        sums_[bin] += (bin == 0 || 2 * bin == samples.size() ? 1 : 2) * perBin * std::norm(transform[bin]);
    }
    size_ = std::max({size_, std::ranges::max(samples), -std::ranges::min(samples)});
    ++stretches_;
}

std::vector<Point> PowerSpectrum::density() const {
    const auto guard = lock();
    std::vector<Point> points;
    for (std::size_t bin = 1; stretches_ > 0 && bin < sums_.size(); ++bin) {
        points.push_back(
            {static_cast<double>(bin) * resolution(), sums_[bin] / static_cast<double>(stretches_)});
    }
    return std::sqrt(powerIn(points) * resolution()) > 1e-10 * size_ ? points : std::vector<Point>();
}

double PowerSpectrum::peakFrequency() const {
    const std::vector<Point> all = density();
    const auto peak = std::ranges::max_element(all, {}, &Point::y);
    if (peak - all.begin() < 2 || all.end() - peak < 2) {
        return NAN;
    }
    // Under a Hann window, a line that lies d bins off has these three amplitudes in a ratio that gives d.
    const double below = std::sqrt(peak[-1].y);
    const double above = std::sqrt(peak[1].y);
    return peak->x + 2 * (above - below) / (below + 2 * std::sqrt(peak->y) + above) * resolution();
}

std::string PowerSpectrum::finding() const {
    if (density().empty()) {
        const auto guard = lock();
        return progress() < 1 || stretches_ == 0
                   ? ""
                   : Core::tr("This channel does not change, but for rounding.");
    }
    const double peak = peakFrequency();
    if (std::isnan(peak)) {
        return Core::tr("The power is greatest at an end of the spectrum, so no frequency stands out.");
    }
    // Under a Hann window, a line keeps all but a thousandth of its power within two bins.
    const auto powerNear = [&, all = density()](double bins) {
        return std::transform_reduce(all.begin(), all.end(), 0.0, std::plus(), [&](Point point) {
            return std::abs(point.x - peak) <= bins * resolution() ? point.y : 0;
        });
    };
    if (powerNear(2.5) < 0.8 * powerNear(12)) {
        return Core::tr("The power is greatest near {} Hz, in a band and not a sharp line.",
                        roundedText(peak, 2));
    }
    const int digits = std::clamp(static_cast<int>(std::log10(peak / resolution())) + 2, 2, 8);
    return Core::tr("The strongest frequency is {} Hz, a period of {} s. Frequencies are {} Hz apart.",
                    roundedText(peak, digits), roundedText(1 / peak, digits), roundedText(resolution(), 2));
}

std::vector<std::string> PowerSpectrum::warnings() const {
    const std::vector<Point> all = density();
    std::vector<std::string> doubts;
    if (powerIn(std::span(all).last(all.size() / 4)) > 0.01 * powerIn(all)) {
        doubts.push_back(
            Core::tr("Much power lies near the highest frequency, so higher ones fold back into the "
                     "spectrum. Take more samples in each cycle."));
    }
    if (const auto guard = lock(); !std::isnan(endedAt_)) {
        doubts.push_back(Core::tr("The motion could not be followed beyond {} s.", roundedText(endedAt_)));
    }
    return doubts;
}

Summary PowerSpectrum::summary() const {
    const double peak = peakFrequency();
    const double variance = powerIn(density()) * resolution();
    const auto guard = lock();
    return {{"channel", channel_.key},
            {"peak_frequency", peak},
            {"variance", stretches_ > 0 ? variance : NAN},
            {"resolution", resolution()},
            {"highest_frequency", 0.5 / step_},
            {"stretches", static_cast<double>(stretches_)}};
}

void PowerSpectrum::writeRows(const RowSink& sink) const {
    for (const Point point : density()) {
        sink({point.x, point.y});
    }
}

} // namespace bouncelab
