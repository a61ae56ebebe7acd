#pragma once

#include <cstdint>
#include <string>

#include "poolscope/scenario/scenario.hpp"

namespace poolscope::testing {

/// A small scenario that uses whatever pools, steps, arrivals and actions its seed picks. One that
/// is `fork_join_only` has nothing in it that can deadlock.
std::string random_scenario(std::uint64_t seed, Engine engine, bool fork_join_only);

}  // namespace poolscope::testing
