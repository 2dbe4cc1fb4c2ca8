// The long form of the test that closed outlines lose no ball: arena_leaks [BOUNCES [FIRST_SEED
// [no-curves | friction | collisions]]].

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "tests/support/gases.h"

#include <mutex>

int main(int count, char** words) {
    using namespace bouncelab;
    const double wanted = count > 1 ? plainNumber(words[1]).value_or(0) : 1e9;
    auto seed = static_cast<std::uint64_t>(count > 2 ? plainNumber(words[2]).value_or(0) : 0);
    const std::uint64_t firstSeed = seed;
    const std::string_view kind = count > 3 ? words[3] : "";
    std::mutex mutex;
    std::uint64_t events = 0;
    int faults = 0;
    int stops = 0;
    inPipeline([&]() -> std::function<void()> {
        const std::scoped_lock lock(mutex);
        if (static_cast<double>(events) >= wanted) {
            return {};
        }
        return [&, own = seed++] {
            testing::RandomOutline outline(own, kind != "no-curves");
            const auto outcome =
                kind == "collisions"
                    ? testing::RandomGas(own).run(60, 50'000)
                    : (kind == "friction" ? outline.roughen() : outline).run(20, kind.empty() ? 50 : 500);
            const std::scoped_lock report(mutex);
            events += outcome.events;
            faults += outcome.fault.empty() ? 0 : 1;
            stops += outcome.stop.empty() ? 0 : 1;
            if (own % 500 == 0) {
                fmt::print(stderr, "at seed {}: {} events\n", own, events);
            }
            if (!outcome.fault.empty() || !outcome.stop.empty()) {
                fmt::print(stderr, "seed {}: {}{}\n", own, outcome.fault, outcome.stop);
            }
        };
    });
    fmt::print("{} events in {} outlines: {} faults, {} runs stopped\n", events, seed - firstSeed, faults,
               stops);
    return faults > 0 ? 1 : 0;
}
