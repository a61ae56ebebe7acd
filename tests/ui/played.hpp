#pragma once

#include "poolscope/analysis/recording.hpp"
#include "scenario_support/scenarios.hpp"
#include "ui/playback/playhead.hpp"
#include "ui/stage/stage_input.hpp"

namespace poolscope::testing {

/// A whole virtual run, with a playhead at its start.
struct Played {
  explicit Played(std::shared_ptr<const Scenario> toRun) : scenario(std::move(toRun)) {
    run_to_end(scenario, recording);
  }
  explicit Played(std::string_view toml) : Played(scenario_of(toml)) {}

  /// Goes to the next event that the test accepts, and says whether there was one.
  template <class Test>
  bool next(const Test& test) {
    const auto found = recording.trace().find(playhead.place(), UINT64_MAX, test);
    if (found) playhead.landOn(*found);
    return found.has_value();
  }
  template <class Kind>
  bool next() {
    return next([](const Event& event) { return event.is<Kind>(); });
  }

  [[nodiscard]] ui::StageInput input() const { return {recording, playhead}; }

  std::shared_ptr<const Scenario> scenario;
  Recording recording{scenario};
  ui::Playhead playhead{recording.trace()};
};

inline constexpr const char* unevenSplit =
    "{ split = 256, threshold = 16, each = { cpu = '1ms' }, skew = { first = 0.25, times = 5 } }";

}  // namespace poolscope::testing
