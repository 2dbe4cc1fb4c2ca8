#include "core/instruments/bifurcation/sweep.h"

#include "core/base/errors.h"
#include "core/base/translation.h"
#include "core/instruments/common/following.h"

namespace bouncelab {

Parameters Sweep::pinnedIn(const Parameters& settings) const {
    return bifurcationAxis.pinnedIn(settings, *this).with(keys::bifurcation::channel, channel.quantity.key);
}

std::vector<SweepChannel> channelsOf(const Scenario& scenario, const Varied& range) {
    const Model& model = *scenario.model;
    const ModelInfo& info = model.info;
    std::vector<SweepChannel> channels;
    std::size_t leading = info.heightColumn;
    // The sweep itself may switch on the drive that a section needs.
    const std::string& key = range.parameter->key;
    for (const Parameters& tried : {scenario.parameters, scenario.parameters.with(key, range.to),
                                    scenario.parameters.with(key, range.from)}) {
        const Parameters parameters = alone(model, tried);
        if (const auto section =
                model.check(parameters).empty() ? model.abilities.section(parameters) : nullptr) {
            if (section->period() == 0) { // otherwise it only repeats the state
                channels = {{section->vertical(), SweepChannel::Source::SectionVertical},
                            {section->horizontal(), SweepChannel::Source::SectionHorizontal}};
            } else if (info.sidewaysColumn &&
                       section->horizontal().key == info.state[*info.sidewaysColumn].key) {
                leading = *info.sidewaysColumn;
            }
            break;
        }
    }
    channels.push_back({info.state[leading], SweepChannel::Source::Column, leading});
    for (std::size_t column = 0; column < info.state.size(); ++column) {
        if (column != leading) {
            channels.push_back({info.state[column], SweepChannel::Source::Column, column});
        }
    }
    channels.push_back(
        {{"energy", Core::phrase("Energy"), info.energyUnit}, SweepChannel::Source::TotalEnergy});
    return channels;
}

Sweep sweepOf(const Scenario& scenario) {
    Sweep sweep{bifurcationAxis.of(scenario)};
    const std::string& wanted = scenario.analysis.text(keys::bifurcation::channel);
    std::vector<std::string> keys;
    for (const SweepChannel& channel : channelsOf(scenario, sweep)) {
        if (wanted.empty() || channel.quantity.key == wanted) {
            sweep.channel = channel;
            return sweep;
        }
        keys.push_back(channel.quantity.key);
    }
    throw InputError("\"bifurcation_channel\": " + unknownWord(Core::tr("channel"), wanted, keys));
}

} // namespace bouncelab
