#pragma once

#include <compare>
#include <cstdint>

#include "poolscope/runtime/time.hpp"

namespace poolscope::detail {

/// Where a task stands in a queue that is ordered by due time or by priority.
struct Place {
  Instant due;
  int priority = 0;
  /// From 1, so that a default place is nobody's.
  std::uint64_t arrival = 0;

  auto operator<=>(const Place&) const = default;
};

}  // namespace poolscope::detail
