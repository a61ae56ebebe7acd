#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

namespace poolscope::bench {

struct Entrant {
  std::string name;
  /// Does the work once, and returns whether the result was right.
  std::function<bool()> run;
};

/// Runs Poolscope, which comes first, and its peers in turn on the same work, once an iteration.
/// Reports each one's median time for one of the `units` of that work, and each peer's as a
/// multiple of Poolscope's.
void race(benchmark::State& state, double units, const std::vector<Entrant>& entrants);

}  // namespace poolscope::bench
