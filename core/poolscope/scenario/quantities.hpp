#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "poolscope/runtime/time.hpp"

// Durations, rates and counts as people write and read them.
namespace poolscope {

/// "40ms", "0.5 sec", "40µs". Throws `std::invalid_argument` with the cause.
Duration parse_duration(std::string_view text);
/// "200/s", "3 per min"; the result is per second. Throws `std::invalid_argument` with the cause.
double parse_rate(std::string_view text);

/// Rounded to that many significant digits, in the unit that suits it: "212.4 ms".
std::string format_duration(Duration duration, int digits = 4);
std::string format_seconds(double seconds, int digits = 4);
/// "1,024".
std::string format_count(std::int64_t count);

/// Rounds to the clock's tick, and saturates.
Duration from_nanoseconds(double nanoseconds);

}  // namespace poolscope
