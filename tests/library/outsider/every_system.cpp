// Names each system that has moved after half a second, and tells the events of two balls that collide.
#include <bouncelab/bouncelab.h>

#include <cstdio>

int main() {
    for (const bouncelab::System& system : bouncelab::System::all()) {
        const bouncelab::Scenario scenario(system.name());
        bouncelab::Simulation simulation(scenario);
        simulation.advanceTo(0.5);
        if (simulation.state().kineticEnergy() > 0) {
            std::printf("%s ", system.name().c_str());
        }
    }
    bouncelab::Scenario arena("arena");
    arena.set("gravity", 0).set("collisions", "true").set("ball_radius", 0.1).set("start", "listed");
    arena.set("bodies", R"([{"x": 0.5, "y": 1.5}, {"x": 0, "y": 1.5, "vx": 1}])");
    bouncelab::Simulation pair(arena);
    for (const bouncelab::Event& event : pair.advanceAndListEvents(0.5)) {
        std::printf("%s@%.3f ", event.kind().c_str(), event.time());
    }
}
