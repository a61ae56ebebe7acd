#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <string_view>

#include "poolscope/scenario/quantities.hpp"

// Numbers as a finding says them: rounded, and with their units.
namespace poolscope::findings {

/// "2.5", "1,200".
inline std::string number(double value) {
  return value < 9.95 ? fmt::format("{:.2g}", value) : format_count(std::llround(value));
}

/// "1 thread", "2.5 threads".
template <class Number>
std::string counted(Number count, std::string_view noun) {
  const std::string digits = number(static_cast<double>(count));
  return fmt::format("{} {}{}", digits, noun, digits == "1" ? "" : "s");
}

inline std::string percent(double share) { return number(100 * share) + "%"; }
inline std::string time_of(double seconds) { return format_seconds(seconds, 3); }
inline std::string time_of(Duration duration) { return format_duration(duration, 3); }
inline std::string named(std::string_view name) { return fmt::format("\"{}\"", name); }

}  // namespace poolscope::findings
