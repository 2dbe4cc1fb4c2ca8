// Drops a ball from 2 m, and prints its bounces in the first 3 s.
#include <bouncelab/bouncelab.h>

#include <cstdio>

int main() {
    try {
        bouncelab::Scenario scenario("floor");
        scenario.set("height", 2).set("gravity", 9.81).set("restitution", 0.8);

        bouncelab::Simulation simulation(scenario);
        simulation.advanceTo(3, [](const bouncelab::Event& event) {
            std::printf("%s at %.6f s, leaving at %.6f m/s\n", event.kind().c_str(), event.time(),
                        event.after()["velocity"]);
        });
        std::printf("energy at 3 s: %.6f J/kg\n", simulation.state().energy());
    } catch (const bouncelab::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
