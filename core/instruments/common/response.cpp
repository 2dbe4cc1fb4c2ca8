#include "core/instruments/common/response.h"

#include "core/engine/impact.h"
#include "core/instruments/common/settling.h"
#include "core/run/swings.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <utility>

namespace bouncelab {
namespace {

/// With these, the cubics between samples give an amplitude to about nine digits.
constexpr std::size_t stepsInCycle = 256;

/// Reports a body at even steps, and on both sides of each event.
class CloseWatch {
public:
    CloseWatch(Simulation& body, double cycle, std::size_t cycles, const std::stop_token& stop)
        : body_(body), start_(body.time()), step_(cycle / stepsInCycle), steps_(cycles * stepsInCycle),
          effort_(stop, static_cast<double>(steps_)) {}

    /// Takes one step. False at the end, or if the body cannot be followed.
    bool next(const SampleSink& sink, const EventSink& onEvent = {}) {
        if (taken_ == 0) {
            sink(body_.sample(0));
        }
        const auto report = [&](const Event& event) {
            sink(event.before);
            const bool goesOn = !onEvent || onEvent(event);
            sink(event.after);
            return goesOn;
        };
        if (taken_ == steps_) {
            return false;
        }
        ++taken_;
        if (effort_.advance(body_, start_ + static_cast<double>(taken_) * step_, report) !=
            Ending::Complete) {
            return false;
        }
        sink(body_.sample(0));
        return true;
    }

    [[nodiscard]] bool isAtEnd() const {
        return body_.time() >= start_ + static_cast<double>(steps_) * step_;
    }

private:
    Simulation& body_;
    double start_;
    double step_;
    std::size_t steps_;
    std::size_t taken_ = 0;
    Effort effort_;
};

class ResponseMeter {
public:
    ResponseMeter(const Model& model, const Parameters& parameters, std::size_t column, std::size_t cycles,
                  std::stop_token stop)
        : model_(model), parameters_(parameters), column_(column), cycles_(cycles), stop_(std::move(stop)),
          cycle_(cycleOf(model, parameters)),
          body_(model.startBodies(parameters, std::array{model.bodyCount(parameters) / 2})) {}

    Unsettled unsettled() { return {body_.get(), &parameters_}; }

    Measured lasting(Response response, const Settling& settled) {
        if (settled.ending != Ending::Complete) {
            return {};
        }
        Measured measured{.isSteady = !settled.orbit.empty(), .last = body_->sample(0).state};
        const std::size_t period = measured.isSteady ? settled.orbit.size() : Settling::longestPeriod;
        TurnFinder finder(model_, column_);
        std::complex<double> harmonic;
        Interval reach{HUGE_VAL, -HUGE_VAL};
        const auto include = [&](double value) {
            reach = {std::min(reach.low, value), std::max(reach.high, value)};
        };
        CloseWatch watch(*body_, cycle_, period, stop_);
        for (std::size_t step = 1; watch.next([&](const Sample& sample) { finder.add(sample); }); ++step) {
            const double value = body_->sample(0).state[column_];
            include(value);
            harmonic +=
                value * std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(step) / stepsInCycle);
        }
        for (const Turn& turn : finder.turns()) {
            include(turn.value);
        }
        if (!watch.isAtEnd()) {
            return {};
        }
        if (response == Response::Amplitude) {
            measured.value = reach.length() / 2;
        } else if (response == Response::Period && measured.isSteady) {
            measured.value = static_cast<double>(period) * cycle_;
        } else if (response == Response::PhaseLag && reach.length() > 0) {
            // sin(ωt − lag)·e^(iωt) has the mean i·e^(i·lag)/2. A lag near π must not flip to −π.
            const double lag = std::arg(harmonic / std::complex(0.0, 1.0));
            measured.value = lag < -std::numbers::pi / 2 ? lag + 2 * std::numbers::pi : lag;
        }
        return measured;
    }

    Measured firstSwingOf(Response response) {
        constexpr std::size_t enoughTurns = 50; // for three periods of eight crests
        TurnFinder finder(model_, column_);
        CloseWatch watch(*body_, cycle_, cycles_, stop_);
        std::optional<Swing> swing;
        std::size_t known = 0;
        while (watch.next([&](const Sample& sample) { finder.add(sample); }) &&
               finder.turns().size() < enoughTurns) {
            if (std::exchange(known, finder.turns().size()) != finder.turns().size()) {
                swing = firstSwing(finder.turns());
            }
            if (swing && swing->isSteady) {
                break;
            }
        }
        if (!swing) {
            return {};
        }
        return {response == Response::Period ? swing->period : swing->amplitude, swing->isSteady};
    }

    Measured rebound() {
        const auto log = model_.abilities.bounceLog(parameters_);
        TurnFinder finder(model_, model_.info.heightColumn);
        std::optional<std::size_t> turnsBefore;
        std::optional<double> restsAt;
        const auto note = [&](const Event& event) {
            if (!turnsBefore && isImpact(event, log.get())) {
                turnsBefore = finder.turns().size();
            }
            if (!restsAt && isRest(event)) {
                restsAt = event.after.state[model_.info.heightColumn];
            }
            return true;
        };
        for (CloseWatch watch(*body_, cycle_, cycles_, stop_);
             watch.next([&](const Sample& sample) { finder.add(sample); }, note);) {
            const auto later = std::span(finder.turns()).subspan(turnsBefore.value_or(finder.turns().size()));
            if (const auto crest = std::ranges::find_if(later, &Turn::isCrest); crest != later.end()) {
                return {crest->value};
            }
            if (restsAt) {
                return {*restsAt};
            }
        }
        return {};
    }

    Measured timeToRest() {
        Measured measured;
        if (std::ranges::count(model_.info.eventKinds, "rest") > 0) {
            const auto length = static_cast<double>(cycles_);
            Effort(stop_, length).advance(*body_, length * cycle_, [&](const Event& event) {
                measured.value = isRest(event) ? event.after.t : measured.value;
                return !isRest(event);
            });
            return measured;
        }
        // A swing only fades. It is over when it has stayed slow for as long again.
        const std::size_t rate = model_.info.rateColumn(column_).value();
        double fastest = 0;
        Point latest; // (time, speed)
        double lastFast = 0;
        const auto note = [&](const Sample& sample) {
            const Point now{sample.t, std::abs(sample.state[rate])};
            fastest = std::max(fastest, now.y);
            if (const double slow = restingShare * fastest; now.y > slow) {
                lastFast = now.x;
            } else if (latest.y > slow) {
                lastFast = std::lerp(latest.x, now.x, (latest.y - slow) / (latest.y - now.y));
            }
            latest = now;
        };
        for (CloseWatch watch(*body_, cycle_, cycles_, stop_); watch.next(note);) {
            if (latest.x > 2 * (lastFast + cycle_)) {
                return {lastFast};
            }
        }
        return {};
    }

private:
    [[nodiscard]] bool isRest(const Event& event) const {
        return model_.info.eventKinds[event.kind] == "rest";
    }

    const Model& model_;
    const Parameters& parameters_;
    std::size_t column_;
    std::size_t cycles_;
    std::stop_token stop_;
    double cycle_;
    std::unique_ptr<Simulation> body_;
};

} // namespace

Quantity quantityOf(Response response, const std::string& unit) {
    const std::array<Quantity, 5> all{{{"period", Core::phrase("Period"), "s"},
                                       {"amplitude", Core::phrase("Amplitude"), unit},
                                       {"phase_lag", Core::phrase("Phase lag"), "rad"},
                                       {"rebound_height", Core::phrase("Rebound height"), "m"},
                                       {"time_to_rest", Core::phrase("Time to rest"), "s"}}};
    return all.at(static_cast<std::size_t>(response));
}

bool hasResponse(const Model& model, const Parameters& parameters, Response response) {
    const bool isDriven = model.abilities.drivePeriod(parameters) > 0;
    const bool hasImpacts = model.abilities.bounceLog(parameters) != nullptr;
    return response == Response::PhaseLag        ? isDriven && !hasImpacts
           : response == Response::ReboundHeight ? hasImpacts
                                                 : response != Response::TimeToRest || !isDriven;
}

std::vector<Measured> measureResponses(const Model& model, std::span<const Parameters> starts,
                                       Response response, std::size_t column, std::size_t cycles,
                                       const std::stop_token& stop) {
    std::vector<Measured> measured(starts.size());
    std::vector<std::pair<Measured*, ResponseMeter>> driven;
    std::vector<Unsettled> runs;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (!hasResponse(model, starts[i], response)) {
            continue;
        }
        ResponseMeter meter(model, starts[i], column, cycles, stop);
        if (response == Response::ReboundHeight) {
            measured[i] = meter.rebound();
        } else if (response == Response::TimeToRest) {
            measured[i] = meter.timeToRest();
        } else if (model.abilities.drivePeriod(starts[i]) > 0) {
            runs.push_back(meter.unsettled());
            driven.emplace_back(&measured[i], std::move(meter));
        } else {
            measured[i] = meter.firstSwingOf(response);
        }
    }
    const std::vector<Settling> settled = settle(model, runs, cycles, 1e-10, stop);
    for (std::size_t i = 0; auto& [result, meter] : driven) {
        *result = meter.lasting(response, settled[i++]);
    }
    return measured;
}

Measured measureResponse(const Model& model, const Parameters& parameters, Response response,
                         std::size_t column, std::size_t cycles, const std::stop_token& stop) {
    return measureResponses(model, std::span(&parameters, 1), response, column, cycles, stop).front();
}

} // namespace bouncelab
