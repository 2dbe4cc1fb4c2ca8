// Built once for each target, which BOUNCELAB_FUZZ_TARGET names.
#include "tests/fuzz/targets.h"

#include "core/base/files.h"

#include <cstdint>
#include <filesystem>

/// Leaves the seeds in the target's corpus, since some of them are made and not stored.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const bouncelab::fuzz::Target target = bouncelab::fuzz::BOUNCELAB_FUZZ_TARGET();
    const std::string corpus = BOUNCELAB_CORPUS_DIR "/" + target.name;
    std::filesystem::create_directories(corpus);
    int count = 0;
    for (const std::string& seed : target.seeds()) {
        bouncelab::writeFile(corpus + "/seed-" + std::to_string(++count), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    bouncelab::fuzz::BOUNCELAB_FUZZ_TARGET().accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    static const std::vector<std::string> seeds = bouncelab::fuzz::BOUNCELAB_FUZZ_TARGET().seeds();
    if (seed % 2 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    std::mt19937 random(seed);
    std::string text(reinterpret_cast<const char*>(data), size);
    bouncelab::fuzz::reshape(text, seeds[random() % seeds.size()], random);
    return text.copy(reinterpret_cast<char*>(data), room);
}
