#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>

namespace bouncelab {

inline void reportEvents(benchmark::State& state, std::uint64_t events) {
    state.counters["per_event"] = benchmark::Counter(
        static_cast<double>(events), benchmark::Counter::kIsRate | benchmark::Counter::kInvert);
}

inline void once(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

} // namespace bouncelab
