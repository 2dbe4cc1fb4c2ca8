#include "core/base/large_vector.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bouncelab {
namespace {

constexpr std::size_t cacheLine = 64;
constexpr std::size_t hugePage = std::size_t{2} << 20U;

std::align_val_t alignmentFor(std::size_t bytes) {
    return std::align_val_t{bytes < hugePage ? cacheLine : hugePage};
}

} // namespace

void* allocateLarge(std::size_t bytes) {
    void* const memory = ::operator new(bytes, alignmentFor(bytes));
#ifdef __linux__
    if (bytes >= hugePage) {
        madvise(memory, bytes, MADV_HUGEPAGE); // only a hint, so failure does not matter
    }
#endif
    return memory;
}

void freeLarge(void* memory, std::size_t bytes) noexcept {
    ::operator delete(memory, alignmentFor(bytes));
}

} // namespace bouncelab
