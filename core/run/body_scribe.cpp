#include "core/run/body_scribe.h"

namespace bouncelab {

BodyScribe::BodyScribe(const Model& model, const Parameters& parameters)
    : log_(model.abilities.bounceLog(parameters)) {
    for (std::size_t channel = 0; channel < ChannelCount; ++channel) {
        const bool exists = channel == WavesChannel || channel == BodyChannel ? model.info.hasWaves
                            : channel == RotationChannel
                                ? model.abilities.spins(parameters)
                                : channel < model.info.state.size() || channel >= KineticChannel;
        if (exists) {
            channels_.push_back(channel);
        }
    }
}

void BodyScribe::store(const Sample& sample, BodyRecord& record) const {
    const auto values = channelsOf(sample, startEnergy_);
    for (const std::size_t channel : channels_) {
        record.channels[channel].add({sample.t, values[channel]});
    }
    record.recent.push_back(sample);
}

void BodyScribe::storeSample(const Sample& sample, BodyRecord& record) const {
    if (sample.t != lastEvent_ || sample.t == 0) {
        store(sample, record);
    }
}

void BodyScribe::storeEvents(std::span<const Event> events, std::size_t body, const Stage* stage,
                             BodyRecord& record) {
    for (const Event& event : events) {
        if (auto cells = log_ && (event.body == body || wantsAllBodies()) ? log_->add(event) : std::nullopt) {
            record.bounces.push_back({++rows_, std::move(*cells)});
        }
        if (event.body != body) {
            continue;
        }
        store(event.before, record);
        store(event.after, record);
        lastEvent_ = event.after.t;
        if (stage != nullptr) {
            for (const Point place : stage->marks(event)) {
                record.marks.push_back({event.after.t, place});
            }
        }
    }
}

} // namespace bouncelab
