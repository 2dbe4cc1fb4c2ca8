#pragma once

#include <array>
#include <cstddef>
#include <cstring>

namespace bouncelab {

/// Sets out[i] = valueAt(i). It goes in blocks of a fixed length, which compilers turn into vector
/// instructions even at -O2, provided that `valueAt` captures by value and does not branch.
template <class Value, class Function>
void fillRow(Value* out, std::size_t count, Function valueAt) {
    constexpr std::size_t length = 16;
    std::size_t done = 0;
    for (; done + length <= count; done += length) {
        std::array<Value, length> block;
        for (std::size_t i = 0; i < length; ++i) {
            block[i] = static_cast<Value>(valueAt(done + i));
        }
        std::memcpy(out + done, block.data(), sizeof block);
    }
    for (; done < count; ++done) {
        out[done] = static_cast<Value>(valueAt(done));
    }
}

} // namespace bouncelab
