#include "race.hpp"

#include <algorithm>
#include <chrono>

namespace poolscope::bench {

void race(benchmark::State& state, double units, const std::vector<Entrant>& entrants) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::vector<double>> seconds(entrants.size());
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const auto start = Clock::now();
      if (!entrants[i].run()) {
        state.SkipWithError((entrants[i].name + " gave a wrong result").c_str());
        return;
      }
      seconds[i].push_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
    state.SetIterationTime(seconds.front().back());
  }

  const auto median = [&](std::size_t entrant) {
    std::ranges::sort(seconds[entrant]);
    return seconds[entrant][seconds[entrant].size() / 2];
  };
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    state.counters[entrants[i].name + "_ns"] = median(i) * 1e9 / units;
    if (i > 0) state.counters["vs_" + entrants[i].name] = median(i) / median(0);
  }
}

}  // namespace poolscope::bench

BENCHMARK_MAIN();
