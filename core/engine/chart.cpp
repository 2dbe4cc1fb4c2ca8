#include "core/engine/chart.h"

#include "core/engine/model.h"

namespace bouncelab {

std::vector<Chart> chartsOf(const ModelInfo& info) {
    std::vector<Chart> charts{
        {"height", Core::phrase("Height"), Core::phrase("&Height"),
         Core::phrase("Show the chart of height against time."), plot::Height{}, true},
        {"divergence", Core::phrase("Divergence"), Core::phrase("&Divergence"),
         Core::phrase("Show how fast neighbouring starts part."), plot::Divergence{}, true},
        {"velocity", Core::phrase("Velocity"), Core::phrase("&Velocity"),
         Core::phrase("Show the chart of vertical velocity against time."),
         plot::Column{info.velocityColumn}},
        {"energy", Core::phrase("Energy"), Core::phrase("&Energy"),
         Core::phrase("Show the chart of energies against time."), plot::Energies{}},
        {"phase", Core::phrase("Phase portrait"), Core::phrase("&Phase Portrait"),
         Core::phrase("Show vertical velocity against height."),
         plot::Portrait{info.heightColumn, info.velocityColumn}},
    };
    if (info.sidewaysColumn) {
        charts.push_back({"sideways", Core::phrase("Sideways position"), Core::phrase("&Sideways Position"),
                          Core::phrase("Show the chart of x against time."),
                          plot::Column{*info.sidewaysColumn}});
    }
    if (info.sidewaysColumn && info.depthColumn) {
        charts.push_back({"above", Core::phrase("From above"), Core::phrase("From Ab&ove"),
                          Core::phrase("Show the ball's path as it is seen from above."),
                          plot::Portrait{*info.sidewaysColumn, *info.depthColumn, true}});
    }
    charts.insert(charts.end(), info.charts.begin(), info.charts.end());
    return charts;
}

} // namespace bouncelab
