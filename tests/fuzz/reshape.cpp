#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>

namespace bouncelab::fuzz {
namespace {

struct Stretch {
    std::size_t start = 0;
    std::size_t length = 0;
};

Stretch anyLine(const std::string& text, std::mt19937& random) {
    const std::size_t place = random() % (text.size() + 1);
    const std::size_t start = place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
    return {start, std::min(text.find('\n', start), text.size()) + 1 - start};
}

Stretch anyNumber(const std::string& text, std::mt19937& random) {
    constexpr auto letters = "0123456789.eE+-";
    const std::size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
    if (digit == std::string::npos) {
        return {};
    }
    const std::size_t start = text.find_last_not_of(letters, digit) + 1;
    return {start, text.find_first_not_of(letters, digit) - start};
}

} // namespace

void reshape(std::string& text, const std::string& other, std::mt19937& random) {
    constexpr std::array edges{"0",   "-0.0", "1",     "-1",    "0.5",    "2",      "1e-9",
                               "1e6", "1e18", "-1e18", "1e-30", "1e-300", "5e-324", "1e300"};
    const Stretch line = anyLine(text, random);
    const Stretch number = anyNumber(text, random);
    const Stretch foreign = anyLine(other, random);
    switch (random() % 4) {
    case 0:
        text.erase(line.start, line.length);
        break;
    case 1:
        text.insert(line.start, other, foreign.start, foreign.length);
        break;
    default:
        text.replace(number.start, number.length, edges[random() % edges.size()]);
    }
}

} // namespace bouncelab::fuzz
