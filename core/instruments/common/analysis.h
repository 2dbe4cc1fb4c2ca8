#pragma once

#include "core/instruments/common/instrument.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <stop_token>

namespace bouncelab {

/// Named results, in order. A number that is not finite stands for "none".
using Summary = std::vector<std::pair<std::string, Value>>;
using RowSink = std::function<void(std::initializer_list<double>)>;

/// One instrument at work on one scenario. While a thread computes, others may read what there is so far.
/// The finished result depends on the scenario alone, which must have no throws. Constructors throw
/// InputError, with a remedy, where the instrument does not apply.
class Analysis {
public:
    virtual ~Analysis() = default;

    /// Does the work on all cores. Call it once. It returns within milliseconds of a request to stop.
    virtual void compute(const std::stop_token& stop) = 0;

    [[nodiscard]] const Instrument& instrument() const { return instrument_; }
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return static_cast<double>(done_) / static_cast<double>(total_); }
    /// Grows whenever there is more to see.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// The result in a sentence or two.
    [[nodiscard]] virtual std::string finding() const = 0;
    /// Whole sentences on what may spoil the result, or was asked for in vain.
    [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }
    [[nodiscard]] virtual Summary summary() const = 0;
    [[nodiscard]] virtual std::vector<std::string> columns() const = 0;
    virtual void writeRows(const RowSink& sink) const = 0;
    /// The parameters that play what the picture shows at a point, if it shows anything there.
    [[nodiscard]] virtual std::optional<Parameters> playAt(Point /*point*/) const { return std::nullopt; }
    /// The parameters that the picture runs through, so that their present values do not matter.
    [[nodiscard]] virtual std::vector<std::string> variedKeys() const { return {}; }

protected:
    /// A whole state is that of a lone body without waves.
    enum class Needs { WholeState, LoneBody, Nothing };

    /// Throws InputError if the scenario lacks what it needs.
    Analysis(const Instrument& instrument, Scenario scenario, Needs needs = Needs::WholeState);

    /// Waves and bodies that collide take much work for each cycle, though never without end.
    [[nodiscard]] bool isCostly() const { return model().info.hasWaves || scenario_.interacts(); }

    [[nodiscard]] const Model& model() const { return *scenario_.model; }
    [[nodiscard]] const Parameters& settings() const { return scenario_.analysis; }
    /// Guards whatever compute() writes and others read.
    [[nodiscard]] std::unique_lock<std::mutex> lock() const { return std::unique_lock(mutex_); }
    void expectWork(std::uint64_t units) { total_ = units; }
    void reportWork(std::uint64_t units) {
        done_ += units;
        ++revision_;
    }
    void finishWork() { reportWork(total_ - done_); }

private:
    const Instrument& instrument_;
    Scenario scenario_;
    mutable std::mutex mutex_;
    std::uint64_t total_ = 1;
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<std::uint64_t> revision_ = 0;
};

/// Throws InputError if a picture of `each` points for every one of `groups` would be too large to hold.
void checkPointCount(const Parameters& settings, NumberKey groups, NumberKey each,
                     std::size_t moreGroups = 0);

} // namespace bouncelab
