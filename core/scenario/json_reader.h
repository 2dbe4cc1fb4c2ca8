#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace bouncelab {

inline constexpr std::size_t mostJsonValues = 1'000'000;

/// Parses JSON that a person may have typed. Comments are skipped. A syntax error, a repeated key or
/// absurd size throws InputError, which gives the place and the cause in plain words.
nlohmann::ordered_json readJson(std::string_view text);

} // namespace bouncelab
