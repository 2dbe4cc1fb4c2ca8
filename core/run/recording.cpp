#include "core/run/recording.h"

#include <algorithm>

namespace bouncelab {
namespace {

template <class Item>
void dropAfter(std::deque<Item>& items, std::size_t keptAtFront, std::size_t capacity) {
    if (items.size() > capacity) {
        const auto from = items.begin() + static_cast<std::ptrdiff_t>(keptAtFront);
        items.erase(from, from + static_cast<std::ptrdiff_t>(items.size() - capacity));
    }
}

} // namespace

std::array<double, ChannelCount> channelsOf(const Sample& sample, double startEnergy) {
    std::array<double, ChannelCount> values{};
    std::ranges::copy(sample.state, values.begin());
    const Energy& energy = sample.energy;
    values[KineticChannel] = energy.kinetic;
    values[GravitationalChannel] = energy.gravitational;
    values[ElasticChannel] = energy.elastic;
    values[WavesChannel] = energy.waves;
    values[BodyChannel] = energy.kinetic + energy.gravitational;
    values[TotalChannel] = energy.total();
    values[WorkChannel] = energy.work;
    values[LostChannel] = startEnergy + energy.work - energy.total();
    values[RotationChannel] = energy.rotational;
    return values;
}

void BodyRecord::trim() {
    dropAfter(recent, 0, recentCapacity);
    dropAfter(bounces, bounceCapacity / 2, bounceCapacity);
    dropAfter(marks, 0, markCapacity);
}

void BodyRecord::append(const BodyRecord& later) {
    for (std::size_t channel = 0; channel < ChannelCount; ++channel) {
        channels[channel].add(later.channels[channel].points());
    }
    recent.insert(recent.end(), later.recent.begin(), later.recent.end());
    bounces.insert(bounces.end(), later.bounces.begin(), later.bounces.end());
    marks.insert(marks.end(), later.marks.begin(), later.marks.end());
    trim();
}

void Recording::append(const Recording& later) {
    if (later.refollowed) {
        refollow();
    }
    meanDivergence.add(later.meanDivergence.points());
    world.resize(std::max(world.size(), later.world.size()));
    for (std::size_t i = 0; i < later.world.size(); ++i) {
        world[i].add(later.world[i].points());
    }
    for (std::size_t i = 0; i < gas.size(); ++i) {
        gas[i].add(later.gas[i].points());
    }
    for (std::size_t i = 0; i < impulse.size(); ++i) {
        impulse[i].add(later.impulse[i].points());
    }
    lacksTwin = lacksTwin || later.lacksTwin;
    body.append(later.body);
    pairDivergence.add(later.pairDivergence.points());
    for (const auto& [choice, curve] : later.comparisons) {
        comparisons[choice].add(curve.points());
    }
    trustHorizon = trustHorizon ? trustHorizon : later.trustHorizon;
    pinned.resize(std::max(pinned.size(), later.pinned.size()));
    for (std::size_t i = 0; i < later.pinned.size(); ++i) {
        pinned[i].append(later.pinned[i]);
    }
}

void Recording::refollow() {
    refollowed = true;
    body = {};
    pairDivergence = {};
    lacksTwin = false;
    impulse = {};
    comparisons.clear();
    trustHorizon.reset();
    pinned.clear();
}

} // namespace bouncelab
