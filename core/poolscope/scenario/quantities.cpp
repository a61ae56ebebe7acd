#include "poolscope/scenario/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <stdexcept>

#include "poolscope/scenario/limits.hpp"

namespace poolscope {
namespace {

struct Unit {
  double nanoseconds;
  std::array<std::string_view, 7> spellings;
};

// The two micro signs are different characters: U+00B5 and U+03BC.
constexpr std::array<Unit, 6> units{{
    {1, {"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}},
    {1e3, {"µs", "μs", "us", "usec", "micros", "microsecond", "microseconds"}},
    {1e6, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
    {1e9, {"s", "sec", "secs", "second", "seconds"}},
    {60e9, {"min", "mins", "minute", "minutes"}},
    {3600e9, {"h", "hr", "hrs", "hour", "hours"}},
}};

std::optional<double> find_unit(std::string_view word) {
  for (const Unit& unit : units) {
    if (!word.empty() && std::ranges::count(unit.spellings, word) > 0) return unit.nanoseconds;
  }
  return std::nullopt;
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw std::invalid_argument(fmt::format("\"{}\" {}", text, cause));
}

struct Quantity {
  double number = 0;
  std::string unit;
};

Quantity split_quantity(std::string_view text, std::string_view kind_with_example) {
  std::string plain = boost::to_lower_copy(std::string(text), std::locale::classic());
  for (const std::string_view blank : {"\u00a0", "\u202f", "\t"})
    boost::replace_all(plain, blank, " ");
  std::erase(plain, '_');
  boost::trim(plain);
  if (plain.find(',') != std::string::npos) {
    refuse(text, "has a comma, which could mean decimals or thousands; write 1.5 or 1500");
  }

  Quantity quantity;
  const char* const last = plain.data() + plain.size();
  const auto [end, error] = std::from_chars(plain.data(), last, quantity.number);
  if (error != std::errc{} || !std::isfinite(quantity.number)) {
    refuse(text, fmt::format("is not {}", kind_with_example));
  }
  if (quantity.number < 0) refuse(text, "is negative");
  quantity.unit.assign(end, last);
  std::erase(quantity.unit, ' ');
  return quantity;
}

}  // namespace

Duration parse_duration(std::string_view text) {
  const auto [number, word] = split_quantity(text, "a duration such as \"40ms\"");
  if (word.empty() && number == 0) return {};
  const std::optional<double> unit = find_unit(word);
  if (!unit) refuse(text, "needs one of the units ns, us, ms, s or min, as in \"40ms\"");
  const Duration duration = from_nanoseconds(number * *unit);
  if (duration > limits::duration) {
    refuse(text, fmt::format("is over the limit of {} years", limits::duration.count()));
  }
  return duration;
}

double parse_rate(std::string_view text) {
  const auto [number, word] = split_quantity(text, "a rate such as \"200/s\"");
  std::optional<double> unit;
  for (const std::string_view per : {"/", "per", "req/", "requests/"}) {
    if (word.starts_with(per)) unit = find_unit(std::string_view(word).substr(per.size()));
  }
  if (word == "rps" || word == "hz") unit = 1e9;
  if (!unit) refuse(text, "needs a unit of time, as in \"200/s\" or \"30/min\"");
  return number * 1e9 / *unit;
}

std::string format_seconds(double seconds, int digits) {
  if (seconds == 0) return "0 s";
  const auto decimals = [digits](double number) {
    return digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(number))));
  };
  // Rounding comes first, so that 999.99 ms is "1 s".
  const double scale = std::pow(10.0, decimals(seconds * 1e9));
  const double nanoseconds = std::round(seconds * 1e9 * scale) / scale;
  const Unit* unit = units.data();
  for (const Unit& larger : std::span(units).first(4)) {
    if (std::abs(nanoseconds) >= larger.nanoseconds * (1 - 1e-12)) unit = &larger;
  }
  const double number = nanoseconds / unit->nanoseconds;
  std::string text = fmt::format("{:.{}f}", number, std::max(0, decimals(number)));
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return fmt::format("{} {}", text, unit->spellings.front());
}

std::string format_duration(Duration duration, int digits) {
  return format_seconds(to_seconds(duration), digits);
}

std::string format_count(std::int64_t count) {
  // Unsigned, since the most negative count has no opposite.
  const auto bits = static_cast<std::uint64_t>(count);
  return (count < 0 ? "-" : "") + fmt::to_string(fmt::group_digits(count < 0 ? 0 - bits : bits));
}

Duration from_nanoseconds(double nanoseconds) {
  constexpr double largest = 9e18;
  return Duration(std::llround(std::clamp(nanoseconds, 0.0, largest)));
}

}  // namespace poolscope
