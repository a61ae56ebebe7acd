#pragma once

#include <map>
#include <optional>
#include <vector>

#include "poolscope/trace/names.hpp"
#include "poolscope/trace/trace_state.hpp"
#include "ui/look/text.hpp"

namespace poolscope {
class Recording;
}

namespace poolscope::ui {

class Playhead;

/// What happened in the last moments, for when there is too much to show one by one.
struct Flow {
  Duration window{};
  std::int64_t forks = 0;
  std::int64_t finished = 0;
  std::int64_t steals = 0;
  /// By victim and thief.
  std::map<std::pair<ThreadId, ThreadId>, int> routes;
};

/// All that a picture of the stage depends on, but for its size and theme.
struct StageInput {
  StageInput(const Recording& recording, const Playhead& playhead);

  [[nodiscard]] QString taskName(const TaskInfo& task) const;
  [[nodiscard]] QString poolName(PoolId pool) const;

  const TraceState& state;
  const Names& names;
  Instant time;
  double phase = 1;
  std::optional<Flow> flow;
  /// All but the common pool, which shows only once it is used.
  std::vector<PoolId> pools;
};

/// "W3" for index 2.
QString workerName(int index);

}  // namespace poolscope::ui
