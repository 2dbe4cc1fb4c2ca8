// What a map of outcomes says of its cells: their kinds, its finding, its summary and its rows.

#include "core/base/numbers.h"
#include "core/instruments/common/wording.h"
#include "core/instruments/outcomes/outcome_map.h"
#include "core/math/exponent.h"

#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {
namespace {

/// To the digit that tells places in a scene of this size apart.
std::string placeText(double metres, double size) {
    const double grain = std::pow(10.0, std::floor(std::log10(size)) - 2);
    std::string text = roundedText(std::round(metres / grain) * grain + 0.0, 6);
    return text.starts_with('-') ? "−" + text.substr(1) : text;
}

} // namespace

std::vector<OutcomeMap::Kind> OutcomeMap::possibleKinds() const {
    std::vector<Kind> all;
    const auto add = [&](double value, std::string name) {
        all.push_back({{value, value}, std::move(name)});
    };
    const double size = stage_->bounds().y.length();
    for (const Attractor& attractor : shown_) {
        const std::string height = placeText(attractor.centre.y, size);
        const std::string place = model().info.sidewaysColumn
                                      ? fmt::format("({}; {})", placeText(attractor.centre.x, size), height)
                                      : height;
        add(static_cast<double>(all.size() + 1),
            attractor.isRest ? Core::tr("Rest at {} m", place)
                             : Core::tr("{}-cycle at {} m", attractor.orbit.size(), place));
    }
    if (outcome_ == Outcome::Period) {
        for (const int period : {1, 2, 3, 4}) {
            add(period, Core::tr("Period {}", period));
        }
        all.push_back({{5, 8}, Core::tr("5 to 8")});
        all.push_back({{9, Settling::longestPeriod}, Core::tr("9 to {}", Settling::longestPeriod)});
    }
    for (const ExitPlace& exit : outcome_ == Outcome::Exit ? stage_->exits() : std::span<const ExitPlace>()) {
        add(static_cast<double>(exit.piece), exit.name.empty() ? Core::tr("Exit {}", exit.piece) : exit.name);
    }
    add(escaped, Core::tr("Escaped"));
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index].colour = index;
    }
    add(another, Core::tr("Another attractor"));
    add(undecided, outcome_ == Outcome::Exit ? Core::tr("Still inside") : Core::tr("Does not repeat"));
    return all;
}

std::vector<OutcomeMap::Kind> OutcomeMap::kinds() const {
    if (!hasKinds()) {
        return {};
    }
    const auto guard = lock();
    std::vector<Kind> all = possibleKinds();
    double runs = 0;
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        if (hasRun_[cell]) {
            ++runs;
            for (Kind& kind : all) {
                kind.share += kind.values.contains(grid_.values[cell]) ? 1 : 0;
            }
        }
    }
    std::erase_if(all, [](const Kind& kind) { return kind.share == 0; });
    for (Kind& kind : all) {
        kind.share /= runs;
    }
    return all;
}

OutcomeMap::Tally OutcomeMap::tally() const {
    Tally tally;
    const auto guard = lock();
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        tally.runs += hasRun_[cell] ? 1 : 0;
        if (const double value = grid_.values[cell]; hasRun_[cell] && std::isfinite(value)) {
            ++tally.valued;
            tally.chaotic += Exponent{value, errors_.values[cell]}.isClearlyPositive() ? 1 : 0;
            tally.range = {std::fmin(tally.range.low, value), std::fmax(tally.range.high, value)};
        }
    }
    return tally;
}

std::string OutcomeMap::finding() const {
    const Tally found = tally();
    if (found.runs == 0) {
        return progress() < 1 ? "" : Core::tr("No value in this region fits the other parameters.");
    }
    const std::string runs = countText(found.runs);
    const std::string cycles = countText(cycles_);
    if (hasKinds()) {
        std::vector<std::string> shares;
        for (const Kind& kind : kinds()) {
            shares.push_back(fmt::format("{}: {}%", kind.name, roundedText(100 * kind.share, 3)));
        }
        return Core::tr("{} runs of up to {} cycles. {}.", runs, cycles, fmt::join(shares, "; "));
    }
    const std::string blank = countText(found.runs - found.valued);
    if (outcome_ == Outcome::Exponent) {
        return Core::tr("{} runs: {} are chaotic, and the others regular or too short to tell in {} cycles.",
                        runs, countText(found.chaotic), cycles) +
               (found.valued < found.runs ? Core::tr(" {} are blank, since the ball sticks or leaves.", blank)
                                          : "");
    }
    return found.valued == found.runs
               ? Core::tr("{} runs.", runs)
               : Core::tr("{} runs: {} are blank, since they give no such value within {} cycles.", runs,
                          blank, cycles);
}

Summary OutcomeMap::summary() const {
    const Tally found = tally();
    const auto [x, y] = grid_.region;
    Summary summary{{"x", axes_[0].key()},
                    {"y", axes_[1].key()},
                    {"region", std::vector{x.low, x.high, y.low, y.high}},
                    {"colour", quantityOf(outcome_).key},
                    {"size", static_cast<double>(grid_.side)},
                    {"runs", static_cast<double>(found.runs)}};
    if (!hasKinds()) {
        summary.insert(summary.end(), {{"least", found.range.low}, {"greatest", found.range.high}});
        if (outcome_ == Outcome::Exponent) {
            summary.emplace_back("chaotic_runs", static_cast<double>(found.chaotic));
        }
        return summary;
    }
    std::vector<double> values;
    std::vector<double> shares;
    for (const Kind& kind : kinds()) {
        values.push_back(kind.values.low);
        shares.push_back(kind.share);
    }
    summary.insert(summary.end(), {{"kinds", values}, {"shares", shares}});
    if (attractors_) {
        std::vector<double> periods;
        std::vector<double> heights;
        const auto guard = lock();
        for (const Attractor& attractor : shown_) {
            periods.push_back(attractor.isRest ? 0 : static_cast<double>(attractor.orbit.size()));
            heights.push_back(attractor.centre.y);
        }
        summary.insert(summary.end(), {{"attractor_cycles", periods}, {"attractor_heights", heights}});
    }
    return summary;
}

std::vector<std::string> OutcomeMap::columns() const {
    const std::string key = quantity().key;
    std::vector<std::string> all{axes_[0].key(), axes_[1].key()};
    all.push_back(std::ranges::count(all, key) > 0 ? "measured_" + key : key);
    if (outcome_ == Outcome::Exponent) {
        all.emplace_back("error");
    }
    return all;
}

void OutcomeMap::writeRows(const RowSink& sink) const {
    const auto guard = lock();
    for (std::size_t cell = 0; cell < hasRun_.size(); ++cell) {
        const auto [x, y] = grid_.centreOf(cell);
        if (hasRun_[cell] && outcome_ == Outcome::Exponent) {
            sink({x, y, grid_.values[cell], errors_.values[cell]});
        } else if (hasRun_[cell]) {
            sink({x, y, grid_.values[cell]});
        }
    }
}

} // namespace bouncelab
