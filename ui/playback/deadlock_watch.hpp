#pragma once

#include <optional>

#include "poolscope/scenario/scenario.hpp"
#include "ui/playback/playhead.hpp"

namespace poolscope::ui {

/// Tells when playing has run into a deadlock.
class DeadlockWatch {
 public:
  /// The event with which a deadlock formed while the playhead went from `from` to where it is.
  /// Nothing if there was one already.
  std::optional<EventCount> formedSince(EventCount from, const Playhead& playhead,
                                        const Trace& trace, const Scenario& scenario);

 private:
  struct Verdict {
    EventCount place;
    bool isStuck;
  };

  std::optional<Verdict> last_;
};

}  // namespace poolscope::ui
