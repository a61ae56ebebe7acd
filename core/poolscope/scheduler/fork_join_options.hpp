#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "poolscope/runtime/time.hpp"
#include "poolscope/runtime/vocabulary.hpp"

namespace poolscope {

struct ForkJoinOptions {
  static constexpr int max_parallelism = 32767;

  /// How many workers it keeps active. The default is one for each core.
  std::optional<int> parallelism{};
  StealingRules rules{};
  /// Workers are called NAME-1, NAME-2, and so on.
  std::string name{};
  /// How many threads it may have beyond `parallelism`, to stand in for blocked ones.
  int max_spares = 256;
  /// Whether a `ManagedBlock` that needs a spare beyond those blocks anyway, instead of throwing.
  bool allows_saturation = false;
  /// How long a spare that is no longer needed waits to be needed again.
  Duration keep_alive = std::chrono::seconds(60);
};

struct ForkJoinCounters {
  int parallelism = 0;
  /// The threads that exist.
  int pool_size = 0;
  /// Those that are not idle, parked in a join or in managed blocking.
  int active_threads = 0;
  /// Those that are not parked for any reason, a sleep included.
  int running_threads = 0;
  /// In the workers' deques.
  std::int64_t queued_tasks = 0;
  std::int64_t queued_submissions = 0;
  /// Tasks taken from another worker's deque.
  std::int64_t steals = 0;
  std::int64_t submissions_taken = 0;
};

}  // namespace poolscope
