#include "core/run/exit_row.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

// A row that is drawn by hand is neither quite straight nor quite free of overlaps.
constexpr double mostExitOverlap = 0.25; // of the narrower of two neighbours
constexpr double mostRowWander = 0.2;    // of the row's length
constexpr double sameExitWidth = 1.01;

std::vector<ExitRow::Bin> binsAlong(Interval Box::* along, Interval Box::* across,
                                    std::span<const ExitPlace> exits, const Census& census) {
    std::vector<ExitRow::Bin> bins;
    bins.reserve(exits.size());
    for (const ExitPlace& exit : exits) {
        bins.push_back({bins.size(), exit.box.*along, census.exits[bins.size()]});
    }
    std::ranges::sort(bins, {}, [](const ExitRow::Bin& bin) { return bin.sides.middle(); });
    const auto clash = [](const ExitRow::Bin& a, const ExitRow::Bin& b) {
        const double narrower = std::min(a.sides.length(), b.sides.length());
        return !(narrower > 0) || a.sides.high - b.sides.low > mostExitOverlap * narrower;
    };
    const auto level = [across](const ExitPlace& exit) { return (exit.box.*across).middle(); };
    const auto [lowest, highest] = std::ranges::minmax_element(exits, {}, level);
    const bool straight =
        level(*highest) - level(*lowest) <= mostRowWander * (bins.back().sides.high - bins.front().sides.low);
    return straight && std::ranges::adjacent_find(bins, clash) == bins.end() ? bins
                                                                             : std::vector<ExitRow::Bin>();
}

} // namespace

std::optional<ExitRow> ExitRow::of(std::span<const ExitPlace> exits, const Census& census) {
    if (exits.size() < fewestExits || exits.size() != census.exits.size()) {
        return std::nullopt;
    }
    if (auto bins = binsAlong(&Box::x, &Box::y, exits, census); !bins.empty()) {
        return ExitRow(std::move(bins), false);
    }
    if (auto bins = binsAlong(&Box::y, &Box::x, exits, census); !bins.empty()) {
        return ExitRow(std::move(bins), true);
    }
    return std::nullopt;
}

ExitRow::ExitRow(std::vector<Bin> bins, bool isUpright) : bins_(std::move(bins)), isUpright_(isUpright) {
    const auto widthOf = [](const Bin& bin) { return bin.sides.length(); };
    const auto [narrowest, widest] = std::ranges::minmax(bins_, {}, widthOf);
    hasEqualBins_ = widthOf(widest) <= sameExitWidth * widthOf(narrowest);
    double widths = 0;
    for (const Bin& bin : bins_) {
        widths += widthOf(bin);
        total_ += static_cast<double>(bin.count);
    }
    const double meanGap = (ends().length() - widths) / static_cast<double>(bins_.size() - 1);
    covered_ = widths / (ends().length() + meanGap);
    if (total_ == 0) {
        return;
    }
    for (const Bin& bin : bins_) {
        mean_ += static_cast<double>(bin.count) / total_ * bin.sides.middle();
    }
    double variance = 0;
    for (const Bin& bin : bins_) {
        variance += static_cast<double>(bin.count) / total_ * std::pow(bin.sides.middle() - mean_, 2);
    }
    spread_ = std::sqrt(variance);
}

double ExitRow::normalAt(double place) const {
    const double spreads = (place - mean_) / spread_;
    return total_ / covered_ * std::exp(-spreads * spreads / 2) / (spread_ * std::sqrt(2 * std::numbers::pi));
}

} // namespace bouncelab
