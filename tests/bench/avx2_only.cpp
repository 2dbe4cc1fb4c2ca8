// Preloaded into a program, this keeps its kernels from using AVX-512.

#include <hwy/targets.h>

namespace {

[[gnu::constructor]] void keepToAvx2() {
    hwy::DisableTargets(HWY_AVX3 | HWY_AVX3_DL);
}

} // namespace
